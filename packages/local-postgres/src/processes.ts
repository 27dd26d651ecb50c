import { spawnSync } from 'node:child_process';
import { readIfPresent } from './files.js';

export interface LiveProcess {
  readonly command: string;
  /** Opaque. Tells a process from a later one that was given the same pid. */
  readonly birth: string;
}

/** Undefined for a zombie too, which `kill(pid, 0)` would take for alive. */
export function liveProcess(pid: number): LiveProcess | undefined {
  if (!Number.isInteger(pid) || pid <= 0) return undefined;
  // Slim Linux images have no ps.
  return process.platform === 'linux' ? fromProc(pid) : fromPs(pid);
}

function fromProc(pid: number): LiveProcess | undefined {
  const stat = readIfPresent(`/proc/${pid}/stat`);
  if (!stat) return undefined;
  // The fields from the third on, as in proc(5); the second is a name that may hold spaces.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, startTicks] = [fields[0], fields[19]];
  if (state === 'Z' || state === 'X') return undefined;
  const bootId = readIfPresent('/proc/sys/kernel/random/boot_id')?.trim();
  const command = readIfPresent(`/proc/${pid}/cmdline`)?.replaceAll('\0', ' ') ?? '';
  return { command, birth: `${bootId}-${startTicks}` };
}

function fromPs(pid: number): LiveProcess | undefined {
  const column = (name: string) => {
    const { stdout, error } = spawnSync('ps', ['-ww', '-o', `${name}=`, '-p', String(pid)], {
      encoding: 'utf8',
      env: { ...process.env, LC_ALL: 'en_US.UTF-8', TZ: 'UTC' },
    });
    if (error) throw error;
    return stdout.trim();
  };
  const state = column('stat');
  if (state === '' || state.startsWith('Z')) return undefined;
  return { command: column('command'), birth: column('lstart').replaceAll(/\W+/g, '-') };
}
