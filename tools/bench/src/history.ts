// The history at scale: pages, export and stored size.
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { TOKEN } from './api.js';
import { cleanUp } from './clean-up.js';
import { generateInventory } from './cluster.js';
import { serve, startPostgres, type InProcessServer } from './in-process.js';
import { seedHistory, type Seeded } from './seed-history.js';
import { inTurns, timed, verdict } from './timing.js';

const MAX_SLOWDOWN = 2;
const MAX_MEMORY_GROWTH = 1.2;
const MAX_PLACEMENT_BYTES = 4000;
const BURST = { placements: 10_000, clients: 64, nodes: 1000, workloads: 30_000 };
const [WARM_UPS, RUNS] = [1, 9];

const PLACE = 'mutation ($input: PlaceInput!) { place(input: $input) { outcome } }';
const SIZE = 'SELECT pg_database_size(current_database())::float8 AS bytes';

interface Page {
  readonly list: string;
  readonly name: string;
  readonly filter: object;
  readonly after?: string;
}

type History = InProcessServer & Seeded & { readonly count: number };
type SmallAndLarge = readonly [History, History];

/** Per filter: a common value, a rare one that lies at the far end of the history, and an absent one. */
function casesOf({ parentId, early, deepCursor }: Seeded): Page[] {
  const shared = {
    clusterId: ['main', 'rare', 'empty'],
    actor: ['admin', 'seldom', 'nobody'],
    nodeId: ['node-7', 'old', 'none'],
    workload: ['too-big', 'vm-101', 'none'],
    poolId: ['growing', 'shrinking', 'none'],
    from: [early, '2999-01-01T00:00:00Z'],
    to: [early, '2001-01-01T00:00:00Z'],
  };
  const filters = {
    decisions: {
      ...shared,
      kind: ['PLACE', 'SCALE_IN', 'EVACUATE'],
      outcome: ['DECIDED', 'PARTIAL', 'COOLING_DOWN'],
      strategy: ['weighted-score', 'least_busy', 'none'],
      tenant: ['tenant-7', 'founder', 'none'],
      parentId: [parentId, deepCursor],
    },
    events: {
      ...shared,
      types: [['decision.made'], ['reservation'], ['decision.cancelled'], ['cooldown']],
      decisionId: [parentId],
    },
  };
  return Object.entries(filters).flatMap(([list, fields]) => [
    { list, name: 'no filter', filter: {} },
    { list, name: 'a deep page', filter: {}, after: deepCursor },
    { list, name: 'a deep page', filter: { actor: 'admin' }, after: deepCursor },
    { list, name: 'a deep page', filter: { poolId: 'growing' }, after: deepCursor },
    ...Object.entries(fields).flatMap(([name, values]) =>
      values.map((value: unknown) => ({ list, name, filter: { [name]: value } })),
    ),
  ]);
}

/** Gives each size's best time. */
async function timePage(histories: SmallAndLarge, position: number, viewer: string) {
  const reads = histories.map((history) => {
    const { list, filter, after } = casesOf(history)[position]!;
    const query = `query ($filter: ${list === 'events' ? 'Event' : 'Decision'}Filter, $after: String) {
        ${list}(filter: $filter, after: $after) { nodes { id summary } pageInfo { endCursor } } }`;
    return () => timed(() => history.send(query, { filter, after }, history.tokens[viewer]));
  });
  const runs = await inTurns(reads, RUNS, WARM_UPS);
  return runs.map((own) => Math.min(...own.map(({ ms }) => ms))) as [number, number];
}

async function benchPages(histories: SmallAndLarge) {
  const worst = new Map<string, { ratio: number; times: string; which: string }>();
  const [cases, viewers] = [casesOf(histories[0]), Object.keys(histories[0].tokens)];
  for (const [position, { list, name, filter }] of cases.entries()) {
    for (const viewer of viewers) {
      const [small, large] = await timePage(histories, position, viewer);
      const [key, ratio] = [`${list}, ${name}`, large / small];
      const times = `${small.toFixed(1)} to ${large.toFixed(1)} ms, ${ratio.toFixed(2)}x`;
      const which = `${JSON.stringify(filter)}, a token for ${viewer}`;
      if (ratio > (worst.get(key)?.ratio ?? 0)) worst.set(key, { ratio, times, which });
    }
  }
  console.log(`The worst of each filter, of ${cases.length * viewers.length} pages:`);
  for (const [key, { ratio, times, which }] of worst)
    console.log(`${key}: ${times} ${verdict(ratio <= MAX_SLOWDOWN)} (${which})`);
}

