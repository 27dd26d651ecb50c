// Whether a disk may leave its storage, and which storages may take it. The planner, the verifier and why-not all go by this.
import { labelOf, unmetLabel, type Storage, type WorkloadDisk } from '@berth/sdk';
import type { Policy } from '../policy/policy.js';
import type { Context } from '../state/context.js';
import { isReplicated, lockOnDisks, selectorOf } from '../state/disks.js';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import { formatGiB, formatPercent } from '../text/format.js';
import { rule, SLACK, type Check, type Violation } from './check.js';
import { DiskPlanner } from './disk-planner.js';
import { INSUFFICIENT_STORAGE } from './storage.js';

export const STORAGE_LIMIT = 'STORAGE_LIMIT';
const TIER = 'tier';

/** A disk, with the positions of its workload and its storage. */
export interface StoredDisk {
  readonly position: number;
  readonly diskId: string;
  readonly disk: WorkloadDisk;
  readonly source: number;
}

/** A local storage's id may repeat, so a sentence names its node too. */
export function storageName(index: SnapshotIndex, storage: number): string {
  const { id, shared, nodeIds } = index.snapshot.storages[storage]!;
  return shared || nodeIds.length === 0 ? id : `${id} on ${index.nodeNameOf(nodeIds[0]!)}`;
}

/** Why a disk cannot move at all. The problem completes a sentence that starts with its workload. */
export function diskObstacle(
  { state }: Context,
  { position, diskId, disk, source }: StoredDisk,
): Violation | undefined {
  const workload = state.snapshot.workloads[position]!;
  const lock = lockOnDisks(workload);
  if (workload.pinned) return { code: 'PINNED', problem: 'is pinned' };
  if (workload.system) return { code: 'SYSTEM', problem: 'belongs to its node' };
  if (lock !== undefined) return { code: 'LOCKED', problem: `is locked (${lock})` };
  if (state.snapshot.nodes[state.index.nodeOf[position]!]!.status === 'offline')
    return { code: 'NODE_OFFLINE', problem: 'is on a node that is offline' };
  if (!state.index.storagesOf(state.index.nodeOf[position]!).includes(source))
    return {
      code: 'STORAGE_UNREACHABLE',
      problem: `is on a node that does not reach ${storageName(state.index, source)}`,
    };
  if (workload.kind === 'container' && workload.state !== 'stopped')
    return {
      code: 'RUNNING_CONTAINER',
      problem: 'is a running container, whose disks move only while it is stopped',
    };
  if (disk.lock !== undefined)
    return { code: 'DISK_LOCKED', problem: `cannot move ${diskId} (${disk.lock})` };
  // A move deletes the original, from under any other workload that uses it.
  const other = state.index
    .workloadsWithVolume(source, disk.volumeId ?? '')
    .find((user) => user !== position);
  if (other !== undefined)
    return {
      code: 'DISK_SHARED',
      problem: `cannot move ${diskId} (${state.index.workloadName(other)} has its volume attached too)`,
    };
  if (isReplicated(workload) && !state.snapshot.storages[source]!.shared)
    return {
      code: 'REPLICATED',
      problem: 'has replicas of its local disks, which a move would break',
    };
  // Its reservation would hold room on the old storage again.
  if (state.isReserved(position))
    return { code: 'WARMING_UP', problem: 'is still under its reservation' };
  return undefined;
}

/** Berth knows which of two tiers is the faster only if the policy lists both. */
function labelProblem(
  { balanceStorage: { tiers, ignoreLabels } }: Policy,
  from: Storage,
  to: Storage,
): string | undefined {
  const counted = Object.entries(from.labels).filter(
    ([key]) => key !== TIER && !ignoreLabels.includes(key),
  );
  const unmet = unmetLabel(counted, to.labels);
  if (unmet) return `lacks the label ${unmet.join('=')}, which ${from.id} has`;
  const [before, after] = [labelOf(from.labels, TIER), labelOf(to.labels, TIER)];
  if (before === after || ignoreLabels.includes(TIER)) return undefined;
  const [rankBefore, rankAfter] = [tiers.indexOf(before ?? ''), tiers.indexOf(after ?? '')];
  if (rankAfter >= 0 && rankAfter < rankBefore) return undefined;
  const describe = (tier?: string) => (tier === undefined ? 'no tier' : `the tier ${tier}`);
  return `has ${describe(after)}, and ${from.id} has ${describe(before)}`;
}

