// Durable placements over HTTP, with many reservations held and on the largest cluster.
import { CLIENTS, connectClients } from './clients.js';
import type { ClusterSize } from './cluster.js';
import { spawnServer } from './server.js';
import { LARGEST, snapshotsOf, USUAL } from './snapshots.js';
import { inTurns, judge, medianBy, percentile } from './timing.js';

const HELD = 10_000;
const [WARM_UPS, ROUNDS] = [2, 7];
export const PLACEMENTS = 2000;
const TARGETS = { held: 0.8, largest: 0.1 };

type Run = { waits: number[]; ms: number; cpuMs: number };

export function report(name: string, rounds: readonly Run[]) {
  const rate = medianBy(rounds, ({ waits, ms }) => (waits.length * 1000) / ms);
  const allWaits = rounds.flatMap(({ waits }) => waits);
  const p99 = percentile(allWaits, 99);
  const cpuMs = medianBy(rounds, ({ waits, cpuMs }) => cpuMs / waits.length);
  console.log(
    `${name}: ${rate.toFixed(0)} a second, p99 ${p99.toFixed(1)} ms, ${cpuMs.toFixed(2)} ms of the server's CPU each`,
  );
  return { rate };
}

export async function benchThroughput() {
  const server = await spawnServer();
  const { hold, holdAndRelease } = await connectClients(server);
  const put = (id: string, size: ClusterSize) => server.post(snapshotsOf(id, size)());
  // A round's own holds are released after it, so that each round starts alike.
  const placingOn = (clusterId: string) => () => holdAndRelease(PLACEMENTS, clusterId);

  console.log(`Placing over HTTP, with ${CLIENTS} clients`);
  await put('usual', USUAL);
  await put('held', USUAL);
  await hold(HELD, 'held', { ttlSeconds: 3600 });
  const first = await inTurns([placingOn('usual'), placingOn('held')], ROUNDS, WARM_UPS);
  const usual = report(`place on ${USUAL.nodes} nodes`, first[0]!);
  const held = report(`place with ${HELD} reservations held`, first[1]!);

  await put('largest', LARGEST);
  const second = await inTurns([placingOn('usual'), placingOn('largest')], ROUNDS, WARM_UPS);
  const beside = report(`place on ${USUAL.nodes} nodes again`, second[0]!);
  const largest = report(`place on ${LARGEST.nodes} nodes`, second[1]!);

  const withHeld = `The rate with ${HELD} held, over that with none`;
  judge(withHeld, held.rate / usual.rate, 'at least', TARGETS.held);
  const onLargest = `The rate on ${LARGEST.nodes} nodes, over that on ${USUAL.nodes}`;
  judge(onLargest, largest.rate / beside.rate, 'at least', TARGETS.largest);
}
