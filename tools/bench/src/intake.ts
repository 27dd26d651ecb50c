// What it costs the server to take in a snapshot. There is no target.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterSize } from './cluster.js';
import { withServer, type Server } from './server.js';
import { LARGEST, snapshotsOf, USUAL } from './snapshots.js';
import { percentile, timed } from './timing.js';

const INTAKES = 5;

/** The longest that the server takes to answer a health check while `work` goes on. */
async function stallDuring({ url }: Server, work: () => Promise<unknown>) {
  let [working, longest] = [true, 0];
  const done = timed(work).finally(() => (working = false));
  while (working) {
    const { ms } = await timed(async () => (await fetch(new URL('/healthz', url))).text());
    longest = Math.max(longest, ms);
    await Promise.race([done, sleep(10)]);
  }
  return { ms: (await done).ms, stallMs: longest };
}

function reportIntake(size: ClusterSize) {
  return withServer(async (server) => {
    const nextSnapshot = snapshotsOf('c', size);
    await server.post(nextSnapshot());
    const runs: Record<'ms' | 'stallMs' | 'bytes' | 'cpuMs', number>[] = [];
    for (let run = 0; run < INTAKES; run++) {
      const [body, cpuBefore] = [nextSnapshot(), await server.cpuMs()];
      const times = await stallDuring(server, () => server.post(body));
      runs.push({ ...times, bytes: body.length, cpuMs: (await server.cpuMs()) - cpuBefore });
    }
    const median = (field: keyof (typeof runs)[number], unit = 1) =>
      (
        percentile(
          runs.map((run) => run[field]),
          50,
        ) / unit
      ).toFixed(0);
    console.log(
      `A snapshot of ${size.nodes} nodes and ${size.workloads} workloads, ${median('bytes', 1e6)} MB: ${median('ms')} ms, ${median('cpuMs')} ms of CPU, other requests wait up to ${median('stallMs')} ms; peak memory ${(await server.peakMegabytes()).toFixed(0)} MB`,
    );
  });
}

export async function benchIntake() {
  for (const size of [USUAL, LARGEST]) await reportIntake(size);
}
