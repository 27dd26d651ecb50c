// Finds an order in which moves fit one after another, and parks a workload where two wait for each other.
import { RESOURCES, type Cluster } from './cluster.js';

export interface Relocation {
  readonly movable: number;
  readonly node: number;
  readonly park?: boolean;
}

/** The moves in order, or one that fits in none. It leaves the cluster as it was. */
export function orderMoves(
  cluster: Cluster,
  moves: readonly Relocation[],
): { ordered: Relocation[] } | { stuck: Relocation } {
  const { whatIf } = cluster.view;
  const { workload, migrations } = cluster.request.movables;
  const ordered: Relocation[] = [];
  const waiting = new Set(moves);
  let spare = moves.reduce((left, { movable }) => left - migrations[movable]!, cluster.budget);

  const fits = ({ movable, node }: Relocation) => whatIf.fits(cluster.change(movable, node));
  const loadAfter = ({ movable, node }: Relocation) =>
    Math.max(...RESOURCES.map((_, resource) => cluster.load(node, resource, movable, 1)));
  const coolestFirst = (some: Iterable<Relocation>) =>
    [...some].sort((a, b) => loadAfter(a) - loadAfter(b));
  const make = (move: Relocation) => {
    whatIf.apply(cluster.change(move.movable, move.node, move.park));
    ordered.push(move);
  };
  const park = ({ movable }: Relocation) => {
    const rivals = [...waiting].filter(({ node }) => node === whatIf.nodeOf(workload[movable]!));
    if (
      rivals.length === 0 ||
      migrations[movable]! > spare ||
      ordered.some((move) => move.movable === movable)
    )
      return false;
    const [parking] = coolestFirst(
      Array.from(whatIf.targets(workload[movable]!), (node) => ({ movable, node, park: true })),
    );
    if (!parking) return false;
    make(parking);
    if (rivals.some(fits)) spare -= migrations[movable]!;
    else {
      whatIf.undo();
      ordered.pop();
    }
    return ordered.at(-1) === parking;
  };

  // A node is emptied before it is filled wherever it can be, so that no load spikes on the way.
  while (waiting.size > 0) {
    const next = coolestFirst(waiting).find(fits);
    if (next) {
      waiting.delete(next);
      make(next);
    } else if (
      ![...waiting]
        .sort(
          (a, b) =>
            cluster.cost(a.movable) - cluster.cost(b.movable) || loadAfter(a) - loadAfter(b),
        )
        .some(park)
    )
      break;
  }
  const [stuck] = coolestFirst(waiting).reverse();
  for (const _ of ordered) whatIf.undo();
  return stuck ? { stuck } : { ordered };
}