/** The most memory that is still in use after a collection, in this process, which the server shares. */
async function peakDuringExport({ url, count }: History) {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const { body } = await fetch(new URL('/audit/export?of=decisions&format=csv', url), {
    headers: { authorization: `Bearer ${TOKEN}` },
  });
  // A server that does not wait for its client would fill up now.
  await sleep(2000);
  let [lines, samples, peak] = [0, 0, 0];
  for await (const chunk of body!) {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
    if (lines < (samples * count) / 10) continue;
    samples++;
    collect();
    const { heapUsed, external } = process.memoryUsage();
    peak = Math.max(peak, heapUsed + external);
  }
  if (lines <= count) throw new Error(`The export has ${lines} lines for ${count} decisions`);
  return peak / 1e6;
}

async function benchExport([small, large]: SmallAndLarge) {
  const before = await peakDuringExport(small);
  const { result: after, ms } = await timed(() => peakDuringExport(large));
  const met = after / before <= MAX_MEMORY_GROWTH;
  console.log(
    `Export: ${before.toFixed(0)} to ${after.toFixed(0)} MB in use, ${(after / before).toFixed(2)}x ${verdict(met)}; ${((1000 * large.count) / ms).toFixed(0)} decisions a second`,
  );
}

async function benchStorage({ send, put, sql }: InProcessServer) {
  const size = async () => (await sql<{ bytes: number }>(SIZE))[0]!.bytes;
  const growthOf = async (work: () => Promise<unknown>, times: number) => {
    const before = await size();
    await work();
    return ((await size()) - before) / times;
  };
  const place = async (name: string) => {
    const workloads = [{ name, cpuCores: 2, memoryMiB: 4096, disks: [{ sizeGiB: 20 }] }];
    const input = {
      clusterId: 'c',
      tenant: 'acme',
      idempotencyKey: `order-${name}`,
      ttlSeconds: 3600,
      workloads,
    };
    const { outcome } = await send<{ outcome: string }>(PLACE, { input });
    if (outcome !== 'DECIDED') throw new Error(`${name} was not placed`);
  };
  const { nodes, workloads } = generateInventory(BURST);
  const storages = nodes.map(({ id }, at) => ({
    id: 'local',
    nodeIds: [id],
    totalGiB: 7000,
    usedGiB: 1000 + at,
  }));
  // Other figures of use for every workload, as in each poll.
  const push = (round: number, gone: number) =>
    put('c', {
      nodes,
      storages,
      workloads: workloads.slice(gone).map((one) => ({
        ...one,
        usedCpuCores: Math.round(one.usedCpuCores * (1000 - round)) / 1000,
        usedMemoryMiB: one.usedMemoryMiB - round,
      })),
    });

  await push(0, 0);
  let sent = 0;
  const client = async () => {
    while (sent < BURST.placements) await place(`vm-${sent++}`);
  };
  const bytes = await growthOf(
    () => Promise.all(Array.from({ length: BURST.clients }, client)),
    BURST.placements,
  );
  const met = bytes <= MAX_PLACEMENT_BYTES;
  console.log(
    `${BURST.placements} placements on ${BURST.nodes} nodes: ${bytes.toFixed(0)} bytes each, ${MAX_PLACEMENT_BYTES} ${verdict(met)}`,
  );

  for (const { what, rounds, changes } of [
    { what: 'only use', rounds: [1, 2, 3], changes: 0 },
    { what: 'workloads too', rounds: [4, 5, 6], changes: 1 },
  ]) {
    const each = await growthOf(async () => {
      for (const round of rounds)
        await push(round, changes * round).then(() => place(`on-${round}`));
    }, rounds.length);
    console.log(
      `A stored snapshot of ${BURST.workloads} workloads, with ${what} changed: ${(each / 1000).toFixed(0)} KB`,
    );
  }
}

export async function benchHistory(decisions = 1_000_000) {
  await benchStorage(await serve(await startPostgres(), 'burst'));
  await cleanUp();

  const postgres = await startPostgres();
  console.log(`From ${decisions / 10} decisions to ${decisions}`);
  const historyOf = async (count: number): Promise<History> => {
    const server = await serve(postgres, `history_${count}`);
    return { ...server, ...(await seedHistory(server, count)), count };
  };
  const histories = [await historyOf(decisions / 10), await historyOf(decisions)] as const;
  await benchPages(histories);
  await benchExport(histories);
}
