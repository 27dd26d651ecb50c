// Runs Berth: the one that made this package while it is there, or else the one on the PATH.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const cwd = new URL('..', import.meta.url);
const pointer = new URL('.berth-path', cwd);
const script = existsSync(pointer) ? readFileSync(pointer, 'utf8').trim() : '';
const [command, ...first] = existsSync(script) ? [process.execPath, script] : ['berth'];

/** Resolves to what the command prints with --json. */
export function berth(...args) {
  return new Promise((resolve, reject) => {
    execFile(command, [...first, ...args, '--json'], { cwd }, (error, stdout, stderr) => {
      if (stdout) resolve(stdout);
      else if (error?.code !== 'ENOENT') reject(new Error(stderr || error?.message));
      else reject(new Error('Put berth on the PATH, or the path of its script in .berth-path'));
    });
  }).then(JSON.parse);
}
