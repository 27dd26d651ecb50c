import type { NodeOrders } from '@berth/sdk';
import { packingOf } from './merit.js';
import type { NewNode, Offer } from './model.js';
import { counted, memory, STEPS, type Loss } from './verdicts.js';

/** The orders and their explanations, gathered round by round. */
export class Answer {
  private readonly orders = new Map<Offer, { nodes: NewNode[]; why: string }>();
  private readonly losses = new Map<Offer, Loss>();

  /** A later loss replaces an earlier one: it is the one that took the offer's last workloads. */
  passOver(losses: readonly Loss[]): void {
    for (const loss of losses) this.losses.set(loss.offer, loss);
  }

  /** `losses` lists the closest rival of each step first. */
  order(nodes: readonly NewNode[], losses: readonly Loss[]): void {
    const [deciding] = losses.toSorted((a, b) => STEPS.indexOf(b.code) - STEPS.indexOf(a.code));
    const why = deciding?.advantage ?? 'no other flavor can take them';
    for (const node of nodes) {
      const order = this.orders.get(node.offer) ?? { nodes: [], why };
      order.nodes.push(node);
      this.orders.set(node.offer, order);
    }
    this.passOver(losses);
  }

  finish(): NodeOrders {
    const orders = [...this.orders].map(([offer, { nodes, why }]) => {
      const { workloads, cpuCores, memoryMiB } = packingOf(nodes);
      const bought = `${counted(nodes.length, 'node')} (${counted(cpuCores, 'core')}, ${memory(memoryMiB)})`;
      return {
        offer: offer.index,
        packing: nodes.map(({ items }) => items.map(({ index }) => index).sort((a, b) => a - b)),
        rationale: `${bought} for ${counted(workloads, 'workload')}, because ${why}.`,
      };
    });
    const passedOver = [...this.losses.values()]
      .filter(({ offer }) => !this.orders.has(offer))
      .map(({ offer, code, reason }) => ({ offer: offer.index, code, reason }))
      .sort((a, b) => a.offer - b.offer);
    return { orders, passedOver };
  }
}
