// The server's memory under unbroken load.
import { connectClients } from './clients.js';
import { spawnServer } from './server.js';
import { snapshotsOf, USUAL } from './snapshots.js';
import { judge, medianBy, verdict } from './timing.js';

const MAX_MEGABYTES = 400;
/** From the second fifth of the run to the last. The first is left to warming up. */
const MAX_GROWTH = 1.05;
/** As often as a cluster is polled by default. */
const SNAPSHOT_MS = 10_000;
const SNAPSHOTS_PER_PLAN = 6;
const HELD_AT_ONCE = 1000;

const REBALANCE = 'mutation { rebalance(input: { clusterId: "c" }) { outcome } }';

export async function benchSoak(minutes = 10) {
  const server = await spawnServer();
  const { holdAndRelease } = await connectClients(server);
  const nextSnapshot = snapshotsOf('c', USUAL);
  await server.post(nextSnapshot());
  const samples: { at: number; megabytes: number }[] = [];
  const placeUntil = async (end: number) => {
    while (performance.now() < end) {
      await holdAndRelease(HELD_AT_ONCE, 'c');
      samples.push({ at: performance.now(), megabytes: await server.megabytes() });
    }
  };

  const [start, duration] = [performance.now(), minutes * 60_000];
  for (let round = 1; round * SNAPSHOT_MS <= duration; round++) {
    await Promise.all([
      placeUntil(start + round * SNAPSHOT_MS),
      server
        .post(nextSnapshot())
        .then(() => round % SNAPSHOTS_PER_PLAN === 1 && server.send(REBALANCE)),
    ]);
  }

  const fifths = [0, 1, 2, 3, 4].map((fifth) => {
    const within = samples.filter(({ at }) => Math.floor((5 * (at - start)) / duration) === fifth);
    return medianBy(within, ({ megabytes }) => megabytes);
  });
  const [peak, growth] = [await server.peakMegabytes(), fifths[4]! / fifths[1]!];
  console.log(
    `${minutes} minutes on ${USUAL.nodes} nodes and ${USUAL.workloads} workloads: ${samples.length * HELD_AT_ONCE} placements and releases`,
  );
  console.log(`Resident memory, by fifths of the run: ${fifths.map(Math.round).join(', ')} MB`);
  judge('Growth', growth, 'at most', MAX_GROWTH);
  console.log(
    `The peak: ${peak.toFixed(0)} MB, ${MAX_MEGABYTES} MB ${verdict(peak < MAX_MEGABYTES)}`,
  );
}
