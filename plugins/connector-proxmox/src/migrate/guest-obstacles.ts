import { orOnStatus } from '@berth/connector-kit';
import type { MigrationOrder } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import type { GuestRow, Resources } from '../api/resources.js';
import { objectionTo, storageIdsAfter } from '../mapping/arrival.js';
import { departureOf, storagesById, type Guest } from '../mapping/departure.js';
import type { Needs } from '../mapping/hardware.js';
import type { Host } from '../mapping/hosts.js';
import { readHardware, readRunState } from '../read/guest-config.js';
import { nodePath, readActiveStorages, readBridges, readHostStatus } from '../read/host.js';
import { readJobsOf } from '../read/replication.js';
import { busyGuests, taskList } from '../read/running-tasks.js';
import type { Preconditions } from './preconditions.js';

/** A move that is about to be requested, with rows that were read for it. */
export interface MoveCheck {
  readonly client: ApiClient;
  readonly order: MigrationOrder;
  /** The order's own, or a partner that HA would take along. */
  readonly guest: GuestRow;
  readonly resources: Resources;
  readonly liveAcrossVendors: boolean;
}

function runStateObstacle({ order, guest }: MoveCheck, isRunning: boolean): string | undefined {
  if (guest.type === 'lxc' && isRunning && !order.restartContainers) {
    return 'it is a running container, and the policy does not allow a restart';
  }
  // Both the room that is held and the verdict on the move go by the state that Berth last saw.
  if (isRunning === order.wasRunning || guest.vmid !== order.workloadId) return undefined;
  return `it has just been ${isRunning ? 'started' : 'stopped'}`;
}

export async function taskObstacle({
  client,
  guest,
}: Pick<MoveCheck, 'client' | 'guest'>): Promise<string | undefined> {
  const tasks = await client
    .get(`${nodePath(guest.node)}/tasks`, taskList, { source: 'active', vmid: guest.vmid })
    .catch(orOnStatus(501, []));
  const task = busyGuests(tasks).get(guest.vmid);
  return task && `it has a running ${task} task`;
}

/** Reads no more of a node than the guest needs. */
async function readHost(
  { client, resources }: MoveCheck,
  name: string,
  { nics, storageIds }: Needs,
): Promise<Host> {
  const storages = resources.storages.filter(({ storage }) => storageIds.includes(storage));
  const [status, bridges, activeStorageIds] = await Promise.all([
    readHostStatus(client, name),
    nics.length > 0 ? readBridges(client, name) : undefined,
    storages.length > 0 ? readActiveStorages(client, name, storages) : new Set<string>(),
  ]);
  const row = resources.nodes.find(({ node }) => node === name)!;
  return { row, status, bridges, activeStorageIds };
}

/** `listed` are the local disks that Proxmox's preconditions name. */
async function hardwareObstacle(check: MoveCheck, guest: Guest, listed: readonly string[]) {
  const { client, order, resources, liveAcrossVendors } = check;
  const storages = storagesById(resources.storages);
  const { tie, localDisks, replicaNodeIds } = departureOf(guest, storages);
  if (tie) return `it has ${tie}`;

  const { needs } = guest.hardware;
  const source = await readHost(check, guest.row.node, { ...needs, storageIds: [] });
  const { storageMap = [] } = order;
  const target = await readHost(check, order.toNodeId, {
    ...needs,
    storageIds: storageIdsAfter(needs.storageIds, storageMap),
  });
  const objection = objectionTo({ guest, source, target, liveAcrossVendors, storageMap, storages });
  if (objection) return client.quote(`${order.toNodeId} ${objection}`);

  const local = localDisks[0]?.volid ?? listed[0];
  const mayCopy = order.copyLocalDisks || replicaNodeIds?.includes(order.toNodeId);
  if (local === undefined || mayCopy) return undefined;
  return `it has a local disk (${client.quote(local)}), and the policy does not allow copying it`;
}

/**
 * What a guest and the target have against the move. Proxmox would accept much of it: it copies a
 * stopped guest's local disks unasked, and stops a container that the target cannot start.
 */
export async function guestObstacle(
  check: MoveCheck,
  preconditions: Preconditions,
): Promise<string | undefined> {
  if (preconditions.objection) return preconditions.objection;
  const { client, guest: row } = check;
  const isRunning = preconditions.running ?? (await readRunState(client, row)) !== 'stopped';
  const inTheWay = runStateObstacle(check, isRunning) ?? (await taskObstacle(check));
  if (inTheWay) return inTheWay;

  const jobs = await readJobsOf(client, row.node, row.vmid);
  const read = await readHardware(client, row, isRunning);
  const hasSnapshots = read.hasSnapshots || preconditions.hasSnapshots;
  const guest = { row, hardware: { ...read, hasSnapshots }, isRunning, jobs };
  return hardwareObstacle(check, guest, preconditions.localDisks);
}
