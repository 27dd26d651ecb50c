// A scale call names the pool's whole size and has no precondition, so it deletes nodes if the pool
// has grown since the read that it was based on. It is therefore signed to expire soon after that read.
import { ConnectorError, type ScaleOrder } from '@berth/sdk';
import type { NodePool } from '../pools/pool.js';

export const LIFETIME_MS = 10_000;
/** CCE's clock and a signature's date are both cut to whole seconds. */
const SHORTEST_LIFETIME_MS = 2000;

export const TOKEN_CANNOT_ORDER =
  'a request that is sent with a token never expires, so one that arrived late could delete nodes; Berth orders only with accessKey and secretKey';

/**
 * When a call that is based on this read must expire, by CCE's clock. The read was answered before
 * now, so that is no later than the order's `expiresAt`, however far the two clocks are apart.
 */
export function expiryOf(
  { name, readAt }: NodePool,
  { expiresAt = Infinity }: Pick<ScaleOrder, 'expiresAt'>,
): number {
  const lifetime = Math.min(LIFETIME_MS, expiresAt - Date.now());
  if (lifetime >= SHORTEST_LIFETIME_MS) return readAt + lifetime;
  throw new ConnectorError(`the read of pool ${name} came too late to order from`);
}
