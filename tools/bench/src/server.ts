import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, open, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BERTH = fileURLToPath(new URL('../../../apps/cli/bin/berth.js', import.meta.url));
export const TOKEN = 'token-for-the-benchmark';
/** Linux counts CPU time in hundredths of a second. */
const MS_PER_TICK = 10;

/** What Linux says of a process, threads included. */
interface Gauges {
  readonly megabytes: () => Promise<number>;
  readonly peakMegabytes: () => Promise<number>;
  readonly cpuMs: () => Promise<number>;
}

/** `send` and `post` give the value of the request's only field. */
export interface Server extends Gauges {
  readonly url: string;
  readonly send: <Value>(query: string, variables?: object) => Promise<Value>;
  readonly post: <Value>(body: string | Buffer) => Promise<Value>;
}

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

function gaugesOf(pid: number): Gauges {
  const megabytes = async (field: string) => {
    const status = await readFile(`/proc/${pid}/status`, 'utf8');
    return (Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)![1]) * 1024) / 1e6;
  };
  return {
    megabytes: () => megabytes('VmRSS'),
    peakMegabytes: () => megabytes('VmHWM'),
    async cpuMs() {
      const [user, system] = (await readFile(`/proc/${pid}/stat`, 'utf8')).split(' ').slice(13, 15);
      return (Number(user) + Number(system)) * MS_PER_TICK;
    },
  };
}

export function headersFor(token: string) {
  return { 'content-type': 'application/json', authorization: `Bearer ${token}` };
}

export function resultOf<Value>(reply: unknown): Value {
  const { data, errors } = reply as { data: Record<string, Value>; errors?: [Error] };
  if (errors) throw new Error(errors[0].message);
  return Object.values(data)[0]!;
}

/**
 * Runs `berth serve` in a process of its own, on a fresh private Postgres with fsync on. It logs to
 * a file, at the default level.
 */
export async function withServer<Result>(
  use: (server: Server) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'berth-bench-'));
  await writeFile(join(folder, 'berth.yaml'), '');
  const settings = {
    DATABASE_URL: '',
    BERTH_CONFIG: '',
    BERTH_DATA_DIR: folder,
    BERTH_ADMIN_TOKEN: TOKEN,
    BERTH_LOG_LEVEL: '',
  };
  const logPath = join(folder, 'berth.log');
  const log = await open(logPath, 'w');
  const child = spawn(process.execPath, [BERTH, 'serve', '--host', '127.0.0.1', '--port', '0'], {
    cwd: folder,
    env: { ...process.env, ...settings },
    stdio: ['ignore', 'pipe', log.fd],
  });
  const exited = once(child, 'exit');
  try {
    const url = await urlOf(child, logPath);
    const post: Server['post'] = async (body) => {
      const response = await fetch(url, { method: 'POST', headers: headersFor(TOKEN), body });
      return resultOf(await response.json());
    };
    const send: Server['send'] = (query, variables) => post(JSON.stringify({ query, variables }));
    return await use({ url, send, post, ...gaugesOf(child.pid!) });
  } finally {
    child.kill();
    await exited;
    await log.close();
    await rm(folder, { recursive: true, force: true });
  }
}
