// What outlasts an order.
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Order } from '../ledger/order.js';
import type { Scene } from '../scene.js';

export function coolDown(
  { policy, now }: Scene,
  { poolId, flavorId, zone, decisionId }: Order,
  reason: string,
): LedgerEvent[] {
  const until = now + policy.scaleOut.cooldownSeconds * 1000;
  return until > now
    ? [{ type: 'cooldown.started', poolId, flavorId, zone, reason, until, decisionId }]
    : [];
}
