import { hasStatus } from '@berth/connector-kit';
import { z, type StorageMapping } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { flag, optionalText, text } from '../api/fields.js';
import type { GuestRow } from '../api/resources.js';
import { isCloudInit } from '../mapping/volumes.js';
import { guestPath } from '../read/guest-config.js';

const names = z.array(text).default([]);

const objectionsByNode = z
  .record(
    z.string(),
    z.object({
      unavailable_storages: names,
      'unavailable-resources': names,
      'blocking-ha-resources': z.array(z.object({ sid: text, cause: optionalText })).default([]),
    }),
  )
  .optional();

/** VMs spell the node lists with underscores, and containers with hyphens. */
const reply = z.object({
  running: flag.optional(),
  allowed_nodes: z.array(text).optional(),
  'allowed-nodes': z.array(text).optional(),
  not_allowed_nodes: objectionsByNode,
  'not-allowed-nodes': objectionsByNode,
  local_resources: names,
  'mapped-resources': names,
  'mapped-resource-info': z.record(z.string(), z.unknown()).catch({}),
  local_disks: z
    .array(
      z.object({
        volid: text,
        cdrom: flag.optional(),
        referenced_in_snapshot: z.unknown().optional(),
      }),
    )
    .default([]),
  'dependent-ha-resources': names,
});

export type Preconditions = Awaited<ReturnType<typeof readPreconditions>>;

/** Proxmox judges the target as if every disk kept its storage's id, which those on the `replaced` storages do not. */
function objectionTo(
  target: string,
  answer: z.output<typeof reply>,
  replaced: readonly string[],
): string | undefined {
  // An allowed node has an entry too, with nothing in it.
  const entry = (answer.not_allowed_nodes ?? answer['not-allowed-nodes'])?.[target];
  const unavailable = entry?.unavailable_storages ?? [];
  const lacking = [
    ...unavailable.filter((id) => !replaced.includes(id)),
    ...(entry?.['unavailable-resources'] ?? []),
  ];
  if (lacking.length > 0) return `${target} lacks ${lacking.join(', ')}`;
  const [blocker] = entry?.['blocking-ha-resources'] ?? [];
  if (blocker)
    return `an HA rule of ${blocker.sid} (${blocker.cause ?? 'affinity'}) bars ${target}`;
  // Mapped USB and virtiofs are listed for a stopped VM too, though they do not stop its move.
  const mapped = [...answer['mapped-resources'], ...Object.keys(answer['mapped-resource-info'])];
  const devices = answer.local_resources.filter((key) => answer.running || !mapped.includes(key));
  if (devices.length > 0) return `it uses its host's devices: ${devices.join(', ')}`;
  const image = answer.local_disks.find(({ volid, cdrom }) => cdrom && !isCloudInit(volid));
  if (image) return `it has the local image ${image.volid} in a drive`;
  const allowed = answer.allowed_nodes ?? answer['allowed-nodes'];
  return allowed?.includes(target) === false && unavailable.length === 0
    ? `Proxmox does not allow it on ${target}`
    : undefined;
}

export async function readPreconditions(
  client: ApiClient,
  guest: GuestRow,
  target: string,
  storageMap: readonly StorageMapping[] = [],
) {
  const path = `${guestPath(guest)}/migrate`;
  const answer = await client.get(path, reply, { target }).catch((error: unknown) => {
    // Version 8 has no such call for containers.
    if (guest.type === 'lxc' && hasStatus(error, 501)) return reply.parse({});
    throw error;
  });
  const objection = objectionTo(
    target,
    answer,
    storageMap.map(({ fromStorageId }) => fromStorageId),
  );
  const disks = answer.local_disks.filter(({ cdrom }) => !cdrom);
  return {
    /** Fresher than the guest's row. */
    running: answer.running,
    objection: objection && client.quote(objection),
    /** These include the disks that only a snapshot or a pending change names. */
    localDisks: disks.map(({ volid }) => volid),
    /** A local disk is part of a snapshot, though perhaps of none that the guest descends from. */
    hasSnapshots: disks.some((disk) => disk.referenced_in_snapshot),
    /** The sids of the HA resources that would move along. */
    dependents: answer['dependent-ha-resources'],
  };
}
