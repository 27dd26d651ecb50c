// What outlasts an order.
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Order } from '../ledger/order.js';
import type { Context } from '../context.js';

export function coolDown(
  { policy, now }: Context,
  { poolId, flavorId, zone, decisionId }: Order,
  reason: string,
): LedgerEvent[] {
  const until = now + policy.scaleOut.cooldownSeconds * 1000;
  return until > now
    ? [{ type: 'cooldown.started', poolId, flavorId, zone, reason, until, decisionId }]
    : [];
}
