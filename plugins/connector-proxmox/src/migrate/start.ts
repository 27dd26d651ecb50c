import { orOnStatus } from '@berth/connector-kit';
import { z, type MigrationOrder } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { flag } from '../api/fields.js';
import type { ProxmoxOptions } from '../api/options.js';
import { liveResources } from '../api/resources.js';
import { departureOf, storagesById } from '../mapping/departure.js';
import { hardwareOf } from '../mapping/hardware.js';
import { guestPath, readConfig } from '../read/guest-config.js';
import { nodePath } from '../read/host.js';
import { readJobsOf } from '../read/replication.js';
import { findGuest, guestTypeOf } from './guest.js';
import { bandwidthLimitOf, startTask, type Sent } from './start-task.js';

const capabilities = z.object({ 'has-dbus-vmstate': flag.optional() });

/** Without the firewall's connection table, a VM loses its open connections. Version 8 cannot move it. */
async function movesConnections(client: ApiClient, order: MigrationOrder) {
  const answers = await Promise.all(
    [order.fromNodeId, order.toNodeId].map((node) =>
      client
        .get(`${nodePath(node)}/capabilities/qemu/migration`, capabilities)
        .catch(orOnStatus(501, undefined)),
    ),
  );
  return answers.every((answer) => answer?.['has-dbus-vmstate']);
}

/** Proxmox wants `with-local-disks` even for disks that the target has a replica of. */
async function goesToReplica(client: ApiClient, order: MigrationOrder) {
  const jobs = await readJobsOf(client, order.fromNodeId, order.workloadId);
  if (jobs.length === 0) return false;
  const resources = await client.get('/cluster/resources', liveResources);
  const row = findGuest(resources, order);
  if (!row) return false;
  const hardware = hardwareOf(row.type, await readConfig(client, row));
  const guest = { row, hardware, jobs, isRunning: order.wasRunning };
  const { replicaNodeIds = [] } = departureOf(guest, storagesById(resources.storages));
  return replicaNodeIds.includes(order.toNodeId);
}

/** Proxmox ignores `online` and `restart` for a stopped guest, so they are sent without reading its state. */
async function parametersOf(client: ApiClient, order: MigrationOrder, options: ProxmoxOptions) {
  const isVm = order.kind === 'vm';
  const withDisks = isVm && (order.copyLocalDisks || (await goesToReplica(client, order)));
  const withConnections = isVm && order.wasRunning && (await movesConnections(client, order));
  const storages = order.storageMap
    ?.map((pair) => `${pair.fromStorageId}:${pair.toStorageId}`)
    .join(',');
  return {
    target: order.toNodeId,
    ...(isVm && { online: '1' }),
    ...(withDisks && { 'with-local-disks': '1' }),
    ...(withConnections && { 'with-conntrack-state': '1' }),
    ...(!isVm && order.restartContainers && { restart: '1' }),
    ...(storages && { [isVm ? 'targetstorage' : 'target-storage']: storages }),
    ...bandwidthLimitOf(options),
  };
}

export async function startMigration(
  client: ApiClient,
  order: MigrationOrder,
  options: ProxmoxOptions,
): Promise<Sent> {
  const guest = { node: order.fromNodeId, type: guestTypeOf(order), vmid: order.workloadId };
  const path = `${guestPath(guest)}/migrate`;
  return startTask(client, path, await parametersOf(client, order, options));
}
