import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { open, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { apiAt, TOKEN } from './api.js';
import { defer, temporaryFolder } from './clean-up.js';

const THIS_CHECKOUT = fileURLToPath(new URL('../../..', import.meta.url));
/** Linux counts CPU time in hundredths of a second. */
const MS_PER_TICK = 10;

export type Server = Awaited<ReturnType<typeof spawnServer>>;

function urlOf(child: ChildProcess, logPath: string): Promise<string> {
  return new Promise((resolve, reject) => {
    let banner = '';
    child.once('exit', () => void readFile(logPath, 'utf8').then(reject, reject));
    child.stdout!.on('data', (chunk) => {
      const [url] = /http:\S+\/graphql/.exec((banner += chunk)) ?? [];
      if (url) resolve(url);
    });
  });
}

/** What Linux says of a process, threads included. */
function gaugesOf(pid: number) {
  const megabytes = async (field: string) => {
    const status = await readFile(`/proc/${pid}/status`, 'utf8');
    return (Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)![1]) * 1024) / 1e6;
  };
  return {
    megabytes: () => megabytes('VmRSS'),
    peakMegabytes: () => megabytes('VmHWM'),
    cpuMs: async () => {
      const [user, system] = (await readFile(`/proc/${pid}/stat`, 'utf8')).split(' ').slice(13, 15);
      return (Number(user) + Number(system)) * MS_PER_TICK;
    },
  };
}

/**
 * Runs `berth serve` in a process of its own, by default on a fresh private Postgres with fsync on. It logs to
 * a file, at the default level.
 */
export async function spawnServer({
  databaseUrl = '',
  checkout = THIS_CHECKOUT,
  environment = {},
} = {}) {
  const berth = join(checkout, 'apps/cli/bin/berth.js');
  const folder = await temporaryFolder();
  await writeFile(join(folder, 'berth.yaml'), '');
  const settings = {
    DATABASE_URL: databaseUrl,
    BERTH_CONFIG: '',
    BERTH_DATA_DIR: folder,
    BERTH_ADMIN_TOKEN: TOKEN,
    BERTH_LOG_LEVEL: '',
  };
  const logPath = join(folder, 'berth.log');
  const log = await open(logPath, 'w');
  defer(() => log.close());
  const child = spawn(process.execPath, [berth, 'serve', '--host', '127.0.0.1', '--port', '0'], {
    cwd: folder,
    env: { ...process.env, ...settings, ...environment },
    stdio: ['ignore', 'pipe', log.fd],
  });
  const exited = once(child, 'exit');
  defer(() => {
    child.kill();
    return exited;
  });
  return { ...apiAt(await urlOf(child, logPath)), ...gaugesOf(child.pid!) };
}
