import type { Storage, TemplateInput } from '@berth/sdk';
import type { GuestRow } from './resources.js';
import { volumesOf, type GuestConfig } from './volumes.js';

/** The storage of each disk. `null` stands for a host path or device. */
export type DiskStorages = readonly (string | null)[];

/** An inserted ISO binds a clone as a disk does. */
export function diskStoragesOf(config: GuestConfig): DiskStorages {
  return volumesOf(config)
    .filter((volume) => !volume.isUnused)
    .map((volume) => volume.storage ?? null);
}

function cloneTargets(
  source: string,
  disks: DiskStorages | undefined,
  liveNodeIds: readonly string[],
  sharedStorages: readonly Storage[],
): readonly string[] {
  // The clone call goes to the template's own node.
  if (!liveNodeIds.includes(source)) return [];
  const storages = disks?.map((id) => sharedStorages.find((storage) => storage.id === id));
  if (!storages?.every((storage) => storage !== undefined)) return [source];
  const reachesAll = (node: string) => storages.every(({ nodeIds }) => nodeIds.includes(node));
  return reachesAll(source) ? liveNodeIds.filter(reachesAll) : [];
}

/** `disks` is undefined when the template's configuration is not known. */
export function toTemplate(
  row: GuestRow,
  disks: DiskStorages | undefined,
  liveNodeIds: readonly string[],
  sharedStorages: readonly Storage[],
): TemplateInput {
  return {
    id: row.vmid,
    name: row.name,
    sourceNodeId: row.node,
    nodeIds: cloneTargets(row.node, disks, liveNodeIds, sharedStorages),
  };
}
