import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Starts `berth serve --demo` for all the tests, and hands them the link that it prints. */
export default async function startServer() {
  const folder = await mkdtemp(join(tmpdir(), 'berth-console-'));
  // Under root, Postgres runs as another user.
  await chmod(folder, 0o755);
  const { DATABASE_URL: _database, BERTH_ADMIN_TOKEN: _token, ...env } = process.env;
  const flags = ['--demo', '--host', '127.0.0.1', '--port', '0', '--config', here('berth.yaml')];
  const server = spawn(process.execPath, [here('../../../cli/bin/berth.js'), 'serve', ...flags], {
    env: { ...env, BERTH_DATA_DIR: join(folder, 'data'), BERTH_LOG_LEVEL: 'error' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'exit');
  async function stop() {
    server.kill();
    await ended;
    await rm(folder, { recursive: true, force: true });
  }
  for await (const line of createInterface(server.stdout)) {
    const link = /^Console +(\S+)/.exec(line)?.[1];
    if (!link) continue;
    process.env.BERTH_CONSOLE_LINK = link;
    return stop;
  }
  await stop();
  throw new Error('The server ended before it printed a link to the console.');
}
