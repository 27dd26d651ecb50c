// Durable placements over HTTP, against a trivial query on the same server.
import { CLIENTS, connectClients } from './clients.js';
import type { ClusterSize } from './cluster.js';
import { spawnServer } from './server.js';
import { LARGEST, snapshotsOf, USUAL } from './snapshots.js';
import { inTurns, judge, medianBy, percentile } from './timing.js';

const HELD = 10_000;
const [WARM_UPS, ROUNDS] = [2, 7];
const PLACEMENTS = 2000;
const QUERIES = 8000;
const TARGETS = { rate: 0.35, p99: 4, held: 0.8, largest: 0.1 };

type Run = { waits: number[]; ms: number; cpuMs: number };

function report(name: string, rounds: readonly Run[]) {
  const rate = medianBy(rounds, ({ waits, ms }) => (waits.length * 1000) / ms);
  const allWaits = rounds.flatMap(({ waits }) => waits);
  const p99 = percentile(allWaits, 99);
  const cpuMs = medianBy(rounds, ({ waits, cpuMs }) => cpuMs / waits.length);
  console.log(
    `${name}: ${rate.toFixed(0)} a second, p99 ${p99.toFixed(1)} ms, ${cpuMs.toFixed(2)} ms of the server's CPU each`,
  );
  return { rate, p99 };
}

export async function benchThroughput() {
  const server = await spawnServer();
  const { burst, hold, holdAndRelease } = await connectClients(server);
  const put = (id: string, size: ClusterSize) => server.post(snapshotsOf(id, size)());
  const querying = () => burst(QUERIES, () => ({ query: '{ viewer { name } }' }));
  // A round's own holds are released after it, so that each round starts alike.
  const placingOn = (clusterId: string) => () => holdAndRelease(PLACEMENTS, clusterId);

  console.log(`Placing over HTTP, with ${CLIENTS} clients`);
  await put('usual', USUAL);
  await put('held', USUAL);
  await hold(HELD, 'held', { ttlSeconds: 3600 });
  const first = await inTurns([querying, placingOn('usual'), placingOn('held')], ROUNDS, WARM_UPS);
  const trivial = report('A trivial query', first[0]!);
  const usual = report(`place on ${USUAL.nodes} nodes`, first[1]!);
  const held = report(`place with ${HELD} reservations held`, first[2]!);

  await put('largest', LARGEST);
  const second = await inTurns([placingOn('usual'), placingOn('largest')], ROUNDS, WARM_UPS);
  const beside = report(`place on ${USUAL.nodes} nodes again`, second[0]!);
  const largest = report(`place on ${LARGEST.nodes} nodes`, second[1]!);

  judge("The rate, over the trivial query's", usual.rate / trivial.rate, 'at least', TARGETS.rate);
  judge("The p99, over the trivial query's", usual.p99 / trivial.p99, 'at most', TARGETS.p99);
  const withHeld = `The rate with ${HELD} held, over that with none`;
  judge(withHeld, held.rate / usual.rate, 'at least', TARGETS.held);
  const onLargest = `The rate on ${LARGEST.nodes} nodes, over that on ${USUAL.nodes}`;
  judge(onLargest, largest.rate / beside.rate, 'at least', TARGETS.largest);
}
