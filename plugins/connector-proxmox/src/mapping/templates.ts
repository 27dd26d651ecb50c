import type { Storage, TemplateInput } from '@berth/sdk';
import type { GuestRow } from '../api/resources.js';
import { MAX_DISKS } from './hardware.js';
import { allowsLinkedClone } from './storage-types.js';
import type { Volume } from './volumes.js';

/** The nodes that reach all of the template's storages, including that of an inserted ISO. */
function cloneTargets(
  source: string,
  volumes: readonly Volume[] | undefined,
  liveNodeIds: readonly string[],
  known: readonly Storage[],
): readonly string[] {
  // The clone call goes to the template's own node.
  if (!liveNodeIds.includes(source)) return [];
  const shared = known.filter((storage) => storage.shared);
  const storages = volumes?.map(({ storage }) => shared.find(({ id }) => id === storage));
  if (!storages?.every((storage) => storage !== undefined)) return [source];
  const reachesAll = (node: string) => storages.every(({ nodeIds }) => nodeIds.includes(node));
  return reachesAll(source) ? liveNodeIds.filter(reachesAll) : [];
}

/** Undefined unless every disk can be the base of a linked clone. */
function linkedStorageIds(
  row: GuestRow,
  volumes: readonly Volume[],
  storages: readonly Storage[],
): string[] | undefined {
  const typeOf = ({ storage }: Volume) => storages.find(({ id }) => id === storage)?.labels.type;
  // A cloud-init drive and a TPM's state are copied, even for a linked clone.
  const linked = volumes.filter(
    ({ key, isImage, isCloudInit }) => !isImage && !isCloudInit && !key.startsWith('tpmstate'),
  );
  if (!linked.every((volume) => allowsLinkedClone(row.type, typeOf(volume), volume.volid)))
    return undefined;
  const disks = linked.filter((volume) => !volume.isFirmware);
  return disks.slice(0, MAX_DISKS).map((volume) => volume.storage!);
}

/** `volumes` is undefined when the template's configuration is not known. */
export function toTemplate(
  row: GuestRow,
  volumes: readonly Volume[] | undefined,
  liveNodeIds: readonly string[],
  storages: readonly Storage[],
): TemplateInput {
  const attached = volumes?.filter((volume) => !volume.isUnused);
  return {
    id: row.vmid,
    name: row.name,
    sourceNodeId: row.node,
    nodeIds: cloneTargets(row.node, attached, liveNodeIds, storages),
    storageIds: attached && linkedStorageIds(row, attached, storages),
  };
}
