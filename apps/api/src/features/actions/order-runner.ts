import {
  automationObstacle,
  cancelAction,
  endOrder,
  haltOf,
  IN_TRANSIT_MS,
  isNextInPool,
  isShrinking,
  plural,
  scheduleOf,
  type LedgerEvent,
  type Order,
  type Context,
} from '@berth/engine';
import type { ScaleOrder, Scaler, ScaleRefusal } from '@berth/sdk';
import type { Fallback } from './fallback.js';
import {
  NO_BACKEND,
  record,
  REQUEST_LIFETIME_MS,
  RESEND_AFTER_MS,
  type Turn,
  type Waiting,
} from './turn.js';

interface Attempt extends Turn {
  readonly scaler: Scaler;
  readonly wanted: ScaleOrder;
}

/** Says whether it recorded anything. The order may have ended while the backend was being called. */
function whileRunning(attempt: Attempt, decide: (context: Context, order: Order) => LedgerEvent[]) {
  return record(attempt, (context) => {
    const order = context.state.ledger.orders.get(attempt.action.id);
    return order?.status === 'RUNNING' ? decide(context, order) : [];
  });
}

async function fail(
  attempt: Attempt,
  { refused, outOfCapacity, delivered = 0, halt }: ScaleRefusal,
  answered = false,
): Promise<void> {
  await whileRunning(attempt, (context, order) =>
    endOrder(context, order, {
      status: 'FAILED',
      reason: refused,
      delivered,
      outOfCapacity,
      halt,
      ...(answered && { answered }),
    }),
  );
}

async function accept(attempt: Attempt, answered = false): Promise<void> {
  await whileRunning(attempt, (_, { id, accepted }) =>
    accepted ? [] : [{ type: 'order.accepted', actionId: id, ...(answered && { answered }) }],
  );
}

/** Stores the intent, and then sends it, unless the order has been stopped. */
async function send(attempt: Attempt, ticket: string): Promise<void> {
  const { scaler, wanted, signal } = attempt;
  // The expiry is fixed before the intent is stored, so that a paused process cannot send a request after Berth has stopped waiting for it.
  const expiresAt = Date.now() + REQUEST_LIFETIME_MS;
  let sends = false;
  await whileRunning(attempt, (context, order) => {
    const objection =
      order.withdrawn ??
      haltOf(context, order.poolId) ??
      (order.automatic ? automationObstacle(context, scheduleOf(order)) : undefined);
    const silence = context.now - (order.sentAt ?? -Infinity);
    sends = objection === undefined && silence >= RESEND_AFTER_MS;
    if (sends) return [{ type: 'order.sent', actionId: order.id, ticket, sentAt: context.now }];
    return objection !== undefined && silence >= IN_TRANSIT_MS
      ? [cancelAction(context, order.id, objection)]
      : [];
  });
  if (!sends) return;
  const refusal = await scaler.send({ ...wanted, expiresAt }, ticket, signal);
  return refusal ? fail(attempt, refusal, true) : accept(attempt, true);
}

async function follow(
  attempt: Attempt,
  { ticket, accepted, expected, nodeIds }: Order,
): Promise<Waiting> {
  const { scaler, wanted, signal } = attempt;
  const progress = await scaler.progress(wanted, ticket!, signal);
  switch (progress.state) {
    case 'failed':
      return fail(attempt, progress);
    case 'ordered':
      if (!accepted) await accept(attempt);
      return `${plural(expected - nodeIds.length, 'node')} to become usable`;
    case 'absent':
      // Someone has cancelled an order that the backend had accepted, so Berth does not send it again.
      if (accepted) return 'the backend to show the order';
      await send(attempt, ticket!);
      // The error of the last request is kept, since it says more than that the order is absent.
      return attempt.action.waitingFor ?? undefined;
  }
}

/** Orders nodes through a cluster's connector. Polls see them arrive. */
export async function advanceOrder(turn: Turn, fallback: Fallback): Promise<Waiting> {
  const { action, cluster, lease, signal } = turn;
  const { order, isNext, shrinks } = await cluster.writer.submit((transaction) => {
    const context = transaction.context();
    const found = context.state.ledger.orders.get(action.id);
    return {
      order: found,
      isNext: found && isNextInPool(context, found),
      shrinks: found && isShrinking(context, found.poolId),
    };
  });
  if (order?.followUp) return fallback.run(turn, order);
  if (order?.status !== 'RUNNING') return;
  const scaler = cluster.backend?.scaler;
  if (!scaler) return NO_BACKEND;

  const { poolId, flavorId, zone, packing } = order;
  const [count, isLatest] = [packing.length, !order.accepted];
  const wanted = { poolId, flavorId, zone: zone ?? undefined, count, isLatest };
  const attempt = { ...turn, scaler, wanted };
  await lease.confirm();
  if (order.ticket !== undefined) return follow(attempt, order);
  if (shrinks) return 'a termination in its pool';
  if (!isNext) return 'an earlier order in its pool';
  const prepared = await scaler.prepare(wanted, signal);
  return 'ticket' in prepared ? send(attempt, prepared.ticket) : fail(attempt, prepared);
}
