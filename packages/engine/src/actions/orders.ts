// How orders end, and what follows from that.
import { plural, sentences } from '../text/format.js';
import { cancelAction, hasEnded, type EndStatus } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import { isInTransit, UNTIL_CLEARED, type Order } from '../ledger/order.js';
import type { Context } from '../state/context.js';
import { haltOf } from '../plan/pools.js';
import { startCooldown } from './cooldowns.js';

export interface OrderEnding {
  readonly status: EndStatus;
  readonly reason: string | null;
  /** How many of its nodes exist or are being built. */
  readonly delivered: number;
  /** The flavor is to blame for the rest: it cools down, and Berth falls back. */
  readonly outOfCapacity?: boolean;
  /** The backend may still deliver the rest. */
  readonly abandoned?: boolean;
  /** This is the backend's answer to the order's last request. */
  readonly answered?: boolean;
  /** No order may be sent to the pool until an operator has looked at it. */
  readonly halt?: boolean;
}

/** A cooldown would take the place of a halt, and so end it. */
export function blameFlavor(context: Context, order: Order, reason: string): LedgerEvent[] {
  const { poolId, flavorId, zone, decisionId } = order;
  const { cooldownSeconds } = context.policy.scaleOut;
  if (haltOf(context, poolId) !== undefined) return [];
  return startCooldown(context, cooldownSeconds, { poolId, flavorId, zone, decisionId }, reason);
}

/** A halt is in the ledger, so it binds every replica and outlasts a restart. `clearCooldowns` lifts it. */
function haltPool({ state }: Context, order: Order, why: string): LedgerEvent[] {
  const { poolId, decisionId } = order;
  const others = (state.snapshot.pools.find(({ id }) => id === poolId)?.flavors ?? [])
    .map(({ id, zone = null }) => ({ flavorId: id, zone }))
    .filter(({ flavorId, zone }) => flavorId !== order.flavorId || zone !== order.zone);
  const reason = `Pool ${poolId} is halted until an operator clears its cooldowns: ${why}`;
  const halt = {
    type: 'cooldown.started',
    poolId,
    reason,
    until: UNTIL_CLEARED,
    decisionId,
  } as const;
  return [order, ...others].map(({ flavorId, zone }) => ({ ...halt, flavorId, zone }));
}

export function endOrder(context: Context, order: Order, ending: OrderEnding): LedgerEvent[] {
  const { now, policy } = context;
  const { id: actionId, packing, source, withdrawn } = order;
  const { answered, halt } = ending;
  const expected = Math.min(packing.length, Math.max(ending.delivered, order.nodeIds.length));
  const short = packing.length - expected;
  const blamed = ending.outOfCapacity && short > 0;
  const leftover = ending.abandoned ? short : 0;
  const reason =
    sentences(
      ending.reason,
      short > 0 &&
        expected > 0 &&
        `${expected} of ${plural(packing.length, 'node')} ${expected === 1 ? 'was' : 'were'} delivered.`,
      leftover > 0 && `The backend may still deliver ${leftover}; Berth no longer counts on that.`,
    ) || null;
  const fallsBack =
    blamed && (source === 'pending' || source === 'request') && withdrawn === undefined;
  return [
    {
      type: 'order.revised',
      actionId,
      expected,
      leftover,
      reportBy: now + policy.scaleOut.timeoutSeconds * 1000,
      ...(answered && { answered }),
    },
    ...(blamed ? blameFlavor(context, order, ending.reason ?? reason!) : []),
    ...(halt ? haltPool(context, order, ending.reason ?? 'Its backend asked for that.') : []),
    {
      type: 'action.ended',
      actionId,
      status: ending.status,
      reason,
      endedAt: now,
      staysCharged:
        expected > 0 || isInTransit(context, { ...order, answered: answered ?? order.answered }),
      ...(fallsBack && { followUp: 'fallback' }),
    },
  ];
}

/** An order that the backend may have goes on to its end, but is not sent again and has no fallback. */
export function cancelOrder(context: Context, order: Order, reason: string): LedgerEvent[] {
  const { id: actionId, status, ticket, withdrawn, followUp, nodeIds } = order;
  if (followUp)
    return [{ type: 'action.followedUp', actionId, note: `It has no fallback. ${reason}` }];
  if (hasEnded(status) || withdrawn !== undefined) return [];
  if (ticket !== undefined) return [{ type: 'action.withdrawn', actionId, reason }];
  return nodeIds.length === 0
    ? [cancelAction(context, actionId, reason)]
    : endOrder(context, order, { status: 'CANCELLED', reason, delivered: 0 });
}

/**
 * One write per pool at a time. A size is absolute, so an earlier order's request that arrived late
 * would shrink the pool.
 */
export function isNextInPool(context: Context, { id, poolId }: Order): boolean {
  const first = [...context.state.ledger.orders.values()].find(
    (order) =>
      order.poolId === poolId &&
      ((order.status === 'RUNNING' && !order.accepted) || isInTransit(context, order)),
  );
  return first?.id === id;
}
