// What it costs the server to take in a snapshot. The targets are in `compare.ts`.
import { cleanUp } from './clean-up.js';
import { generateInventory, type ClusterSize } from './cluster.js';
import { PLACE } from './http.js';
import { spawnServer, type Server } from './server.js';
import { LARGEST, snapshotsOf, USUAL } from './snapshots.js';
import { medianBy, repeat, timedWhileAsking } from './timing.js';

export const INTAKES = 5;
const PAUSE_MS = 10;

/** Pushes a first snapshot, and gives a function that times the next. Meanwhile one client asks for the health, and one places on a small cluster. */
export async function intakesOn(server: Server, size: ClusterSize) {
  const nextSnapshot = snapshotsOf('large', size);
  await server.put('c', generateInventory({ nodes: 10, workloads: 100 }));
  await server.send(PLACE);
  await server.post(nextSnapshot());
  const checkHealth = async () => (await fetch(new URL('/healthz', server.url))).text();
  return async () => {
    const [body, cpuBefore] = [nextSnapshot(), await server.cpuMs()];
    const push = () => timedWhileAsking(() => server.post(body), checkHealth, PAUSE_MS);
    const { result, waits } = await timedWhileAsking(push, () => server.send(PLACE), 5 * PAUSE_MS);
    return {
      ms: result.ms,
      cpuMs: (await server.cpuMs()) - cpuBefore,
      stallMs: Math.max(...result.waits),
      placingMs: Math.max(...waits),
      megabytes: body.length / 1e6,
    };
  };
}

type Intake = Awaited<ReturnType<Awaited<ReturnType<typeof intakesOn>>>>;

export async function reportIntakes(name: string, server: Server, runs: readonly Intake[]) {
  const median = (field: keyof Intake) => Math.round(medianBy(runs, (run) => run[field]));
  const peak = Math.round(await server.peakMegabytes());
  console.log(
    `${name}, ${median('megabytes')} MB: ${median('ms')} ms, ${median('cpuMs')} ms of CPU; a health check waits up to ${median('stallMs')} ms and a placement ${median('placingMs')} ms; peak memory ${peak} MB`,
  );
  return { stallMs: median('stallMs'), placingMs: median('placingMs'), peak };
}

export async function benchIntake() {
  for (const size of [USUAL, LARGEST]) {
    const server = await spawnServer();
    const runs = await repeat(await intakesOn(server, size), INTAKES);
    await reportIntakes(`${size.nodes} nodes and ${size.workloads} workloads`, server, runs);
    await cleanUp();
  }
}
