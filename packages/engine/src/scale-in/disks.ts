// How a scale-in's packing takes an existing workload's disks into account.
import type { Workload } from '@berth/sdk';
import type { Check } from '../fit/check.js';
import { exclusionChecks } from '../fit/exclusions.js';
import { memoryLimit } from '../fit/limits.js';
import { memoryHeldBy } from '../migrate/migrant.js';
import { binOf, type Bin } from '../homes/bin.js';
import { guestAt, type Guest } from '../homes/guest.js';
import type { Context } from '../context.js';
import { disksByStorage, localDisksOf } from '../state/disks.js';
import { rule } from './rule.js';

/** Room on a local storage is packed like any other resource of its node. */
const resourceOf = (storageId: string) => `GiB on ${storageId}`;
/** Whatever its allocation, a workload has to fit in the memory that is really free. */
const REAL_MEMORY = 'MiB of unused memory';

export function binsWithDisks(context: Context, nodes: readonly number[]): Bin[] {
  const { index, load, snapshot } = context.state;
  const memory = memoryLimit(context, 0);
  return nodes.map((node) => {
    const bin = binOf(context, node);
    bin.free.extra = new Map([...bin.free.extra, [REAL_MEMORY, memory.free(node)]]);
    if (!context.policy.migration.localDisks) return bin;
    const room = [...index.usableStorages.vm[node]!, ...index.usableStorages.container[node]!]
      .filter((storage) => !snapshot.storages[storage]!.shared)
      .map((storage) => {
        const freeGiB = index.storageTotalGiB[storage]! - load.storageUsedGiB.values[storage]!;
        return [resourceOf(snapshot.storages[storage]!.id), freeGiB] as const;
      });
    bin.free.extra = new Map([...bin.free.extra, ...room]);
    return bin;
  });
}

function reachCheck({ state: { index, snapshot } }: Context, workload: Workload): Check {
  const storageIds = disksByStorage(index, workload).map(
    ({ storage }) => snapshot.storages[storage]!.id,
  );
  return rule('STORAGE_UNREACHABLE', (node) => {
    const missing = storageIds.find(
      (id) => !snapshot.storages[index.storageOn(node, id) ?? -1]?.accepts.includes(workload.kind),
    );
    return missing !== undefined && `reaches no storage "${missing}" for ${workload.id}`;
  });
}

/** A workload with all that it asks of another node, the backend's exclusions and its disks included. */
export function guestWithDisks(context: Context, position: number): Guest {
  const { index, snapshot } = context.state;
  const workload = context.state.workloadAt(position);
  const guest = guestAt(context.state, position);
  const checks = [
    ...exclusionChecks(index, workload),
    ...(workload.disks.length > 0 ? [reachCheck(context, workload)] : []),
  ];
  const copied = localDisksOf(index, workload).map(
    ({ storage, sizeGiB }) => [resourceOf(snapshot.storages[storage]!.id), sizeGiB] as const,
  );
  return {
    ...guest,
    extra: { ...guest.extra, ...Object.fromEntries(copied), [REAL_MEMORY]: memoryHeldBy(workload) },
    checks,
  };
}
