// One best move after another, by the weight of all loads.
import { TIE_TOLERANCE } from '@berth/sdk';
import { PROMISED, RESOURCES, weightOf, type Cluster } from './cluster.js';

/** A load is hot when it is this many times `minGain` above the mean. Nearer to it, noise would keep guests moving. */
const HOT_MARGIN = 24;
/** It gives up after this many hot nodes that no move helps. */
const MAX_STUCK_NODES = 64;

interface Choice {
  readonly node: number;
  /** The weight that the move adds there. */
  readonly burden: number;
}

/** The node on which a movable weighs least, among those where no use would pass `ceiling`. */
export function bestTarget(
  cluster: Cluster,
  movable: number,
  peak = cluster.peak() || 1,
  ceiling = Infinity,
): Choice | undefined {
  let best: Choice | undefined;
  for (const node of cluster.view.whatIf.targets(cluster.request.movables.workload[movable]!)) {
    let burden = 0;
    for (let resource = 0; resource < RESOURCES.length; resource++) {
      const before = cluster.load(node, resource);
      const after = cluster.load(node, resource, movable, 1);
      burden +=
        resource !== PROMISED && after > ceiling
          ? Infinity
          : weightOf(after, peak) - weightOf(before, peak);
    }
    // The weights of low loads are tiny, so a tie is judged by their ratio.
    if (!best || burden < best.burden * (1 - 1e-9)) best = { node, burden };
  }
  return best;
}

/** The move off a node that gains most beyond its cost. Only what it takes off a hot load counts. */
function bestMove(cluster: Cluster, node: number, hotFrom: readonly number[], peak: number) {
  const { migrations } = cluster.request.movables;
  const reliefOf = (movable: number) =>
    hotFrom.reduce((sum, hot, resource) => {
      const load = cluster.load(node, resource);
      const after = cluster.load(node, resource, movable, -1);
      return load > hot
        ? sum + weightOf(load, peak) - weightOf(Math.max(after, cluster.means[resource]!), peak)
        : sum;
    }, -cluster.cost(movable));
  const candidates = cluster
    .movablesOn(node)
    .filter((movable) => migrations[movable]! <= cluster.budget)
    .map((movable) => ({ movable, relief: reliefOf(movable) }))
    .sort((a, b) => b.relief - a.relief);

  const ceiling = cluster.peak(true);
  let best: { movable: number; node: number; gain: number } | undefined;
  for (const { movable, relief } of candidates) {
    const toBeat = (best?.gain ?? 0) + TIE_TOLERANCE;
    if (relief <= toBeat) break;
    const target = bestTarget(cluster, movable, peak, ceiling);
    if (target && relief - target.burden > toBeat)
      best = { movable, node: target.node, gain: relief - target.burden };
  }
  return best;
}

/** Spends what is left of the budget on the hottest nodes in turn. It never raises the peak. */
export function relieveHotNodes(cluster: Cluster): void {
  const peak = cluster.peak();
  const hotFrom = cluster.means.map((mean) => mean + HOT_MARGIN * cluster.minGain);
  const stuck = new Set<number>();
  while (cluster.budget > 0 && stuck.size < MAX_STUCK_NODES) {
    let hottest: { node: number; resource: number; load: number } | undefined;
    for (const node of cluster.nodes) {
      for (let resource = 0; resource < RESOURCES.length; resource++) {
        const load = cluster.load(node, resource);
        if (
          load > Math.max(hotFrom[resource]!, hottest?.load ?? 0) + TIE_TOLERANCE &&
          !stuck.has(node)
        )
          hottest = { node, resource, load };
      }
    }
    if (!hottest) return;
    const move = bestMove(cluster, hottest.node, hotFrom, peak);
    if (move) cluster.move(move.movable, move.node, cluster.relief(hottest.node, hottest.resource));
    else stuck.add(hottest.node);
  }
}
