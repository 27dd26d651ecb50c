// Lowers the highest load of the cluster, by a search with swaps and chains among the nodes that matter.
import { Annealer, Random, type Places } from './anneal.js';
import { Arrangement } from './arrangement.js';
import { CPU, type Cluster } from './cluster.js';
import { orderMoves, type Relocation } from './order.js';

/** A larger budget is spent in several passes. */
const MAX_MOVES_PER_PASS = 20;
const RUNS = 3;
/** Effort is counted, never timed, so that a plan replays. */
const MAX_STEPS_PER_RUN = 30_000;
/** A step is dearer when it has 24 hours to look at, and a schedule soon asks again. */
const MAX_HOURLY_STEPS_PER_RUN = 4000;
const STEPS_PER_CHOICE = 20;
/** After a move has turned out not to fit, a run goes on without it, more briefly and from a lower heat. */
const MAX_REPAIRS = 8;
/** CPU use wavers, so a plan for a peak in CPU has to lower it by this many times `minGain`. */
const CPU_NOISE = 10;

/** The hottest nodes, as many as the moves could relieve, and those with the most room in each resource. */
function arrangementOf(cluster: Cluster, budget: number): Arrangement {
  const highest = new Map(cluster.nodes.map((node) => [node, cluster.highest(node)]));
  const hottest = cluster.nodes.toSorted((a, b) => highest.get(b)! - highest.get(a)!);
  const [count, peak] = [budget + 2, highest.get(hottest[0]!)!];
  const chosen = new Set([...hottest.slice(0, count), ...hottest.slice(-count)]);
  for (const resource of [0, 1]) {
    const room = (node: number) =>
      (peak - cluster.load(node, resource)) / cluster.perUnit[resource]![node]!;
    const cool = hottest.slice(hottest.length >> 2);
    for (const node of cool.sort((a, b) => room(b) - room(a)).slice(0, count)) chosen.add(node);
  }
  const floor = highest.get(hottest.find((node) => !chosen.has(node)) ?? -1) ?? 0;
  return new Arrangement(
    cluster,
    [...chosen].sort((a, b) => a - b),
    floor,
  );
}

/** Takes back each move that does not earn its cost. */
function prune(arrangement: Arrangement): void {
  const valueOf = () => arrangement.peak() + arrangement.rest();
  for (const [item, node] of arrangement.places()) {
    const value = valueOf();
    arrangement.put(item, arrangement.source[item]!);
    if (valueOf() > value + 1e-12 || !arrangement.mayFit() || !arrangement.keepsUseDown())
      arrangement.put(item, node);
  }
}

/** The best plan that it finds, and the peak that this leaves. */
function search(cluster: Cluster, arrangement: Arrangement, budget: number, random: Random) {
  const { nodes, movables } = arrangement;
  const annealer = new Annealer(arrangement, budget, random);
  const steps = Math.min(
    cluster.request.rises ? MAX_HOURLY_STEPS_PER_RUN : MAX_STEPS_PER_RUN,
    STEPS_PER_CHOICE * movables.length * nodes.length * Math.min(budget, movables.length),
  );
  let best = {
    moves: [] as Relocation[],
    peak: arrangement.peak(),
    value: arrangement.peak() + arrangement.rest(),
  };

  for (let run = 0; run < RUNS; run++) {
    let start: Places = [];
    for (let repairs = 0; repairs <= MAX_REPAIRS; repairs++) {
      arrangement.restore(start);
      arrangement.restore(repairs === 0 ? annealer.run(steps, 1) : annealer.run(steps / 5, 0.7));
      prune(arrangement);
      const [places, peak] = [arrangement.places(), arrangement.peak()];
      if (peak + arrangement.rest() >= best.value - 1e-12) break;
      const moves = places.map(([item, node]) => ({
        movable: movables[item]!,
        node: nodes[node]!,
      }));
      const order = orderMoves(cluster, moves);
      if ('ordered' in order) {
        const value = order.ordered.reduce(
          (sum, { movable, park }) => sum + (park ? cluster.cost(movable) : 0),
          peak + arrangement.rest(),
        );
        if (value < best.value) best = { moves: order.ordered, peak, value };
        break;
      }
      const stuck = places[moves.indexOf(order.stuck)]!;
      arrangement.forbid(...stuck);
      start = places.filter((place) => place !== stuck);
    }
  }
  return best;
}

function carryOut(cluster: Cluster, moves: readonly Relocation[], peak: number): void {
  const { whatIf } = cluster.view;
  moves.forEach(({ movable, node, park }, at) => {
    const source = whatIf.nodeOf(cluster.request.movables.workload[movable]!);
    const arriving = moves.slice(at + 1).find((later) => later.node === source);
    const wasParked = moves.slice(0, at).some((earlier) => earlier.movable === movable);
    const room =
      arriving && `on ${cluster.nodeName(source)} for ${cluster.workloadName(arriving.movable)}`;
    const reason = park
      ? `It waits on ${cluster.nodeName(node)}, to make room ${room}.`
      : wasParked
        ? `It takes the room that is now free on ${cluster.nodeName(node)}.`
        : room && cluster.highest(source) <= peak
          ? `It makes room ${room}.`
          : cluster.relief(source);
    cluster.move(movable, node, reason, park);
  });
}

export function lowerPeak(cluster: Cluster): void {
  const random = new Random();
  while (cluster.budget > 0 && cluster.nodes.length > 1) {
    const before = cluster.peak();
    const isCpu = cluster.nodes.every(
      (node) => cluster.highest(node) < before || cluster.tightest(node) === CPU,
    );
    const least = Math.max(1e-9, cluster.minGain * (isCpu ? CPU_NOISE : 1));
    if (before - Math.max(...cluster.means) < least) return;

    const budget = Math.min(cluster.budget, MAX_MOVES_PER_PASS);
    const { moves, peak } = search(cluster, arrangementOf(cluster, budget), budget, random);
    if (before - peak < least) return;
    carryOut(cluster, moves, peak);
    if (budget < MAX_MOVES_PER_PASS) return;
  }
}
