import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { inject, onTestFinished } from 'vitest';
import { ADMIN_TOKEN, clientFor } from './client.js';

/** Serves a world from a process that the test can kill. */
export async function spawnServer(world, config = {}, execArgv = []) {
  const args = [
    world.databaseUrl,
    ADMIN_TOKEN,
    await world.write('spawned.json', JSON.stringify(config)),
  ];
  const child = fork(join(inject('bundle'), 'apps/api/test/support/serve.js'), args, { execArgv });
  const exited = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  onTestFinished(kill);
  const [url] = await once(child, 'message');
  return { ...clientFor(url), url, kill, signal: (name) => child.kill(name) };
}
