// What time and new snapshots do to orders.
import { plural } from '../text/format.js';
import { hasEnded } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import { isInTransit, type Order } from '../ledger/order.js';
import type { Context } from '../state/context.js';
import { blameFlavor, endOrder } from './orders.js';
import { Pools } from '../plan/pools.js';
import { waitingTest, type WaitingTest } from '../plan/set-aside.js';
import { namesField } from '../text/names.js';

/** How long a delivered order is remembered for workloads that only a request has named. */
const REMEMBER_MS = 3_600_000;

function timeOut(context: Context, order: Order): LedgerEvent[] {
  const taken = order.status === 'AWAITING_CLIENT' || order.accepted === true;
  const within = `within ${context.policy.scaleOut.timeoutSeconds} s`;
  return endOrder(context, order, {
    status: 'FAILED',
    reason: taken ? `It was not delivered ${within}.` : `The backend did not take it ${within}.`,
    delivered: 0,
    // Throttling or a bad credential says nothing of the flavor.
    outOfCapacity: taken,
    abandoned: taken || order.ticket !== undefined,
  });
}

/** Ends the overdue orders whose end no poll will show: a client's, and those never sent. */
export function endOverdueOrders(context: Context): LedgerEvent[] {
  return [...context.state.ledger.orders.values()]
    .filter(
      ({ status, ticket, reportBy }) =>
        !hasEnded(status) && ticket === undefined && context.now >= reportBy!,
    )
    .flatMap((order) => timeOut(context, order));
}

function observeOrder(context: Context, order: Order, isWaiting: WaitingTest): LedgerEvent[] {
  const { id: actionId, expected, status, source, packing, nodeIds } = order;
  // By the snapshot's time, or an outage of Berth's own would be blamed on the flavor.
  const overdue = context.state.observedAt >= order.reportBy!;
  if (!hasEnded(status)) {
    // Only its connector can tell whether the order did more than was asked, so that looks first.
    const awaitsLook = order.ticket !== undefined && !order.accepted && !overdue;
    if (nodeIds.length === expected && !awaitsLook)
      return endOrder(context, order, { status: 'SUCCEEDED', reason: null, delivered: expected });
    return overdue ? timeOut(context, order) : [];
  }
  const leftover = expected - nodeIds.length;
  if (order.followUp || (leftover > 0 && !overdue)) return [];
  if (leftover > 0)
    return [
      { type: 'order.revised', actionId, expected: nodeIds.length, leftover },
      ...blameFlavor(context, order, `${plural(leftover, 'delivered node')} never became usable.`),
    ];
  const remembered = source === 'pending' || context.now < order.endedAt! + REMEMBER_MS;
  const waits = packing
    .slice(0, expected)
    .some((node) => node.some(({ name }) => isWaiting(source, name)));
  const isAwaited = [...context.state.ledger.removals.values()].some(
    (removal) => removal.decisionId === order.decisionId && !hasEnded(removal.status),
  );
  return (remembered && waits) || isAwaited || isInTransit(context, order)
    ? []
    : [{ type: 'action.observed', actionId }];
}

export function observeOrders(context: Context): LedgerEvent[] {
  const orders = [...context.state.ledger.orders.values()];
  if (orders.length === 0) return [];
  const [{ arrivals }, isWaiting] = [new Pools(context.state), waitingTest(context)];
  return orders.flatMap((order) => {
    const nodeIds = [...order.nodeIds, ...(arrivals.get(order.id) ?? [])];
    const events = observeOrder(context, { ...order, nodeIds }, isWaiting);
    if (nodeIds.length > order.nodeIds.length)
      events.unshift({
        type: 'order.delivered',
        actionId: order.id,
        nodeIds,
        ...namesField(
          'nodeNames',
          nodeIds,
          nodeIds.map((id) => context.state.index.nodeNameOf(id)),
        ),
        deliveredAt: context.now,
      });
    return events;
  });
}
