import { hasStatus } from '@berth/connector-kit';
import type { MigrationOrder } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import type { ProxmoxOptions } from '../api/options.js';
import { liveResources, type GuestRow, type Resources } from '../api/resources.js';
import { isManaged, isSettled } from '../ha/states.js';
import { healthOf } from '../mapping/nodes.js';
import { withHaStates } from '../read/ha-node-states.js';
import { readVersion } from '../read/host.js';
import { readMembership } from '../read/membership.js';
import { lackOf, MIGRATE, needsToStore } from '../read/privileges.js';
import type { ClusterReader } from '../read/reader.js';
import { findGuest } from './guest.js';
import { guestObstacle, type MoveCheck } from './guest-obstacles.js';
import { haObstacle } from './ha-obstacles.js';
import { readPreconditions } from './preconditions.js';

function stateObstacle(guest: GuestRow, { fromNodeId, toNodeId }: MigrationOrder) {
  if (guest.node === toNodeId) return `it is already on ${toNodeId}`;
  if (guest.node !== fromNodeId) return `it is on ${guest.node} now, not on ${fromNodeId}`;
  if (guest.lock) return `it is locked (${guest.lock})`;
  return isSettled(guest) ? undefined : `it is in HA state ${guest.hastate}`;
}

function nodeObstacle(order: MigrationOrder, { nodes }: Resources, offline: ReadonlySet<string>) {
  for (const name of [order.fromNodeId, order.toNodeId]) {
    const row = nodes.find(({ node }) => node === name);
    if (!row) return `node ${name} is not in the cluster`;
    const { state, reason } = healthOf(offline.has(name) ? { ...row, status: 'offline' } : row, {});
    if (state === 'down') return `node ${name} is offline (${reason})`;
    if (name === order.toNodeId && row.hastate === 'maintenance')
      return `node ${name} is in maintenance`;
  }
  return undefined;
}

function privilegeObstacle(
  client: ApiClient,
  { workloadId: vmid, storageMap = [] }: MigrationOrder,
) {
  const toStore = needsToStore(
    vmid,
    storageMap.map(({ toStorageId }) => toStorageId),
  );
  return lackOf(client, [{ path: `/vms/${vmid}`, privilege: MIGRATE }, ...toStore]);
}

async function askNodes(check: MoveCheck, reader: ClusterReader): Promise<string | undefined> {
  const { client, order, guest } = check;
  try {
    const preconditions = await readPreconditions(client, guest, order.toNodeId, order.storageMap);
    const own = await guestObstacle(check, preconditions);
    if (own !== undefined || !isManaged(guest)) return own;
    return await haObstacle(check, reader, preconditions.dependents);
  } catch (error) {
    // Proxmox has refused, as it does for a guest that was just locked, so asking again would not help.
    if (hasStatus(error, 403, 500, 501)) return error.message;
    throw error;
  }
}

export async function findObstacle(
  client: ApiClient,
  reader: ClusterReader,
  order: MigrationOrder,
  { liveAcrossVendors }: ProxmoxOptions,
): Promise<string | undefined> {
  const { offlineNodes } = await readMembership(client);
  const listed = await client.get('/cluster/resources', liveResources);
  const guest = findGuest(listed, order);
  if (!guest) return 'it is no longer listed';
  const version = await readVersion(client);
  const resources = { ...listed, nodes: await withHaStates(client, listed.nodes, [version]) };
  return (
    stateObstacle(guest, order) ??
    nodeObstacle(order, resources, offlineNodes) ??
    (await privilegeObstacle(client, order)) ??
    (await askNodes({ client, order, guest, resources, liveAcrossVendors }, reader))
  );
}