/** The rules that hold whatever the room. The checks are of storages, by their positions in the snapshot. */
export function diskTargetChecks(
  { state, policy }: Context,
  { position, disk, source }: StoredDisk,
  isNamed: boolean,
): Check[] {
  const {
    index,
    snapshot: { storages, workloads },
  } = state;
  const [workload, node, from] = [workloads[position]!, index.nodeOf[position]!, storages[source]!];
  const wanted = Object.entries(selectorOf(index, workload, disk, state.topUpOf(position)));
  const checks = [
    rule(
      'STORAGE_UNREACHABLE',
      (to) =>
        index.storageOn(node, storages[to]!.id) !== to &&
        `is not reached from ${index.nodeName(node)}`,
    ),
    rule(
      'STORAGE_CONTENT',
      (to) =>
        !storages[to]!.accepts.includes(workload.kind) &&
        `takes no ${workload.kind === 'vm' ? 'VM' : 'container'} disks`,
    ),
    rule(
      'UNKNOWN_FIGURES',
      (to) =>
        (!storages[to]!.totalGiB || storages[to]!.usedGiB === null) &&
        'does not report its size and use',
    ),
    rule('STORAGE_SELECTOR', (to) => {
      const unmet = unmetLabel(wanted, storages[to]!.labels);
      return unmet && `lacks the label ${unmet.join('=')}, which the disk asks for`;
    }),
    rule(
      'REPLICATED',
      (to) =>
        isReplicated(workload) &&
        !storages[to]!.shared &&
        'is local, and the replicas would lack the disk',
    ),
  ];
  if (isNamed) return checks;
  const unlessNamed = (problem: string | false | undefined) =>
    problem && `${problem}; name it as a target to allow that`;
  return [
    ...checks,
    rule('STORAGE_LABELS', (to) => unlessNamed(labelProblem(policy, from, storages[to]!))),
    rule('LOCAL_STORAGE', (to) =>
      unlessNamed(
        from.shared &&
          !storages[to]!.shared &&
          'is local, which would tie the workload to its node',
      ),
    ),
  ];
}

/** What a storage can take, by the rule for any new disk and under a limit. It follows the state. */
export function roomOf(context: Context, limitOf: (storage: number) => number) {
  const { index, load } = context.state;
  const planner = new DiskPlanner(context, { kind: 'vm', disks: [] });
  const underLimit = (storage: number) =>
    limitOf(storage) * index.storageTotalGiB[storage]! - load.storageUsedGiB.values[storage]!;
  const shortOf = (freeGiB: number, sizeGiB: number, what: string) =>
    sizeGiB > freeGiB + SLACK &&
    `has ${formatGiB(freeGiB, 'down')} ${what}, and the disk needs ${formatGiB(sizeGiB, 'up')}`;
  return {
    freeGiB: (storage: number) => Math.min(planner.freeGiB(storage), underLimit(storage)),
    checks: (sizeGiB: number): Check[] => [
      rule(INSUFFICIENT_STORAGE, (to) =>
        shortOf(
          planner.freeGiB(to),
          sizeGiB,
          planner.isOvercommitted(to) ? 'left under its ceiling' : 'free',
        ),
      ),
      rule(STORAGE_LIMIT, (to) =>
        shortOf(
          underLimit(to),
          sizeGiB,
          `left under its limit of ${formatPercent(limitOf(to), 'down')}`,
        ),
      ),
    ],
  };
}
