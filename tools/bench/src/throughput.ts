// Durable placements over HTTP, against a trivial query on the same server.
import type { PlaceDecision } from '@berth/client';
import {
  CLIENTS,
  placing,
  releasing,
  reservationIdOf,
  trivialQuery,
  withClients,
  type Burst,
  type BurstRun,
} from './clients.js';
import type { ClusterSize } from './cluster.js';
import { withServer, type Server } from './server.js';
import { LARGEST, snapshotsOf, USUAL } from './snapshots.js';
import { percentile, verdict } from './timing.js';

const HELD = 10_000;
const [WARM_UPS, ROUNDS] = [2, 7];
const PLACEMENTS = 2000;
const QUERIES = 8000;
const TARGETS = { rate: 0.35, p99: 4, held: 0.8, largest: 0.1 };

type Figures = Record<'rate' | 'p99' | 'cpuMs', number>;

/** Runs the loads in turn, round after round, so that a slow spell of the machine hits them all. */
async function alternate<const Loads extends readonly (() => Promise<BurstRun>)[]>(loads: Loads) {
  const runs = loads.map((): BurstRun[] => []);
  for (let round = -WARM_UPS; round < ROUNDS; round++) {
    for (const [position, load] of loads.entries()) {
      const run = await load();
      if (round >= 0) runs[position]!.push(run);
    }
  }
  return runs.map((rounds) => ({
    rate: percentile(
      rounds.map(({ waits, ms }) => (waits.length * 1000) / ms),
      50,
    ),
    p99: percentile(
      rounds.flatMap(({ waits }) => waits),
      99,
    ),
    cpuMs: percentile(
      rounds.map(({ waits, cpuMs }) => cpuMs / waits.length),
      50,
    ),
  })) as { [Position in keyof Loads]: Figures };
}

function show(name: string, { rate, p99, cpuMs }: Figures) {
  console.log(
    `${name}: ${rate.toFixed(0)} a second, p99 ${p99.toFixed(1)} ms, ${cpuMs.toFixed(2)} ms of the server's CPU each`,
  );
}

function judge(name: string, ratio: number, bound: 'at least' | 'at most', target: number) {
  const met = bound === 'at least' ? ratio >= target : ratio <= target;
  console.log(`${name}: ${ratio.toFixed(2)}, ${bound} ${target} ${verdict(met)}`);
  return met;
}

async function measure(server: Server, burst: Burst) {
  const put = (id: string, size: ClusterSize) => server.post(snapshotsOf(id, size)());
  const querying = () => burst(QUERIES, trivialQuery);
  // A round's own holds are released after it, untimed, so that each round starts alike.
  const placingOn = (clusterId: string) => async () => {
    const run = await burst<PlaceDecision>(PLACEMENTS, () => placing(clusterId));
    const ids = run.results.map(reservationIdOf);
    await burst(ids.length, (position) => releasing(ids[position]!));
    return run;
  };

  console.log(`Placing over HTTP, with ${CLIENTS} clients`);
  await put('usual', USUAL);
  await put('held', USUAL);
  (await burst<PlaceDecision>(HELD, () => placing('held', { ttlSeconds: 3600 }))).results.forEach(
    reservationIdOf,
  );
  const [trivial, usual, held] = await alternate([querying, placingOn('usual'), placingOn('held')]);
  show('A trivial query', trivial);
  show(`place on ${USUAL.nodes} nodes`, usual);
  show(`place with ${HELD} reservations held`, held);

  await put('largest', LARGEST);
  const [beside, largest] = await alternate([placingOn('usual'), placingOn('largest')]);
  show(`place on ${USUAL.nodes} nodes again`, beside);
  show(`place on ${LARGEST.nodes} nodes`, largest);

  return [
    judge(
      "The rate, over the trivial query's",
      usual.rate / trivial.rate,
      'at least',
      TARGETS.rate,
    ),
    judge("The p99, over the trivial query's", usual.p99 / trivial.p99, 'at most', TARGETS.p99),
    judge(
      `The rate with ${HELD} held, over that with none`,
      held.rate / usual.rate,
      'at least',
      TARGETS.held,
    ),
    judge(
      `The rate on ${LARGEST.nodes} nodes, over that on ${USUAL.nodes}`,
      largest.rate / beside.rate,
      'at least',
      TARGETS.largest,
    ),
  ].every(Boolean);
}

export function benchThroughput() {
  return withServer((server) => withClients(server, (burst) => measure(server, burst)));
}
