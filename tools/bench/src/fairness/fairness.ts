// How long one client's heavy requests hold up another's placements.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { defer } from '../clean-up.js';
import { generateInventory } from '../cluster.js';
import { spawnServer, type Server } from '../server.js';
import { judge, percentile, timed } from '../timing.js';
import { loadClient } from './load-client.js';
import { loadsOn } from './loads.js';

const HEAP_MB = 512;
const MAX_SLOWDOWN = 25;
const WARM_UP_MS = 3000;
const IDLE_MS = 2000;

/** Returns a function that gives the times of the placements since its last call. */
async function startBystander(server: Server) {
  await server.put('bystander', generateInventory({ nodes: 10, workloads: 100 }));
  const token = await server.createToken('bystander', 'PLACER');
  const child = fork(new URL('bystander.js', import.meta.url), [server.url, token]);
  const exited = once(child, 'exit');
  defer(() => {
    child.kill();
    return exited;
  });
  return async () => {
    child.send('report');
    const [waits] = (await Promise.race([once(child, 'message'), exited])) as [unknown];
    if (!Array.isArray(waits)) throw new Error("The bystander's placement failed");
    return waits as number[];
  };
}

function tally(outcomes: readonly string[]): string {
  const countOf = (outcome: string) => outcomes.filter((one) => one === outcome).length;
  return [...new Set(outcomes)].map((outcome) => `${countOf(outcome)} ${outcome}`).join(', ');
}

/** Runs the loads that are named, or all. A server that ran out of heap would end the run. */
export async function benchFairness(names?: readonly string[]) {
  const server = await spawnServer({
    environment: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` },
  });
  const loads = loadsOn(
    server,
    loadClient(server.url, await server.createToken('load', 'OPERATOR')),
  );
  const unknown = names?.find((name) => !loads.has(name));
  if (unknown)
    throw new Error(
      `There is no load "${unknown}". The loads are ${[...loads.keys()].join(', ')}.`,
    );

  const takeWaits = await startBystander(server);
  await sleep(WARM_UP_MS);
  await takeWaits();
  await sleep(IDLE_MS);
  const idle = await takeWaits();
  const median = percentile(idle, 50);
  console.log(
    `Idle: a median of ${median.toFixed(1)} ms, and the slowest ${Math.max(...idle).toFixed(0)} ms`,
  );

  for (const [name, { prepare, run }] of loads) {
    if (names && !names.includes(name)) continue;
    await prepare();
    await takeWaits();
    const { result, ms } = await timed(run);
    const waits = await takeWaits();
    const slowest = Math.max(...waits);
    console.log(`${name}: ${tally(result)}, in ${(ms / 1000).toFixed(2)} s`);
    judge(
      `  The slowest of ${waits.length} placements, ${slowest.toFixed(0)} ms, over the idle median`,
      slowest / median,
      'at most',
      MAX_SLOWDOWN,
    );
  }
  const peak = await server.peakMegabytes();
  console.log(
    `The server's peak resident memory, with a heap of ${HEAP_MB} MB: ${peak.toFixed(0)} MB`,
  );
}
