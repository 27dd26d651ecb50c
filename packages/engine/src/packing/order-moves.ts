import { nodeOf, put, type Demand } from '../constraints/demand.js';
import { isDowngrade } from '../constraints/maintenance.js';
import type { Packer } from './packer.js';

export interface Relocation {
  readonly demand: Demand;
  readonly node: number;
}

/**
 * Makes moves whose result is known to fit, in an order in which each fits at its turn. Where they
 * wait for one another, one is parked on a third node first. `stuck` is a move for which even that does not help.
 */
export function orderMoves(
  packer: Packer,
  moves: readonly Relocation[],
): { ordered: Relocation[]; stuck?: Demand } {
  const { state } = packer.context;
  const ordered: Relocation[] = [];
  const parked = new Set<Demand>();
  let waiting = [...moves];

  const park = ({ demand, node: target }: Relocation): boolean => {
    const source = nodeOf(state, demand);
    const rivals = waiting.filter(({ node }) => node === source);
    if (parked.has(demand) || rivals.length === 0) return false;
    for (let node = packer.find(demand); node !== undefined; node = packer.find(demand, node)) {
      if (node === source || isDowngrade(packer.context, node, target)) continue;
      const { mark } = state;
      put(state, demand, node);
      if (rivals.some((rival) => packer.fits(rival.demand, rival.node))) {
        parked.add(demand);
        ordered.push({ demand, node });
        return true;
      }
      state.undoTo(mark);
    }
    return false;
  };
  const copiedBy = ({ demand }: Relocation) => demand.need.usedMemoryMiB;

  while (waiting.length > 0) {
    const before = waiting.length;
    waiting = waiting.filter((move) => {
      if (!packer.putEach([move.demand], () => move.node)) return true;
      ordered.push(move);
      return false;
    });
    const isStuck = waiting.length === before;
    if (isStuck && !waiting.toSorted((a, b) => copiedBy(a) - copiedBy(b)).some(park))
      return { ordered, stuck: waiting[0]!.demand };
  }
  return { ordered };
}
