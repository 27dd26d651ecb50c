import type { Ledger } from './ledger.js';
import type { NewNode, Offer } from './model.js';
import { fitsIn } from './packing/bin.js';
import type { Problem } from './packing/problem.js';

function loadOf({ offer, items }: NewNode): Float64Array {
  return offer.capacity.map((_, r) => items.reduce((sum, item) => sum + item.needs[r]!, 0));
}

/** The offer in the emptiest zone on which the node's workloads are valid and cost no more. */
export function bestHome(
  ledger: Ledger,
  offers: readonly Offer[],
  node: NewNode,
): Offer | undefined {
  const load = loadOf(node);
  const { cpuCores, memoryMiB } = node.offer.machine;
  return ledger.emptiest(
    offers,
    (offer) =>
      offer.cost <= node.offer.cost &&
      offer.specialized === node.offer.specialized &&
      offer.machine.cpuCores <= cpuCores &&
      offer.machine.memoryMiB <= memoryMiB &&
      fitsIn(load, offer.capacity) &&
      node.items.every((item) => ledger.admits(offer, item)),
  );
}

/** Moves packed nodes to emptier zones until none can go. Each move keeps the packing valid. */
export function spread(
  base: Ledger,
  offers: readonly Offer[],
  packed: readonly NewNode[],
): NewNode[] {
  const ledger = base.after(packed);
  const nodes = [...packed];
  for (let moved = offers.length > 1; moved;) {
    moved = false;
    for (const [position, node] of nodes.entries()) {
      ledger.countNode(node, -1);
      const offer = bestHome(ledger, offers, node);
      if (offer && ledger.compareZones(offer, node.offer) < 0) {
        nodes[position] = { offer, items: node.items };
        moved = true;
      }
      ledger.countNode(nodes[position]!, 1);
    }
  }
  return nodes;
}

/** The same packing on another flavor's offers, if every node is valid there and costs no more. */
export function transfer(
  { ledger: base, offers }: Problem,
  packed: readonly NewNode[],
): NewNode[] | undefined {
  const ledger = base.fork();
  const nodes: NewNode[] = [];
  for (const node of packed) {
    const offer = bestHome(ledger, offers, node);
    if (!offer) return undefined;
    nodes.push({ offer, items: node.items });
    ledger.countNode(nodes.at(-1)!, 1);
  }
  return nodes;
}
