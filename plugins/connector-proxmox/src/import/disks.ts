// A file gives the size of a guest's boot disk, but not its storage.
import { groupBy } from '@berth/connector-kit';
import { compareIds, type WorkloadInput } from '@berth/sdk';
import type { Resources, StorageRow } from '../api/resources.js';
import { holdsDisksOf, isShared } from '../mapping/storages.js';
import { toGiB } from '../mapping/units.js';

const fullestFirst = (a: StorageRow, b: StorageRow) =>
  (b.disk ?? 0) - (a.disk ?? 0) || compareIds(a.storage, b.storage);

/** Gives a local disk to each guest whose node has no shared storage that could hold it. */
export function withLocalDisks(
  workloads: readonly WorkloadInput[],
  { guests, storages }: Resources,
): { workloads: WorkloadInput[]; warnings: string[] } {
  const rows = new Map(guests.map((row) => [row.vmid, row]));
  const byNode = groupBy(storages.toSorted(fullestFirst), ({ node }) => node);
  const warnings = new Set<string>();
  const withDisks = workloads.map((workload) => {
    const row = rows.get(workload.id)!;
    const candidates = (byNode.get(row.node) ?? []).filter((each) => holdsDisksOf(row, each));
    const local = candidates.find((each) => !isShared(each));
    if (candidates.some(isShared)) {
      if (local?.disk) {
        warnings.add(
          'the file does not say which guests have local disks, so where a node has shared storage, a plan takes them to be there',
        );
      }
      return workload;
    }
    if (local) {
      warnings.add(
        "guests with no shared storage have local disks; the file gives only each one's boot disk, which is taken to be on its node's fullest storage",
      );
      return { ...workload, disks: [{ storage: local.storage, sizeGiB: toGiB(row.maxdisk) ?? 0 }] };
    }
    const lock = 'the file lists no storage for its disks, so they may be local';
    return row.maxdisk ? { ...workload, lock: workload.lock ?? lock } : workload;
  });
  return { workloads: withDisks, warnings: [...warnings].sort() };
}
