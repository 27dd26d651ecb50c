import type { Partners } from '../../packing/partners.js';
import type { Usage } from '../../policy/policy.js';
import { busiestMeanOf } from '../../state/busy-hours.js';
import type { ClusterState } from '../../state/cluster-state.js';
import { loadsOf } from '../../state/imbalance.js';
import { loadOf } from '../moves/open-moves.js';

const SIZES = ['cpuCores', 'memoryMiB'] as const;
const HALVINGS = 20;

/**
 * A peak that no plan of `maxMigrations` can get below. No load can fall under the cluster's mean, and
 * each node has to give up at least as many workloads as it takes to get there with its largest.
 */
export function lowerBoundOnPeak(
  state: ClusterState,
  usage: Usage,
  movables: readonly Partners[],
  maxMigrations: number,
): number {
  const { index } = state;
  const loads = loadsOf(state, usage);
  const nodes = state.readyNodes();
  const highest = (node: number) =>
    Math.max(...SIZES.map((size) => loads[size][node]! / index[size][node]!));
  // A node that a plan can reach is among the hottest, since each takes a move.
  const hottest = nodes.sort((a, b) => highest(b) - highest(a)).slice(0, maxMigrations + 1);

  const on = new Map(hottest.map((node): [number, Partners[]] => [node, []]));
  for (const partners of movables) on.get(index.nodeOf[partners[0]!]!)?.push(partners);
  // By node and resource: the load that is left without the largest workload, without the two largest, and so on.
  const ladders = hottest.map((node) =>
    SIZES.map((size) => {
      const amounts = on.get(node)!.map((partners) => loadOf(state, partners, usage, size));
      let left = loads[size][node]!;
      return [0, ...amounts.sort((a, b) => b - a)].map(
        (amount) => (left -= amount) / index[size][node]!,
      );
    }),
  );
  const movesTo = (peak: number) =>
    ladders.reduce(
      (moves, byResource) =>
        moves +
        Math.max(
          ...byResource.map((ladder) =>
            ladder.at(-1)! > peak ? Infinity : ladder.findIndex((load) => load <= peak),
          ),
        ),
      0,
    );

  let low = Math.max(...SIZES.map((size) => busiestMeanOf(state, usage, size)));
  let high = Math.max(low, highest(hottest[0]!));
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    if (movesTo(middle) > maxMigrations) low = middle;
    else high = middle;
  }
  return low;
}
