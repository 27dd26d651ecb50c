// Durable placements over HTTP, against a trivial query on the same server.
import {
  CLIENTS,
  placing,
  releasing,
  reservationIdOf,
  trivialQuery,
  withClients,
} from './clients.mjs';
import { withServer } from './server.mjs';
import { LARGEST, snapshotsOf, USUAL } from './snapshots.mjs';
import { percentile, verdict } from './timing.mjs';

const HELD = 10_000;
const [WARM_UPS, ROUNDS] = [2, 7];
const PLACEMENTS = 2000;
const QUERIES = 8000;
const TARGETS = { rate: 0.35, p99: 4, held: 0.8, largest: 0.1 };

/** Runs the loads in turn, round after round, so that a slow spell of the machine hits them all. */
async function alternate(loads) {
  const runs = loads.map(() => []);
  for (let round = -WARM_UPS; round < ROUNDS; round++) {
    for (const [position, load] of loads.entries()) {
      const run = await load();
      if (round >= 0) runs[position].push(run);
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
  }));
}

function show(name, { rate, p99, cpuMs }) {
  console.log(
    `${name}: ${rate.toFixed(0)} a second, p99 ${p99.toFixed(1)} ms, ${cpuMs.toFixed(2)} ms of the server's CPU each`,
  );
}

function judge(name, ratio, bound, target) {
  const met = bound === 'at least' ? ratio >= target : ratio <= target;
  console.log(`${name}: ${ratio.toFixed(2)}, ${bound} ${target} ${verdict(met)}`);
  return met;
}

async function measure(server, burst) {
  const put = (id, size) => server.post(snapshotsOf(id, size)());
  const querying = () => burst(QUERIES, trivialQuery);
  // A round's own holds are released after it, untimed, so that each round starts alike.
  const placingOn = (clusterId) => async () => {
    const run = await burst(PLACEMENTS, () => placing(clusterId));
    const ids = run.results.map(reservationIdOf);
    await burst(ids.length, (position) => releasing(ids[position]));
    return run;
  };

  console.log(`Placing over HTTP, with ${CLIENTS} clients`);
  await put('usual', USUAL);
  await put('held', USUAL);
  (await burst(HELD, () => placing('held', { ttlSeconds: 3600 }))).results.forEach(reservationIdOf);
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
