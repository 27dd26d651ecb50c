// The history at scale: pages, export and stored size.
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { generateInventory } from './cluster.js';
import { withServers, type InProcessServer } from './in-process.js';
import { seedHistory, type Seeded } from './seed-history.js';
import { TOKEN } from './server.js';
import { timed, verdict } from './timing.js';

const MAX_SLOWDOWN = 2;
const MAX_MEMORY_GROWTH = 1.2;
const MAX_PLACEMENT_BYTES = 4000;
const BURST = { placements: 10_000, clients: 64, nodes: 1000, workloads: 30_000 };
const [WARM_UPS, RUNS] = [1, 9];

interface Page {
  readonly list: string;
  readonly name: string;
  readonly filter: object;
  readonly after?: string;
}

interface History extends InProcessServer {
  readonly count: number;
  readonly tokens: Seeded['tokens'];
  readonly cases: readonly Page[];
}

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

/** The sizes take turns, so that other work on the machine slows both alike. Gives each one's best time. */
async function timePage(histories: SmallAndLarge, position: number, viewer: string) {
  const times = histories.map((): number[] => []);
  for (let run = -WARM_UPS; run < RUNS; run++) {
    for (const [at, { send, tokens, cases }] of histories.entries()) {
      const { list, filter, after } = cases[position]!;
      const query = `query ($filter: ${list === 'events' ? 'Event' : 'Decision'}Filter, $after: String) {
        ${list}(filter: $filter, after: $after) { nodes { id summary } pageInfo { endCursor } } }`;
      const { ms } = await timed(() => send(query, { filter, after }, tokens[viewer]));
      if (run >= 0) times[at]!.push(ms);
    }
  }
  return times.map((runs) => Math.min(...runs)) as [number, number];
}

async function benchPages(histories: SmallAndLarge) {
  const worst = new Map<
    string,
    { ratio: number; small: number; large: number; filter: object; viewer: string }
  >();
  const [{ cases, tokens }] = histories;
  for (const [position, { list, name, filter }] of cases.entries()) {
    for (const viewer of Object.keys(tokens)) {
      const [small, large] = await timePage(histories, position, viewer);
      const key = `${list}, ${name}`;
      if (large / small > (worst.get(key)?.ratio ?? 0))
        worst.set(key, { ratio: large / small, small, large, filter, viewer });
    }
  }
  console.log(`The worst of each filter, of ${cases.length * Object.keys(tokens).length} pages:`);
  for (const [key, { ratio, small, large, filter, viewer }] of worst)
    console.log(
      `${key}: ${small.toFixed(1)} to ${large.toFixed(1)} ms, ${ratio.toFixed(2)}x ${verdict(ratio <= MAX_SLOWDOWN)} (${JSON.stringify(filter)}, a token for ${viewer})`,
    );
  return [...worst.values()].every(({ ratio }) => ratio <= MAX_SLOWDOWN);
}

/** The most memory that is still in use after a collection, in this process, which the server shares. */
async function peakDuringExport({ url, count }: History) {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const { body } = await fetch(`${url}/audit/export?of=decisions&format=csv`, {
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
  return met;
}

async function benchStorage({ mutate, put, sql }: InProcessServer) {
  const growthOf = async (work: () => Promise<unknown>, times: number) => {
    const size = async () =>
      (
        await sql<{ bytes: number }>('SELECT pg_database_size(current_database())::float8 AS bytes')
      )[0]!.bytes;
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
    const { outcome } = await mutate<{ outcome: string }>(
      'place',
      'PlaceInput',
      input,
      TOKEN,
      'outcome',
    );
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
  return met;
}

export function benchGrowth(count: number) {
  return withServers(async (serve) => {
    console.log(`From ${count / 10} decisions to ${count}`);
    const historyOf = async (size: number): Promise<History> => {
      const server = await serve(`history_${size}`);
      const seeded = await seedHistory(server, size);
      return { ...server, count: size, tokens: seeded.tokens, cases: casesOf(seeded) };
    };
    const histories = [await historyOf(count / 10), await historyOf(count)] as const;
    const [paged, exported] = [await benchPages(histories), await benchExport(histories)];
    return paged && exported;
  });
}

export function benchBurst() {
  return withServers(async (serve) => benchStorage(await serve('burst')));
}

export async function benchHistory(count = 1_000_000) {
  const [stored, grown] = [await benchBurst(), await benchGrowth(count)];
  return stored && grown;
}
