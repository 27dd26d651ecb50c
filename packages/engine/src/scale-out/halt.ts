// A halt is a cooldown without end on each of a pool's flavors. It is in the ledger, so it binds every
// replica and outlasts a restart, and `clearCooldowns` lifts it. Unlike others, it binds manual orders.
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Order } from '../ledger/order.js';
import type { Context } from '../context.js';

/** The last day that every reader of a date can show. */
export const UNTIL_CLEARED = Date.UTC(9999, 11, 31);

export function haltPool({ state }: Context, order: Order, why: string): LedgerEvent[] {
  const { poolId, decisionId } = order;
  const others = (state.snapshot.pools.find(({ id }) => id === poolId)?.flavors ?? [])
    .map(({ id, zone = null }) => ({ flavorId: id, zone }))
    .filter(({ flavorId, zone }) => flavorId !== order.flavorId || zone !== order.zone);
  const reason = `Pool ${poolId} is halted until an operator clears its cooldowns: ${why}`;
  return [order, ...others].map(({ flavorId, zone }) => ({
    type: 'cooldown.started',
    poolId,
    flavorId,
    zone,
    reason,
    until: UNTIL_CLEARED,
    decisionId,
  }));
}

/** Why no order may be sent to the pool. */
export function haltOf({ state }: Context, poolId: string): string | undefined {
  return [...state.ledger.poolCooldowns.values()].find(
    (cooldown) => cooldown.poolId === poolId && cooldown.until === UNTIL_CLEARED,
  )?.reason;
}
