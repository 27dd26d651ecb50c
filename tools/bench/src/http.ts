import { isDeepStrictEqual } from 'node:util';
import type { MigrationDecision } from '@berth/client';
import { generateInventory } from './cluster.js';
import type { benchSearch } from './search.js';
import { spawnServer } from './server.js';
import { USUAL } from './snapshots.js';
import { medianRun, timedWhileAsking, verdict } from './timing.js';

const STORED_TARGET = 100;
const MAX_MEGABYTES = 500;
/** The slowest answer during a plan, as a share of the plan's own time. A blocked server reads 1. */
const MAX_STALL = 0.25;

export const REBALANCE = `mutation ($name: String!, $most: Int) {
  rebalance(input: { clusterId: "c", strategy: { name: $name }, maxMigrations: $most }) {
    migrations { workloadId fromNodeId toNodeId } } }`;
export const PLACE = `mutation { place(input: { clusterId: "c", reserve: false,
  workloads: [{ name: "probe", cpuCores: 1, memoryMiB: 1024 }] }) { outcome } }`;

/** The best move again, now asked over HTTP and committed to Postgres, against the same plain search. */
export async function benchStored({ inventory, plain }: Awaited<ReturnType<typeof benchSearch>>) {
  const { send, put } = await spawnServer();
  await put('c', inventory);
  const { result, ms } = await medianRun(() =>
    send<MigrationDecision>(REBALANCE, { name: 'bruteforce', most: 1 }),
  );
  if (!isDeepStrictEqual(result.migrations, plain.result)) {
    throw new Error(`The server planned ${JSON.stringify(result.migrations)}`);
  }
  const speedup = plain.ms / ms;
  console.log(
    `bruteforce over HTTP and stored: ${ms.toFixed(1)} ms, ${Math.floor(speedup)}x faster, ${STORED_TARGET}x ${verdict(speedup >= STORED_TARGET)}`,
  );
}

export async function benchLargePlan() {
  const { send, put, peakMegabytes } = await spawnServer();
  console.log(`A plan of 10 moves, on ${USUAL.nodes} nodes and ${USUAL.workloads} guests`);

  for (const [round, name] of ['bruteforce', 'topsis'].entries()) {
    // Several snapshots, as under polling: the garbage that they leave counts too.
    for (const seed of [1, 2, 3])
      await put('c', generateInventory({ ...USUAL, seed: 3 * round + seed }));
    await send(PLACE);
    const plan = () => send<MigrationDecision>(REBALANCE, { name, most: 10 });
    const { result, ms, waits } = await timedWhileAsking(plan, () => send(PLACE), 20);
    const slowest = Math.max(...waits);
    const answering = result.migrations.length === 10 && slowest / ms <= MAX_STALL;
    console.log(
      `${name}: ${(ms / 1000).toFixed(1)} s; ${waits.length} placements answered meanwhile, the slowest in ${slowest.toFixed(0)} ms: ${verdict(answering)}`,
    );
  }
  const megabytes = await peakMegabytes();
  console.log(
    `The server's peak memory: ${megabytes.toFixed(0)} MB, ${MAX_MEGABYTES} MB ${verdict(megabytes < MAX_MEGABYTES)}`,
  );
}
