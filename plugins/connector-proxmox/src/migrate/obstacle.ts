import type { MigrationOrder } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import type { Failover } from '../api/failover.js';
import { hasStatus } from '../errors.js';
import { isManaged, isSettled } from '../ha/states.js';
import { healthOf } from '../mapping/nodes.js';
import { liveResources, type GuestRow, type Resources } from '../mapping/resources.js';
import { NoQuorumError, readMembership } from '../read/membership.js';
import { askGrant, MIGRATE, privilegeError } from '../read/privileges.js';
import type { ClusterReader } from '../read/reader.js';
import { guestObstacle } from './guest-obstacles.js';
import { findGuest } from './guest.js';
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

async function privilegeObstacle(client: ApiClient, { vmid }: GuestRow, signal: AbortSignal) {
  const onGuest = { path: `/vms/${vmid}`, privilege: MIGRATE };
  if ((await askGrant(client, onGuest, signal)) !== undefined) return undefined;
  const onAll = { ...onGuest, path: '/vms' };
  const gap = (await askGrant(client, onAll, signal)) ? onGuest : onAll;
  return privilegeError(client, [gap]).message;
}

async function askSource(
  client: ApiClient,
  reader: ClusterReader,
  order: MigrationOrder,
  guest: GuestRow,
  resources: Resources,
  signal: AbortSignal,
) {
  try {
    const preconditions = await readPreconditions(client, guest, order.toNodeId, signal);
    const { objection, dependents } = preconditions;
    const own =
      objection ?? (await guestObstacle(client, order, guest, resources, preconditions, signal));
    if (own !== undefined || !isManaged(guest)) return own;
    return await haObstacle(client, reader, order, resources, dependents, signal);
  } catch (error) {
    // Such as a lock taken a moment ago. Asking again would not help.
    if (hasStatus(error, 500) || hasStatus(error, 403) || hasStatus(error, 501))
      return error.message;
    throw error;
  }
}

async function look(
  client: ApiClient,
  reader: ClusterReader,
  order: MigrationOrder,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { offlineNodes } = await readMembership(client, signal);
  const resources = await client.get('/cluster/resources', liveResources, signal);
  const guest = findGuest(resources, order);
  if (!guest) return 'it is no longer listed';
  return (
    stateObstacle(guest, order) ??
    nodeObstacle(order, resources, offlineNodes) ??
    (await privilegeObstacle(client, guest, signal)) ??
    (await askSource(client, reader, order, guest, resources, signal))
  );
}

export async function findObstacle(
  failover: Failover,
  reader: ClusterReader,
  order: MigrationOrder,
  signal: AbortSignal,
): Promise<string | undefined> {
  // One node's lack of quorum is a reason to ask the next. It is an obstacle if none does better.
  let noQuorum: string | undefined;
  const obstacle = await failover
    .run(
      (client) =>
        look(client, reader, order, signal).catch((error: unknown) => {
          if (error instanceof NoQuorumError) noQuorum = error.message;
          throw error;
        }),
      signal,
    )
    .catch((error: unknown) => {
      if (noQuorum === undefined || signal.aborted) throw error;
      return noQuorum;
    });
  return obstacle && `guest ${order.workloadId} cannot move: ${obstacle}`;
}
