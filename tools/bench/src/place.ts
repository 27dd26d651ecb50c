// How one placement's time in the engine grows with the nodes.
import { parseInput, workloadSpecSchema } from '@berth/sdk';
import { pluginsFor, contextFor, resultOf } from '../../../packages/testkit/dist/case.js';
import { topsis } from '@berth/strategy-topsis';
import { generateInventory, withStorages } from './cluster.js';
import { medianRun, verdict } from './timing.js';

const NODE_COUNTS = [1000, 5000, 10_000];
/** For ten times the nodes. A square would give 100. */
const MAX_GROWTH = 15;
/** Timed as one, so that their garbage is collected within the time. */
const PLACEMENTS = 50;

const workload = parseInput(workloadSpecSchema, {
  name: 'new',
  cpuCores: 2,
  memoryMiB: 2048,
  disks: [{ sizeGiB: 20 }],
});

async function millisecondsOn(nodes: number) {
  const context = contextFor({
    inventory: withStorages(generateInventory({ nodes, workloads: 10 * nodes })),
  });
  const plugins = pluginsFor(topsis);
  const { ms } = await medianRun(async () => {
    for (let placement = 0; placement < PLACEMENTS; placement++) {
      const { answer } = await resultOf('PLACE', context, plugins, { workloads: [workload] });
      if (answer.placements[0]?.candidateCount !== nodes) throw new Error(answer.summary);
    }
  });
  return ms / PLACEMENTS;
}

export async function benchPlace() {
  const times = [];
  for (const nodes of NODE_COUNTS) {
    times.push(await millisecondsOn(nodes));
    console.log(`A topsis placement on ${nodes} nodes: ${times.at(-1)!.toFixed(2)} ms`);
  }
  const growth = times.at(-1)! / times[0]!;
  console.log(
    `Growth: ${growth.toFixed(1)}, at most ${MAX_GROWTH} ${verdict(growth <= MAX_GROWTH)}`,
  );
}
