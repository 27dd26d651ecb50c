import type { FlavorInput, NodeInput, PoolInput, WorkloadSpecInput } from '@berth/sdk';
import { overheadOn, type Daemon } from './daemons.js';
import {
  futureAllocatable,
  futureLabels,
  futureTaints,
  topologyLabels,
  type FlavorLayout,
} from './future-node.js';
import { flavorKey, type Sample } from './nodes.js';
import { sizesOf, subtract, unitsOf, type Resources } from './resources.js';
import { isStartupTaint, type Startup } from './startup.js';

const DISK = 'ephemeral-storage';
/** Every node has a disk. Reading an unstated one as zero would strand each pod that asks for any. */
const UNSTATED_DISK_BYTES = 1e14;
/** Berth's model has no flavor of size zero. One that shows these is marked unavailable. */
const SMALLEST = { cpuCores: 0.001, memoryMiB: 1 };

const ESSENTIALS = { cpu: 'CPU', memory: 'memory', pods: 'pod slots' };

function whyUnusable(allocatable: Resources, left: Resources): string | undefined {
  const lacking = (resources: Resources) =>
    Object.entries(ESSENTIALS).find(([name]) => (resources.get(name) ?? 0n) <= 0n)?.[1];
  if (lacking(allocatable)) return `its nodes have no known ${lacking(allocatable)} to allocate`;
  return lacking(left) && `DaemonSets leave its nodes no ${lacking(left)}`;
}

export function correctPools(
  pools: readonly PoolInput[],
  samples: ReadonlyMap<string, readonly Sample[]>,
  daemons: readonly Daemon[],
  startup: Startup,
  nodes: readonly NodeInput[],
): PoolInput[] {
  const labelsIn = topologyLabels(nodes);
  const lasting = (taints: PoolInput['taints'] = []) =>
    taints.filter((taint) => !isStartupTaint(taint, startup));

  function correct(pool: PoolInput, layout: FlavorLayout): FlavorInput {
    const { presumedTaints: _, ...flavor } = layout;
    const key = flavorKey({ poolId: pool.id, flavorId: flavor.id, zone: flavor.zone });
    const live = samples.get(key) ?? [];
    const labels = { ...labelsIn(flavor.zone), ...futureLabels(pool, flavor, live) };
    const taints = lasting(futureTaints(pool, layout, live, startup));
    const allocatable = futureAllocatable(flavor, live);
    const overhead = overheadOn({ labels, taints: [...lasting(pool.taints), ...taints] }, daemons);
    const left = subtract(allocatable, overhead.requests);
    const { cpuCores, memoryMiB, extra } = sizesOf(left);
    const whole = sizesOf(allocatable);
    const unavailable = flavor.unavailable ?? whyUnusable(allocatable, left);
    const diskIsUnstated = live.length === 0 && !allocatable.has(DISK);
    return {
      ...flavor,
      ...(!flavor.machine &&
        whole.cpuCores > 0 &&
        whole.memoryMiB > 0 && {
          machine: { cpuCores: whole.cpuCores, memoryMiB: whole.memoryMiB },
        }),
      cpuCores: cpuCores || SMALLEST.cpuCores,
      memoryMiB: memoryMiB || SMALLEST.memoryMiB,
      extra: diskIsUnstated ? { ...extra, [DISK]: UNSTATED_DISK_BYTES } : extra,
      maxWorkloads: Math.min(unitsOf(left, 'pods'), Number.MAX_SAFE_INTEGER),
      ...(overhead.hostPorts.length > 0 && { reservedPorts: overhead.hostPorts }),
      labels,
      taints,
      ...(unavailable && { unavailable }),
    };
  }

  return pools.map((pool) => ({
    ...pool,
    taints: lasting(pool.taints),
    flavors: (pool.flavors ?? []).map((flavor) => correct(pool, flavor)),
  }));
}

export function undeclaredDiskWarnings(
  pools: readonly PoolInput[],
  pending: readonly WorkloadSpecInput[],
): string[] {
  const names = pools.flatMap(({ id: poolId, flavors = [] }) =>
    flavors
      .filter(({ extra }) => extra?.[DISK] === UNSTATED_DISK_BYTES)
      .map(({ id }) => `${poolId}/${id}`),
  );
  if (names.length === 0 || !pending.some(({ extra }) => extra?.[DISK])) return [];
  return [
    `Pending pods ask for ephemeral storage, which is taken to be enough on flavors that neither state it nor have a node: ${[...new Set(names)].join(', ')}`,
  ];
}
