import { hasStatus } from '@berth/connector-kit';
import { z, type DiskMoveOrder, type MigrationProgress, type MigrationRequest } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { text } from '../api/fields.js';
import { guestNameIn } from '../api/guest-name.js';
import { liveResources } from '../api/resources.js';
import { volumesOf, type GuestConfig } from '../mapping/volumes.js';
import { findTask } from '../migrate/find-task.js';
import { findGuest } from '../migrate/guest.js';
import { endedWell, explainFailure, isRunning } from '../migrate/tasks.js';
import { readConfig } from '../read/guest-config.js';
import { nodePath } from '../read/host.js';
import { readMembership } from '../read/membership.js';
import { findVolume } from './volume.js';

const TASK_TYPES = ['qmmove', 'move_volume'];
const contentList = z.array(z.object({ volid: text }));

/** A linked clone is listed with or without its base, depending on the storage. */
const nameOf = (volid: string) => volid.split(/[:/]/).at(-1);
/** Proxmox names a copy so, unlike a cloud-init drive or a snapshot's memory. An original may have any name. */
const isNamedAsCopy = (volid: string) => /-disk-\d+/.test(volid);

const failed = (reason: string, uncertain: boolean) =>
  ({ state: 'failed', reason, uncertain }) as const;

/** The guest's volumes on a storage that none of its disks uses. Undefined when the storage will not list them. */
async function unusedOn(
  client: ApiClient,
  order: DiskMoveOrder,
  storageId: string,
  config: GuestConfig,
): Promise<string[] | undefined> {
  const path = `${nodePath(order.nodeId)}/storage/${encodeURIComponent(storageId)}/content`;
  const listed = await client
    .get(path, contentList, { vmid: order.workloadId })
    .catch((error: unknown) => {
      if (hasStatus(error, 403, 500, 501)) return undefined;
      throw error;
    });
  const attached = volumesOf(config)
    .filter(({ storage, isUnused }) => storage === storageId && !isUnused)
    .map(({ volid }) => nameOf(volid));
  return listed?.map(({ volid }) => volid).filter((volid) => !attached.includes(nameOf(volid)));
}

/** Proxmox only warns when it cannot delete the original, and for a VM its configuration shows nothing of that. */
async function judgeArrival(
  client: ApiClient,
  order: DiskMoveOrder,
  config: GuestConfig,
  error: string | undefined,
): Promise<MigrationProgress> {
  const { diskId, volumeId, fromStorageId, toStorageId, nodeId } = order;
  const unused = await unusedOn(client, order, fromStorageId, config);
  const original = unused?.find((volid) =>
    volumeId === undefined ? isNamedAsCopy(volid) : nameOf(volid) === nameOf(volumeId),
  );
  if (original !== undefined) {
    const entry = volumesOf(config).find(({ volid }) => volid === original);
    const fix = entry
      ? `remove ${entry.key} from the guest`
      : `check that the guest runs well, and delete it on ${nodeId} with pvesm free`;
    const reason = `${diskId} is on ${toStorageId} now, but Proxmox did not delete the original, ${client.quote(original)}, which still takes its room; ${fix}`;
    return { ...failed(reason, true), leftOriginal: true };
  }
  const note =
    error ??
    (unused
      ? undefined
      : `${fromStorageId} did not list its volumes, so check that the original is gone`);
  return { state: 'succeeded', ...(note && { note }) };
}

export async function readDiskProgress(
  client: ApiClient,
  order: DiskMoveOrder,
  request: MigrationRequest,
): Promise<MigrationProgress> {
  const { workloadId, nodeId, diskId, toStorageId } = order;
  const [search] = await Promise.allSettled([
    findTask(client, { fromNodeId: nodeId, workloadId }, request, TASK_TYPES),
  ]);
  if (search.status === 'rejected') {
    if (!(await readMembership(client)).offlineNodes.has(nodeId)) throw search.reason;
    return failed(
      `node ${nodeId} left the cluster; look for an unfinished copy on ${toStorageId}`,
      true,
    );
  }
  // A task does not say which disk it moves, so one that was only found is never taken for the request's own.
  const task = search.value;
  if (task && isRunning(task)) return { state: 'running' };

  // The guest is read after its tasks, so that it shows their result.
  const guest = findGuest(
    await client.get('/cluster/resources', liveResources, { type: 'vm' }),
    order,
  );
  if (!guest) return failed(`guest ${guestNameIn(order)} is no longer listed`, true);
  // A container is locked before its task begins.
  if (!task && guest.lock === 'disk') return { state: 'running' };
  const config = await readConfig(client, guest);
  const volume = findVolume(config, order);
  const error = task && !endedWell(task) ? await explainFailure(client, task) : undefined;
  if (volume?.storage === toStorageId) return judgeArrival(client, order, config, error);
  if (error === undefined && request.handle === undefined) return { state: 'absent' };

  const where = volume
    ? `${diskId} is on ${client.quote(volume.storage ?? 'a path of the host')}`
    : `the guest has no ${diskId}`;
  const stray = (await unusedOn(client, order, toStorageId, config))?.find(isNamedAsCopy);
  const leftover =
    stray === undefined
      ? ''
      : `, and no disk uses ${client.quote(stray)}, which may be the unfinished copy`;
  return failed(`${error ?? 'the task ended well'}; ${where}${leftover}`, stray !== undefined);
}
