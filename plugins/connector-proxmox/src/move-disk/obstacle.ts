import { hasStatus } from '@berth/connector-kit';
import type { DiskMoveOrder } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { liveResources, type GuestRow, type StorageRow } from '../api/resources.js';
import { isSettled } from '../ha/states.js';
import { storagesById } from '../mapping/departure.js';
import { diskLockOf } from '../mapping/disk-locks.js';
import { hardwareOf } from '../mapping/hardware.js';
import { holdsDisksOf, isShared } from '../mapping/storages.js';
import { taskObstacle } from '../migrate/guest-obstacles.js';
import { findGuest } from '../migrate/guest.js';
import { readConfig, readRunState } from '../read/guest-config.js';
import { readActiveStorages } from '../read/host.js';
import { readMembership } from '../read/membership.js';
import { lackOf, needsToStore } from '../read/privileges.js';
import { readJobsOf } from '../read/replication.js';
import { changeOf, findVolume } from './volume.js';

async function askNode(
  client: ApiClient,
  order: DiskMoveOrder,
  row: GuestRow,
  rows: readonly StorageRow[],
): Promise<string | undefined> {
  const { fromStorageId, toStorageId, nodeId } = order;
  const busy = await taskObstacle({ client, guest: row });
  if (busy) return busy.replace(/^it/, 'the guest');
  const config = await readConfig(client, row);
  const volume = findVolume(config, order);
  const change = changeOf(volume, order);
  if (change) return client.quote(change);

  const isRunning = (await readRunState(client, row)) !== 'stopped';
  const jobs = await readJobsOf(client, nodeId, row.vmid);
  const storages = storagesById(rows.filter(({ node }) => node === nodeId));
  const lock = diskLockOf(
    { row, hardware: hardwareOf(row.type, config), isRunning, jobs },
    volume!,
    storages,
  );
  if (lock) return lock;

  const both = [fromStorageId, toStorageId];
  const target = storages.get(toStorageId);
  if (target && !holdsDisksOf(row, target)) return `${toStorageId} takes no disks of its kind`;
  if (target && !isShared(target) && jobs.length > 0)
    return `the guest is replicated, and its replicas would lack a disk on ${toStorageId}`;
  const active = await readActiveStorages(
    client,
    nodeId,
    both.flatMap((id) => storages.get(id) ?? []),
  );
  // A storage that is being retired may no longer list disks among its content, and is then not asked about.
  const source = storages.get(fromStorageId);
  const inactive = (source && !holdsDisksOf(row, source) ? [toStorageId] : both).find(
    (id) => !active.has(id),
  );
  return inactive && `${nodeId} has no active storage ${inactive}`;
}

export async function findDiskObstacle(
  client: ApiClient,
  order: DiskMoveOrder,
): Promise<string | undefined> {
  const { offlineNodes } = await readMembership(client);
  const resources = await client.get('/cluster/resources', liveResources);
  const guest = findGuest(resources, order);
  if (!guest) return 'the guest is no longer listed';
  if (guest.node !== order.nodeId)
    return `the guest is on ${guest.node} now, not on ${order.nodeId}`;
  if (offlineNodes.has(guest.node)) return `node ${guest.node} is offline`;
  if (guest.lock) return `the guest is locked (${guest.lock})`;
  if (!isSettled(guest)) return `the guest is in HA state ${guest.hastate}`;
  const lack = await lackOf(client, needsToStore(guest.vmid, [order.toStorageId]));
  if (lack) return lack;
  return askNode(client, order, guest, resources.storages).catch((error: unknown) => {
    // Proxmox has refused, so asking again would not help.
    if (hasStatus(error, 403, 500, 501)) return error.message;
    throw error;
  });
}
