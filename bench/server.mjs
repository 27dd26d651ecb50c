import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BERTH = fileURLToPath(new URL('../apps/cli/bin/berth.js', import.meta.url));
const TOKEN = 'token-for-the-benchmark';

function urlOf(child) {
  return new Promise((resolve, reject) => {
    let banner = '';
    child.once('exit', () => reject(new Error('The server did not start')));
    child.stdout.on('data', (chunk) => {
      const [url] = /http:\S+\/graphql/.exec((banner += chunk)) ?? [];
      if (url) resolve(url);
    });
  });
}

/** Runs `berth serve` in a process of its own, on a fresh private Postgres with fsync on. */
export async function withServer(use) {
  const folder = await mkdtemp(join(tmpdir(), 'berth-bench-'));
  await writeFile(join(folder, 'berth.yaml'), '');
  const settings = {
    DATABASE_URL: '',
    BERTH_CONFIG: '',
    BERTH_DATA_DIR: folder,
    BERTH_ADMIN_TOKEN: TOKEN,
    BERTH_LOG_LEVEL: 'warn',
  };
  const child = spawn(process.execPath, [BERTH, 'serve', '--host', '127.0.0.1', '--port', '0'], {
    cwd: folder,
    env: { ...process.env, ...settings },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  try {
    const url = await urlOf(child);
    const send = async (query, variables) => {
      const headers = { 'content-type': 'application/json', authorization: `Bearer ${TOKEN}` };
      const response = await fetch(url, {
        method: 'POST',
        headers,
        body: JSON.stringify({ query, variables }),
      });
      const { data, errors } = await response.json();
      if (errors) throw new Error(errors[0].message);
      return Object.values(data)[0];
    };
    /** The most that the process has had resident, threads included. Linux only. */
    const peakMegabytes = async () =>
      (Number(/VmHWM:\s+(\d+)/.exec(await readFile(`/proc/${child.pid}/status`, 'utf8'))[1]) *
        1024) /
      1e6;
    return await use({ send, peakMegabytes });
  } finally {
    child.kill();
    await exited;
    await rm(folder, { recursive: true, force: true });
  }
}
