import type { WorkloadSpec } from '@berth/sdk';
import { formatGiB } from '../format.js';
import type { ClusterState } from '../state/cluster-state.js';
import { SLACK, type Check } from './check.js';
import type { DiskPlanner } from './disks.js';

export const INSUFFICIENT_STORAGE = 'INSUFFICIENT_STORAGE';

/** The storage that falls shortest when each disk goes where the most room is left. */
function tightestStorage(planner: DiskPlanner, workload: WorkloadSpec, node: number) {
  const needs = new Map<number, number>();
  const left = (storage: number) => planner.freeGiB(storage) - (needs.get(storage) ?? 0);
  const roomiest = (options: readonly number[]) =>
    options.reduce((best, storage) => (left(storage) > left(best) ? storage : best));
  const choices = planner.largestFirst
    .map((disk) => ({ disk, options: planner.options(disk, node) }))
    .sort((a, b) => a.options.length - b.options.length);
  for (const { disk, options } of choices) {
    const storage = roomiest(options);
    needs.set(storage, (needs.get(storage) ?? 0) + workload.disks[disk]!.sizeGiB);
  }
  const short = [...needs.keys()].filter((storage) => left(storage) < 0);
  const storage = [...needs.keys()].reduce((worst, other) =>
    left(other) < left(worst) ? other : worst,
  );
  return {
    storage,
    need: needs.get(storage)!,
    missing: short.map((at) => ({ at, gib: -left(at) })),
  };
}

export function storageChecks(
  state: ClusterState,
  workload: WorkloadSpec,
  planner: DiskPlanner,
): Check[] {
  if (planner.largestFirst.length === 0) return [];
  const idOf = (storage: number) => state.snapshot.storages[storage]!.id;
  const totalGiB = workload.disks.reduce((sum, disk) => sum + disk.sizeGiB, 0);

  const reach: Check = {
    code: 'STORAGE_UNREACHABLE',
    passes: (node) => planner.homelessDisk(node) === undefined,
    problem(node) {
      const disk = planner.homelessDisk(node)!;
      const { storage, storageSelector = {} } = workload.disks[disk]!;
      const labels = Object.entries(storageSelector).map((label) => label.join('='));
      const named =
        (storage === undefined ? '' : ` "${storage}"`) +
        (labels.length > 0 ? ` labelled ${labels.join(', ')}` : '');
      const linked = planner.linkedStorage(disk, node);
      if (linked !== undefined)
        return `has no usable storage${named} that is the template's "${linked}", where a linked clone has to be`;
      return planner.needsSharedStorage(disk, node)
        ? `reaches no shared storage${named}, which a clone from another node needs`
        : `reaches no storage${named} that takes ${workload.kind === 'vm' ? 'VM' : 'container'} disks`;
    },
  };

  const room: Check = {
    code: INSUFFICIENT_STORAGE,
    passes: (node) => planner.fits(node) || !reach.passes(node),
    problem(node) {
      const { storage, need } = tightestStorage(planner, workload, node);
      const free = formatGiB(planner.freeGiB(storage), 'down');
      const room = planner.isOvercommitted(storage) ? 'left under the ceiling of' : 'free on';
      return `has ${free} ${room} ${idOf(storage)}, and the workload needs ${formatGiB(need, 'up')}`;
    },
    shortfall: {
      share: (node) =>
        tightestStorage(planner, workload, node).missing.reduce((sum, { gib }) => sum + gib, 0) /
        Math.max(totalGiB, SLACK),
      remedy: (node) =>
        tightestStorage(planner, workload, node)
          .missing.map(({ at, gib }) => `${formatGiB(gib, 'up')} more on ${idOf(at)}`)
          .join(' and ') || 'more room on one of its storages',
    },
  };
  return planner.isNeverHomeless ? [room] : [reach, room];
}
