// The storages that disks have to leave, and what each of their disks would free.
import { badInput, BerthError, diskIdOf } from '@berth/sdk';
import { requireNode } from '../../actions/nodes.js';
import { append, increase, sumBy } from '../../collections/collections.js';
import { SLACK } from '../../constraints/check.js';
import { storageName, type StoredDisk } from '../../constraints/disk-moves.js';
import { hasEnded } from '../../ledger/action.js';
import { storageLimitOf } from '../../policy/storage-limits.js';
import type { Context } from '../../state/context.js';
import { lockOnDisks } from '../../state/disks.js';
import { formatLoad, listed } from '../../text/format.js';
import type { BalanceStorageInput } from './request.js';

export interface ListedDisk extends StoredDisk {
  /** What it takes from its storage, which on a thin one may be less than its size. */
  readonly usedGiB: number;
  readonly isEstimate: boolean;
  /** A move that Berth has queued takes it away already. */
  readonly isLeaving: boolean;
}

export interface Source {
  readonly storage: number;
  /** Without those that are leaving already. */
  readonly disks: readonly ListedDisk[];
  /** What it has above its limit once those have left. */
  readonly excessGiB: number;
}

function listDisks({ state: { index, snapshot, ledger } }: Context): Map<number, ListedDisk[]> {
  const leaving = new Set(
    [...ledger.moves.values()]
      .filter(({ disk, status }) => disk && (status === 'SUCCEEDED' || !hasEnded(status)))
      .map(({ workloadId, disk }) => [workloadId, disk!.diskId, disk!.fromStorageId].join('\n')),
  );
  const stored = new Map<number, StoredDisk[]>();
  snapshot.workloads.forEach(({ disks, state }, position) => {
    if (state === 'finished') return;
    disks.forEach((disk, at) => {
      const source = index.storageOfDisk(position, disk);
      if (source !== undefined)
        append(stored, source, { position, diskId: diskIdOf(disk, at), disk, source });
    });
  });

  return new Map(
    [...stored].map(([storage, disks]) => {
      const { id, usedGiB, allocatedGiB = 0 } = snapshot.storages[storage]!;
      // Disks that do not say what they take are taken to be equally full.
      const known = disks.filter(({ disk }) => disk.usedGiB !== undefined);
      const promisedGiB =
        Math.max(
          allocatedGiB,
          sumBy(disks, ({ disk }) => disk.sizeGiB),
        ) - sumBy(known, ({ disk }) => disk.sizeGiB);
      const restGiB = Math.max(
        0,
        (usedGiB ?? Infinity) - sumBy(known, ({ disk }) => disk.usedGiB!),
      );
      const share = restGiB < promisedGiB - SLACK ? restGiB / promisedGiB : 1;
      const withUse = disks.map((one) => ({
        ...one,
        usedGiB: Math.min(one.disk.sizeGiB, one.disk.usedGiB ?? one.disk.sizeGiB * share),
        isEstimate: one.disk.usedGiB === undefined && share < 1,
        isLeaving: leaving.has([snapshot.workloads[one.position]!.id, one.diskId, id].join('\n')),
      }));
      return [storage, withUse];
    }),
  );
}

function requireStorages(
  { state: { snapshot } }: Context,
  storageId: string,
  field: string,
): number[] {
  const found = [...snapshot.storages.keys()].filter(
    (at) => snapshot.storages[at]!.id === storageId,
  );
  if (found.length > 0) return found;
  const known = [...new Set(snapshot.storages.map(({ id }) => id))];
  const fix = known.length > 0 ? `use one of ${listed(known)}` : 'it lists none';
  throw new BerthError(
    'NOT_FOUND',
    `${field}: the cluster has no storage "${storageId}"; ${fix}`,
    field,
  );
}

function checkTargets(
  context: Context,
  { toStorageIds = [], emptyStorageId }: Partial<BalanceStorageInput>,
): void {
  const { storages } = context.state.snapshot;
  toStorageIds.forEach((id, at) => {
    const field = `toStorageIds[${at}]`;
    if (
      requireStorages(context, id, field).every(
        (storage) => storages[storage]!.accepts.length === 0,
      )
    )
      throw badInput(field, `the storage "${id}" takes no disks of any kind; choose another`);
    if (id === emptyStorageId)
      throw badInput(field, `"${id}" is the storage to empty; choose another`);
  });
}

