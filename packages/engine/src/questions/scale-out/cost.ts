// What a plan's orders cost an hour. Without a price that is unknown, and no estimate stands in.
import type { NodeGroup } from '../../plan/pools.js';
import type { NodeOrder } from '../../plan/steps.js';
import { listed } from '../../text/format.js';

/** Three nodes at 0.1 cost 0.3, not 0.30000000000000004. */
export const rounded = (amount: number) => Number(amount.toPrecision(12));

export function costOfOrder({ flavor }: NodeGroup, count: number): Pick<NodeOrder, 'cost'> {
  return flavor.price === undefined ? {} : { cost: rounded(flavor.price * count) };
}

export function totalCost(orders: readonly NodeOrder[]): number | undefined {
  if (orders.some(({ cost }) => cost === undefined)) return undefined;
  return rounded(orders.reduce((sum, { cost }) => sum + cost!, 0));
}

/** A sentence, unless none of the orders has a price. */
export function describeCost(orders: readonly NodeOrder[]): string | undefined {
  const unpriced = orders.filter(({ cost }) => cost === undefined);
  if (unpriced.length === orders.length) return undefined;
  if (unpriced.length === 0) return `That costs ${totalCost(orders)} an hour.`;
  const flavors = [...new Set(unpriced.map(({ flavorId }) => flavorId))];
  return `The cost is unknown, as there is no price for ${listed(flavors)}.`;
}
