import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Cluster } from './cluster.js';
import { readIfPresent } from './files.js';
import { liveProcess } from './processes.js';

/** Postgres would trust a file whose pid is now a zombie's or another program's. */
export function removeStalePidFile(cluster: Cluster): void {
  if (runningServer(cluster)) return;
  const [pid, dir] = readIfPresent(pidFile(cluster))?.split('\n') ?? [];
  // A single-user server writes its pid negated.
  const command = liveProcess(Math.abs(Number(pid)))?.command ?? '';
  const isPostgres = /^(.*\/)?(postgres|postmaster)( |$)/.test(command);
  const servesAnotherFolder = command.includes(' -D /') && !command.includes(cluster.dir);
  if (dir === cluster.dir && isPostgres && !servesAnotherFolder) {
    throw new Error(
      `A PostgreSQL that Berth did not start (pid ${pid}) seems to be using ${cluster.dir}. ` +
        `Stop it; or, if it serves another folder, delete ${pidFile(cluster)}.`,
    );
  }
  rmSync(pidFile(cluster), { force: true });
}

function pidFile(cluster: Cluster): string {
  return join(cluster.dir, 'postmaster.pid');
}

export function runningServer(cluster: Cluster): { pid: number; ready: boolean } | undefined {
  const lines = readIfPresent(pidFile(cluster))?.split('\n') ?? [];
  const [pid, status] = [Number(lines[0]), lines[7]];
  return isServerOf(cluster, pid) ? { pid, ready: status?.trim() === 'ready' } : undefined;
}

export function isServerOf(cluster: Cluster, pid: number): boolean {
  return liveProcess(pid)?.command.includes(`postgres -D ${cluster.dir} -c `) ?? false;
}
