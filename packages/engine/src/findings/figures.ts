// How full the cluster is as a whole. A forecast follows these sums from day to day.
import { groupBy, sumBy } from '../collections/collections.js';
import { goesByRequests, limitOn, WORDING } from '../constraints/resources.js';
import type { Limit } from '../constraints/limits.js';
import { restartLimits } from '../packing/recovery.js';
import type { Context } from '../state/context.js';
import { hasFigures } from '../state/snapshot-index.js';

/** A cluster with a storage id for each node would otherwise store thousands of figures a day. */
const MAX_STORAGES = 50;

/** How much of something is taken, and how much could be. */
export interface Figure {
  /** Names the same sum from one day to the next. */
  readonly key: string;
  readonly resource: 'CPU' | 'MEMORY' | 'STORAGE' | 'FAILOVER';
  readonly storageId: string | null;
  /** What `taken` counts, such as "in use". */
  readonly counts: string;
  readonly unit: 'cores' | 'GiB';
  readonly taken: number;
  readonly capacity: number;
}

function nodeFigures(context: Context): Figure[] {
  const { state, policy } = context;
  const { index, load } = state;
  // A cordon is taken to be temporary.
  const nodes = state.snapshot.nodes.flatMap((one, node) =>
    one.status !== 'offline' && hasFigures(one) && !state.isLeaving(node) ? node : [],
  );
  const hard = restartLimits(context);
  const cpuUse = limitOn(context, 'cpu', 'usedCpuCores', WORDING.cpu);
  const countsOf = ({ taken }: Limit) => {
    if (taken === load.usedCpuCores.values || taken === load.usedMemoryMiB.values) return 'in use';
    const isLive =
      taken === load.promisedCpuCores.values || taken === load.promisedMemoryMiB.values;
    return isLive ? 'promised' : 'allocated';
  };

  return (goesByRequests(context, 'cpu') ? hard : [...hard, cpuUse]).flatMap((limit) => {
    const { total, reserve, ratio, taken } = limit;
    if (total !== index.cpuCores && total !== index.memoryMiB) return [];
    const [resource, unit, scale] =
      total === index.cpuCores
        ? (['CPU', 'cores', 1] as const)
        : (['MEMORY', 'GiB', 1024] as const);
    const sizes = nodes
      .map((node) => ((total[node]! - reserve) * ratio) / scale)
      .sort((a, b) => b - a);
    const counts = countsOf(limit);
    const figure: Figure = {
      key: `${resource} ${counts}`,
      resource,
      storageId: null,
      counts,
      unit,
      taken: sumBy(nodes, (node) => taken[node]!) / scale,
      capacity: sumBy(sizes, (size) => size),
    };
    if (limit === cpuUse) return [figure];
    const capacity = sumBy(sizes.slice(Math.max(1, policy.spareNodes)), (size) => size);
    return [figure, { ...figure, resource: 'FAILOVER' as const, capacity }];
  });
}

/** Local storages of one id count as one. */
function storageFigures({ state }: Context): Figure[] {
  const known = state.snapshot.storages.filter(
    ({ totalGiB, usedGiB }) => totalGiB && usedGiB !== null,
  );
  return [...groupBy(known, ({ id }) => id)]
    .map(([storageId, storages]): Figure => ({
      key: `STORAGE ${storageId}`,
      resource: 'STORAGE',
      storageId,
      counts: 'in use',
      unit: 'GiB',
      taken: sumBy(storages, ({ usedGiB }) => usedGiB!),
      capacity: sumBy(storages, ({ totalGiB }) => totalGiB!),
    }))
    .sort((a, b) => b.taken / b.capacity - a.taken / a.capacity)
    .slice(0, MAX_STORAGES);
}

/** There is one for each limit that binds, so a resource can have several. */
export function capacityFigures(context: Context): Figure[] {
  return [...nodeFigures(context), ...storageFigures(context)];
}
