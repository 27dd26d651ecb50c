import type { MigrationOrder } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { orIfUnimplemented } from '../errors.js';
import { hardwareOf, tieOf } from '../mapping/hardware.js';
import type { GuestRow, Resources } from '../mapping/resources.js';
import { isShared } from '../mapping/storages.js';
import { readConfig } from '../read/guest-config.js';
import type { Preconditions } from './preconditions.js';

/**
 * What the guest itself has against the move. Proxmox would accept much of it: it copies a stopped
 * guest's local disks unasked, and HA also restarts containers.
 */
export async function guestObstacle(
  client: ApiClient,
  order: MigrationOrder,
  guest: GuestRow,
  { storages }: Resources,
  preconditions: Preconditions,
  signal: AbortSignal,
): Promise<string | undefined> {
  const isRunning = preconditions.running ?? guest.status !== 'stopped';
  if (guest.type === 'lxc' && isRunning && !order.restartContainers) {
    return 'it is a running container, and the policy does not allow a restart';
  }

  const config = readConfig(client, guest, signal);
  // A VM's preconditions list its local disks and devices too. A container's do not.
  const hardware = hardwareOf(
    guest.type,
    await (guest.type === 'lxc' ? config : config.catch(orIfUnimplemented({}))),
  );
  const sharedIds = new Set(storages.filter(isShared).map((row) => row.storage));
  // A VM's preconditions have judged its devices, and know which mapped ones can move.
  const tie = tieOf(guest, guest.type === 'lxc' ? hardware : { ...hardware, ties: [] }, sharedIds);
  if (tie) return `it has ${tie}`;

  const needed = hardware.disks.map((disk) => disk.storage!);
  const onTarget = storages.filter(
    (row) => row.node === order.toNodeId && row.status === 'available',
  );
  const missing = needed.find((id) => !onTarget.some((row) => row.storage === id));
  if (missing) return `the storage ${missing} is not available on ${order.toNodeId}`;

  const local = preconditions.localDisks[0] ?? needed.find((id) => !sharedIds.has(id));
  if (local === undefined || order.copyLocalDisks) return undefined;
  return `it has a local disk (${client.quote(local)}), and the policy does not allow copying it`;
}
