import type { WorkloadSpec } from '@berth/sdk';
import { increase, minBy, sumBy } from '../collections/collections.js';
import { totalGiBOf } from '../state/disks.js';
import { formatGiB } from '../text/format.js';
import type { Context } from '../state/context.js';
import { NO_CHECKS, SLACK, type Check, type Constraint } from './check.js';
import type { Demand } from './demand.js';
import { DiskPlanner } from './disk-planner.js';
import { templateOf } from './template.js';

export const INSUFFICIENT_STORAGE = 'INSUFFICIENT_STORAGE';

/** The storage that falls shortest when each disk goes where the most room is left. */
function tightestStorage(planner: DiskPlanner, workload: WorkloadSpec, node: number) {
  const needs = new Map<number, number>();
  const left = (storage: number) => planner.freeGiB(storage) - (needs.get(storage) ?? 0);
  const choices = planner.largestFirst
    .map((disk) => ({ disk, options: planner.options(disk, node) }))
    .sort((a, b) => a.options.length - b.options.length);
  for (const { disk, options } of choices) {
    const roomiest = minBy(options, (storage) => -left(storage))!;
    increase(needs, roomiest, workload.disks[disk]!.sizeGiB);
  }
  const storage = minBy(needs.keys(), left)!;
  const missing = [...needs.keys()]
    .map((at) => ({ at, gib: -left(at) }))
    .filter(({ gib }) => gib > 0);
  return { storage, need: needs.get(storage)!, missing };
}

function storageChecks({ state }: Context, workload: WorkloadSpec, planner: DiskPlanner): Check[] {
  if (planner.largestFirst.length === 0) return [];
  const idOf = (storage: number) => state.snapshot.storages[storage]!.id;
  const totalGiB = totalGiBOf(workload.disks);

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
    passesEverywhere: () => planner.fitsEverywhere(),
    problem(node) {
      const { storage, need } = tightestStorage(planner, workload, node);
      const free = formatGiB(planner.freeGiB(storage), 'down');
      const room = planner.isOvercommitted(storage) ? 'left under the ceiling of' : 'free on';
      return `has ${free} ${room} ${idOf(storage)}, and the workload needs ${formatGiB(need, 'up')}`;
    },
    shortfall(node) {
      const { missing } = tightestStorage(planner, workload, node);
      const more = () =>
        missing.map(({ at, gib }) => `${formatGiB(gib, 'up')} more on ${idOf(at)}`);
      return {
        share: sumBy(missing, ({ gib }) => gib) / Math.max(totalGiB, SLACK),
        remedy: () => more().join(' and ') || 'more room on one of its storages',
      };
    },
  };
  return planner.isNeverHomeless ? [room] : [reach, room];
}

/** Chooses the storages for a demand of one workload. */
export function diskPlannerOf(context: Context, demand: Demand): DiskPlanner {
  return new DiskPlanner(context, demand.members[0]!.spec, templateOf(context, demand));
}

/** A storage may take one kind of workload only, so each kind is checked with all that shares its storages. */
export const storage: Constraint = (context, demand) => {
  if (demand.members.every(({ spec }) => spec.disks.length === 0)) return NO_CHECKS;
  const specs = demand.members.map(({ spec }) => spec);
  if (specs.length === 1) return storageChecks(context, specs[0]!, diskPlannerOf(context, demand));
  return [...new Set(specs.map(({ kind }) => kind))].flatMap((kind) => {
    const ofKind = specs.filter((spec) => spec.kind === kind);
    const used = new Set(ofKind.flatMap(({ disks }) => disks.map((disk) => disk.storage)));
    const disks = specs.flatMap((spec) => spec.disks).filter((disk) => used.has(disk.storage));
    const workload = { ...ofKind[0]!, disks };
    return storageChecks(context, workload, new DiskPlanner(context, workload));
  });
};