function storagesToEmpty(
  context: Context,
  storageId: string,
  nodeId: string | undefined,
): number[] {
  const { index, snapshot } = context.state;
  const all = requireStorages(context, storageId, 'emptyStorageId');
  if (nodeId === undefined) return all;
  const node = requireNode(context, nodeId);
  const own = index.storageOn(node, storageId);
  if (own === undefined)
    throw badInput('nodeId', `${index.nodeName(node)} has no storage "${storageId}"`);
  if (snapshot.storages[own]!.shared)
    throw badInput(
      'nodeId',
      `"${storageId}" is shared, so it is emptied for all its nodes; leave the node out`,
    );
  return [own];
}

/** It goes by each storage's measured use, since held room is not there to be moved. */
export function sourcesOf(context: Context, input: Partial<BalanceStorageInput>) {
  const {
    index,
    snapshot: { storages },
  } = context.state;
  const { emptyStorageId, nodeId, limit } = input;
  const limitOf = (storage: number) =>
    limit ?? storageLimitOf(context.policy, storages[storage]!.id);
  checkTargets(context, input);
  const disks = listDisks(context);
  const leavingGiB = new Map<number, number>();
  for (const { source, usedGiB, isLeaving } of [...disks.values()].flat())
    if (isLeaving) increase(leavingGiB, source, usedGiB);
  const sourceAt = (storage: number): Source => ({
    storage,
    disks: (disks.get(storage) ?? []).filter(({ isLeaving }) => !isLeaving),
    excessGiB:
      index.storageUsedGiB[storage]! -
      (leavingGiB.get(storage) ?? 0) -
      limitOf(storage) * index.storageTotalGiB[storage]!,
  });
  /** The storages whose figures are known, and that hold disks or could. */
  const counted = [...storages.keys()].filter(
    (at) =>
      storages[at]!.totalGiB &&
      storages[at]!.usedGiB !== null &&
      (storages[at]!.accepts.length > 0 || disks.has(at)),
  );
  const shareOf = (storage: number) =>
    index.storageUsedGiB[storage]! / index.storageTotalGiB[storage]!;
  const sources =
    emptyStorageId === undefined
      ? counted
          .map(sourceAt)
          .filter(({ excessGiB }) => excessGiB > SLACK)
          .sort((a, b) => shareOf(b.storage) - shareOf(a.storage))
      : storagesToEmpty(context, emptyStorageId, nodeId).map(sourceAt);
  return { sources, counted, limitOf, shareOf, leavingGiB };
}

/** The workloads that could have a disk on one of the sources, though the snapshot does not say where their disks are. */
export function withUnknownDisks({ state }: Context, sources: readonly Source[]): number[] {
  const { index, snapshot } = state;
  const emptied = new Set(sources.map(({ storage }) => storage));
  const isShared = sources.some(({ storage }) => snapshot.storages[storage]!.shared);
  return snapshot.workloads.flatMap((workload, position) => {
    const node = index.nodeOf[position]!;
    const isOffline = snapshot.nodes[node]!.status === 'offline';
    // A backend cannot read the disks of a workload whose node is down, and locks one that it has not read.
    const isUnknown =
      workload.disks.length === 0
        ? isOffline || lockOnDisks(workload) !== undefined
        : workload.disks.some(({ storage }) => storage === undefined);
    const reaches = () => isShared || index.storagesOf(node).some((one) => emptied.has(one));
    return isUnknown && workload.state !== 'finished' && reaches() ? position : [];
  });
}

/** The storages that are above their limits, fullest first, such as "ceph at 90%".  */
export function overfullStorages(context: Context): string[] {
  const { sources, shareOf } = sourcesOf(context, {});
  return sources.map(
    ({ storage }) =>
      `${storageName(context.state.index, storage)} at ${formatLoad(shareOf(storage))}`,
  );
}
