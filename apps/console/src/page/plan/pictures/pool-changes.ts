import type { ConsolidationPlan, ScaleInPlan, ScaleOutPlan } from '../../api/decisions';
import type { Present } from '../../api/plan-context';
import { sumBy } from '../figures';

export type ScalingPlan = ScaleInPlan | ScaleOutPlan | ConsolidationPlan;

const isGivenUp = ({ status }: { status: string }) => status === 'FAILED' || status === 'CANCELLED';

function broughtBy(order: ScaleOutPlan['orders'][number]): number {
  if (!isGivenUp(order)) return order.count - order.shortfall;
  // One that was cancelled before it began has no shortfall on record.
  return order.shortfall > 0 ? order.count - order.shortfall : order.nodeIds.length;
}

/** What a plan does to each pool. A step that has failed or was cancelled changes nothing. */
export function poolChangesOf(plan: ScalingPlan, nodes: Present['nodes']) {
  const allRemovals = 'removals' in plan ? plan.removals : [];
  const allOrders = 'orders' in plan ? plan.orders : [];
  const own = new Set([
    ...allRemovals.map(({ nodeId }) => nodeId),
    ...allOrders.flatMap(({ nodeIds }) => nodeIds),
  ]);
  return [...new Set([...allRemovals, ...allOrders].map(({ poolId }) => poolId))].map((poolId) => {
    const inPool = (one: { poolId: string | null }) => one.poolId === poolId;
    const [removals, orders] = [allRemovals.filter(inPool), allOrders.filter(inPool)];
    const before =
      nodes.filter((node) => inPool(node) && !own.has(node.id)).length + removals.length;
    const going = removals.filter((removal) => !isGivenUp(removal));
    const coming = orders
      .map((order) => ({ ...order, count: broughtBy(order) }))
      .filter(({ count }) => count > 0);
    const added = sumBy(coming, ({ count }) => count);
    return { poolId, before, going, coming, added, after: before - going.length + added };
  });
}
