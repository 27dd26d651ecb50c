import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Progress goes to stderr, which leaves stdout to the command that the user asked for. */
export function say(message) {
  console.error(message);
}

export function fail(message) {
  say(message);
  process.exit(1);
}

/** Runs a program in the root and says whether it succeeded. A quiet one speaks only on failure. */
export function run(program, args, { env = {}, quiet = false } = {}) {
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    cwd: root,
    env: { ...process.env, ...env },
    stdio: quiet ? ['ignore', 'pipe', 'pipe'] : 'inherit',
    maxBuffer: Infinity,
  });
  if (error) say(`Could not run ${program}: ${error.message}`);
  else if (status !== 0 && quiet) say(`${String(stdout)}${String(stderr)}`);
  return status === 0;
}

export function isInstalled(program) {
  return Boolean(program) && spawnSync(program, ['--version']).status === 0;
}
