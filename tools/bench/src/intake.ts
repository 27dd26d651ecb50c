// What it costs the server to take in a snapshot. There is no target.
import { cleanUp } from './clean-up.js';
import { spawnServer } from './server.js';
import { LARGEST, snapshotsOf, USUAL } from './snapshots.js';
import { medianBy, repeat, timedWhileAsking } from './timing.js';

const INTAKES = 5;

export async function benchIntake() {
  for (const size of [USUAL, LARGEST]) {
    const server = await spawnServer();
    const nextSnapshot = snapshotsOf('c', size);
    await server.post(nextSnapshot());
    const checkHealth = async () => (await fetch(new URL('/healthz', server.url))).text();
    const runs = await repeat(async () => {
      const [body, cpuBefore] = [nextSnapshot(), await server.cpuMs()];
      const { ms, waits } = await timedWhileAsking(() => server.post(body), checkHealth, 10);
      const cpuMs = (await server.cpuMs()) - cpuBefore;
      return { ms, cpuMs, stallMs: Math.max(...waits), megabytes: body.length / 1e6 };
    }, INTAKES);
    const median = (field: keyof (typeof runs)[0]) =>
      medianBy(runs, (run) => run[field]).toFixed(0);
    console.log(
      `A snapshot of ${size.nodes} nodes and ${size.workloads} workloads, ${median('megabytes')} MB: ${median('ms')} ms, ${median('cpuMs')} ms of CPU, other requests wait up to ${median('stallMs')} ms; peak memory ${(await server.peakMegabytes()).toFixed(0)} MB`,
    );
    await cleanUp();
  }
}
