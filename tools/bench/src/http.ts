import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { MigrationDecision } from '@berth/client';
import { generateInventory } from './cluster.js';
import type { SearchResults } from './search.js';
import { withServer, type Server } from './server.js';
import { PUT, USUAL } from './snapshots.js';
import { medianRun, timed, verdict } from './timing.js';

const STORED_TARGET = 100;
const MAX_MEGABYTES = 500;
/** The slowest answer during a plan, as a share of the plan's own time. A blocked server reads 1. */
const MAX_STALL = 0.25;

const REBALANCE = `mutation ($name: String!, $most: Int) {
  rebalance(input: { clusterId: "c", strategy: { name: $name }, maxMigrations: $most }) {
    migrations { workloadId fromNodeId toNodeId } } }`;
const PLACE = `mutation { place(input: { clusterId: "c", reserve: false,
  workloads: [{ name: "probe", cpuCores: 1, memoryMiB: 1024 }] }) { outcome } }`;

/** The best move again, now asked over HTTP and committed to Postgres, against the same plain search. */
export function benchStored({ inventory, plainMs, moves }: SearchResults) {
  return withServer(async ({ send }) => {
    await send(PUT, { id: 'c', inventory });
    const { result, ms } = await medianRun(() =>
      send<MigrationDecision>(REBALANCE, { name: 'bruteforce', most: 1 }),
    );
    if (!isDeepStrictEqual(result.migrations, [moves.bruteforce])) {
      throw new Error(`The server planned ${JSON.stringify(result.migrations)}`);
    }
    const speedup = plainMs.bruteforce! / ms;
    const met = speedup >= STORED_TARGET;
    console.log(
      `bruteforce over HTTP and stored: ${ms.toFixed(1)} ms, ${Math.floor(speedup)}x faster, ${STORED_TARGET}x ${verdict(met)}`,
    );
    return met;
  });
}

/** Places on the cluster, one request after another, for as long as a plan is being made on it. */
async function planWhilePlacing(send: Server['send'], name: string) {
  let planning = true;
  const plan = timed(() => send<MigrationDecision>(REBALANCE, { name, most: 10 })).finally(
    () => (planning = false),
  );
  const waits = [];
  while (planning) {
    waits.push((await timed(() => send(PLACE))).ms);
    await sleep(20);
  }
  return { ...(await plan), waits };
}

export function benchLargePlan() {
  return withServer(async ({ send, peakMegabytes }) => {
    console.log(`A plan of 10 moves, on ${USUAL.nodes} nodes and ${USUAL.workloads} guests`);

    let met = true;
    for (const [round, name] of ['bruteforce', 'topsis'].entries()) {
      // Several snapshots, as under polling: the garbage that they leave counts too.
      for (const seed of [1, 2, 3])
        await send(PUT, {
          id: 'c',
          inventory: generateInventory({ ...USUAL, seed: 3 * round + seed }),
        });
      await send(PLACE);
      const { result, ms, waits } = await planWhilePlacing(send, name);
      const slowest = Math.max(...waits);
      const answering = result.migrations.length === 10 && slowest / ms <= MAX_STALL;
      met &&= answering;
      console.log(
        `${name}: ${(ms / 1000).toFixed(1)} s; ${waits.length} placements answered meanwhile, the slowest in ${slowest.toFixed(0)} ms: ${verdict(answering)}`,
      );
    }
    const megabytes = await peakMegabytes();
    console.log(
      `The server's peak memory: ${megabytes.toFixed(0)} MB, ${MAX_MEGABYTES} MB ${verdict(megabytes < MAX_MEGABYTES)}`,
    );
    return met && megabytes < MAX_MEGABYTES;
  });
}
