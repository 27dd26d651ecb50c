import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const BERTH = here('../../../cli/bin/berth.js');

export async function newDataFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'berth-console-'));
  // Under root, Postgres runs as another user.
  await chmod(folder, 0o755);
  return {
    dataDir: join(folder, 'data'),
    remove: () => rm(folder, { recursive: true, force: true }),
  };
}

/** Starts `berth serve`, and gives the link that it would print to a terminal. */
export async function serve(
  dataDir,
  variables = {},
  clusters = ['--demo', '--config', here('berth.yaml')],
) {
  const { DATABASE_URL: _database, BERTH_ADMIN_TOKEN: _token, ...env } = process.env;
  const flags = ['--host', '127.0.0.1', '--port', '0', ...clusters];
  const server = spawn(process.execPath, [BERTH, 'serve', ...flags], {
    env: { ...env, BERTH_DATA_DIR: dataDir, BERTH_LOG_LEVEL: 'error', ...variables },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'exit');
  async function stop() {
    server.kill();
    await ended;
  }
  for await (const line of createInterface(server.stdout)) {
    const url = /^Console +(\S+)/.exec(line)?.[1];
    if (!url) continue;
    const token = await readFile(join(dataDir, 'admin-token'), 'utf8');
    return { link: `${url}#token=${token.trim()}`, stop };
  }
  await stop();
  throw new Error('The server ended before it printed a link to the console.');
}

/** Starts the server that the tests share. */
export default async function startServer() {
  const { dataDir, remove } = await newDataFolder();
  const { link, stop } = await serve(dataDir).catch(async (error) => {
    await remove();
    throw error;
  });
  process.env.BERTH_CONSOLE_LINK = link;
  return () => stop().then(remove);
}
