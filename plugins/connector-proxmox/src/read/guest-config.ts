import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import type { GuestRow } from '../mapping/resources.js';
import type { GuestConfig } from '../mapping/volumes.js';

const guestConfig = z.record(z.string(), z.unknown());

type GuestAddress = Pick<GuestRow, 'node' | 'type' | 'vmid'>;

export function guestPath({ node, type, vmid }: GuestAddress): string {
  return `/nodes/${encodeURIComponent(node)}/${type}/${encodeURIComponent(vmid)}`;
}

/** As the guest runs now, without the changes that wait for its next start. */
export function readConfig(
  client: ApiClient,
  guest: GuestAddress,
  signal: AbortSignal,
): Promise<GuestConfig> {
  return client.get(`${guestPath(guest)}/config`, guestConfig, signal, { current: '1' });
}
