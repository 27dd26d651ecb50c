// Local storages that stand in for each other, where a migration's target has none of a disk's own id.
import { groupBy } from '@berth/connector-kit';
import { compareIds, type StorageMapping } from '@berth/sdk';
import type { ProxmoxOptions } from '../api/options.js';
import type { StorageRow } from '../api/resources.js';
import type { Guest } from './departure.js';
import { holdsDisksOf, isShared } from './storages.js';

export type StorageGroups = ProxmoxOptions['storageGroups'];

export function groupOf(storageId: string, groups: StorageGroups = {}): string | undefined {
  return Object.keys(groups).find((name) => groups[name]!.includes(storageId));
}

/** Finds the same storages as Berth does: for each that the target lacks, its first of the same group. */
export function storageMapFinder(rows: readonly StorageRow[], groups: StorageGroups) {
  if (!groups) return undefined;
  const local = rows
    .filter((row) => !isShared(row))
    .sort((a, b) => compareIds(a.storage, b.storage));
  const byNode = groupBy(local, ({ node }) => node);
  return ({ row, hardware }: Guest, target: string): StorageMapping[] => {
    const there = byNode.get(target) ?? [];
    const used = (byNode.get(row.node) ?? []).filter(({ storage }) =>
      hardware.volumes.some((volume) => volume.storage === storage),
    );
    return used.flatMap(({ storage: fromStorageId }) => {
      const group = groupOf(fromStorageId, groups);
      if (group === undefined || there.some(({ storage }) => storage === fromStorageId)) return [];
      const standIn = there.find(
        (each) =>
          groupOf(each.storage, groups) === group &&
          each.status === 'available' &&
          holdsDisksOf(row, each),
      );
      return standIn ? { fromStorageId, toStorageId: standIn.storage } : [];
    });
  };
}
