import type { Order } from '../../ledger/order.js';
import { waitingTest } from '../../plan/set-aside.js';
import type { Context } from '../../state/context.js';
import type { ScaleOutQuestion } from './request.js';

/** The question for an order's shortfall. `asked` is the one that the order answered. */
export function fallbackQuestion(
  context: Context,
  order: Order,
  asked: ScaleOutQuestion,
): ScaleOutQuestion {
  const { poolId, flavorId, zone, source } = order;
  const isWaiting = waitingTest(context);
  const failed = [...(asked.fallback?.failed ?? []), { poolId, flavorId, zone: zone ?? undefined }];
  return {
    // The scheduler may have given the nodes that came to any of the order's workloads.
    workloads: order.packing
      .filter(
        (_, nth) => nth >= order.expected || (source === 'pending' && nth < order.nodeIds.length),
      )
      .flat()
      .filter(({ name }) => isWaiting(source, name)),
    fallback: { failed, pending: source === 'pending' },
  };
}
