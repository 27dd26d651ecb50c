import type { NodeOrders } from '@berth/sdk';
import { packingOf } from './merit.js';
import type { NewNode, Offer } from './model.js';
import type { Choice } from './round.js';
import { counted, memory, STEPS, zoneOf, type Loss } from './verdicts.js';

const stepOf = ({ code }: Pick<Loss, 'code'>) => STEPS.indexOf(code);

/** The last step that set the flavor apart, then what gave this zone its share. */
function whyOf(offer: Offer, choice: Choice, nodesInZone: readonly number[]): string {
  const { nodes, losses, favouredCaptives, advantage } = choice;
  const latestFirst = losses.filter((loss) => loss.advantage).sort((a, b) => stepOf(b) - stepOf(a));
  const isOnZone = (loss: Loss) => stepOf(loss) >= stepOf({ code: 'ZONE_BALANCE' });
  const before = nodesInZone[offer.zone]!;
  const alike = advantage
    ? nodes.filter((node) => node.offer.flavor.id === offer.flavor.id)
    : nodes;
  const added = nodes.filter((node) => node.offer.zone === offer.zone).length;
  const onZone = alike.some((node) => node.offer !== offer)
    ? `zone balance spreads ${nodes.length} nodes, and takes ${zoneOf(offer)} from ${before} to ${before + added}`
    : latestFirst.find(isOnZone)?.advantage;
  const reasons = [
    latestFirst.find((loss) => !isOnZone(loss))?.advantage,
    advantage,
    onZone,
    favouredCaptives && 'its room goes first to the workloads that nothing else can take',
  ];
  return reasons.filter(Boolean).join('; ') || 'nothing else on offer can house them';
}

/** The orders and their explanations, gathered round by round. */
export class Answer {
  private readonly orders = new Map<Offer, { nodes: NewNode[]; why: string }>();
  private readonly losses = new Map<Offer, Loss>();

  /** A later loss replaces an earlier one: it is the one that took the offer's last workloads. */
  passOver(losses: readonly Loss[]): void {
    for (const loss of losses) this.losses.set(loss.offer, loss);
  }

  /** `nodesInZone` is from before the choice. An offer keeps the reason that it first won for. */
  order(choice: Choice, nodesInZone: readonly number[]): void {
    for (const node of choice.nodes) {
      const { offer } = node;
      const order = this.orders.get(offer) ?? { nodes: [], why: whyOf(offer, choice, nodesInZone) };
      order.nodes.push(node);
      this.orders.set(offer, order);
    }
    this.passOver(choice.losses);
  }

  finish(): NodeOrders {
    const orders = [...this.orders].map(([offer, { nodes, why }]) => {
      const { workloads, cpuCores, memoryMiB } = packingOf(nodes);
      const bought = `${counted(nodes.length, 'node')} (${counted(cpuCores, 'core')}, ${memory(memoryMiB)})`;
      return {
        offer: offer.index,
        packing: nodes.map(({ items }) => items.map(({ index }) => index).sort((a, b) => a - b)),
        rationale: `${bought} for ${counted(workloads, 'workload')}: ${why}.`,
      };
    });
    const passedOver = [...this.losses.values()]
      .filter(({ offer }) => !this.orders.has(offer))
      .map(({ offer, code, reason }) => ({ offer: offer.index, code, reason }))
      .sort((a, b) => a.offer - b.offer);
    return { orders, passedOver };
  }
}
