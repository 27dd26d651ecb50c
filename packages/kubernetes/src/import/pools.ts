// The pools that saved nodes belong to, and the flavors that each could add.
import {
  capacityTypeIn,
  groupBy,
  instanceTypeIn,
  priorityOf,
  usableOf,
  visibleMemoryMiB,
  type SizedFlavor,
} from '@berth/connector-kit';
import type { Labels } from '@berth/sdk';
import type { NodeObject } from '../api/objects.js';
import { futureAllocatable, futureTaints, type FlavorLayout } from '../mapping/future-node.js';
import { HOSTNAME, NODE_NAME } from '../mapping/names.js';
import { sampleOf, type Membership, type Sample } from '../mapping/nodes.js';
import { sizesOf, unitsOf } from '../mapping/resources.js';
import type { Startup } from '../mapping/startup.js';
import type { PoolLayout } from '../state.js';
import { firstOf, INSTANCE_TYPE, KARPENTER_POOL, machineOf } from './membership.js';

export interface Member extends Membership {
  readonly node: NodeObject;
}

/** A node that shows what others of its pool would be like. */
interface Model extends Member {
  readonly sample: Sample;
}

const DISK = 'ephemeral-storage';
const ZONE_LABEL = /[/.]zone(-id)?$/;
/** These describe the hardware, so they say nothing about a node of another type. */
const HARDWARE_LABEL =
  /instance-|machine-family|sku-|accelerator|gpu|^(feature\.node\.kubernetes\.io|nvidia\.com)\//;

function sharedLabels(models: readonly Model[], isWanted: (key: string) => boolean): Labels {
  const shared = Object.entries(models[0]!.sample.labels).filter(
    ([key, value]) =>
      key !== NODE_NAME &&
      key !== HOSTNAME &&
      isWanted(key) &&
      models.every(({ sample }) => sample.labels[key] === value),
  );
  return Object.fromEntries(shared);
}

function taintsOf(models: readonly Model[], startup: Startup) {
  const unknown = { id: '', cpuCores: 0, memoryMiB: 0 };
  const samples = models.map(({ sample }) => sample);
  return futureTaints({ id: '' }, unknown, samples, startup);
}

/** A further node of a type that the pool has. */
function likeThese(models: readonly Model[], startup: Startup): FlavorLayout {
  const flavor = { id: models[0]!.flavorId, cpuCores: 0, memoryMiB: 0 };
  const allocatable = futureAllocatable(
    flavor,
    models.map(({ sample }) => sample),
  );
  return {
    ...flavor,
    ...sizesOf(allocatable),
    maxWorkloads: unitsOf(allocatable, 'pods'),
    labels: sharedLabels(models, (key) => !ZONE_LABEL.test(key)),
    taints: taintsOf(models, startup),
  };
}

/** A node of a type that the pool does not have. Where its nodes disagree, the least room counts. */
function estimated(entry: SizedFlavor, models: readonly Model[], startup: Startup): FlavorLayout {
  const others = models.map(({ node, sample }) => {
    const machine = machineOf(node);
    // On AWS a node's pods are limited by its network addresses, of which a smaller type has fewer.
    const share = node.spec?.providerID?.startsWith('aws:')
      ? Math.min(1, entry.cpuCores / machine.cpuCores, entry.memoryMiB / machine.memoryMiB)
      : 1;
    const pods = Math.floor(unitsOf(sample.allocatable, 'pods') * share);
    return { machine, usable: sizesOf(sample.allocatable), pods };
  });
  const usable = (size: 'cpuCores' | 'memoryMiB', amount: number) =>
    usableOf(
      amount,
      others.map((other) => ({ total: other.machine[size], usable: other.usable[size] })),
    );
  const typeLabels = INSTANCE_TYPE.map((key) => [key, instanceTypeIn(entry.id)] as const);
  const arch = entry.labels?.['kubernetes.io/arch'];
  return {
    id: entry.id,
    cpuCores: usable('cpuCores', entry.cpuCores),
    memoryMiB: Math.floor(usable('memoryMiB', visibleMemoryMiB(entry.memoryMiB))),
    machine: { cpuCores: entry.cpuCores, memoryMiB: entry.memoryMiB },
    maxWorkloads: entry.maxWorkloads ?? Math.min(...others.map(({ pods }) => pods)),
    extra: {
      [DISK]: Math.min(...others.map((other) => other.usable.extra[DISK] ?? 0)),
      ...entry.extra,
    },
    labels: {
      ...sharedLabels(models, (key) => !ZONE_LABEL.test(key) && !HARDWARE_LABEL.test(key)),
      ...Object.fromEntries(typeLabels),
      ...(arch && { 'beta.kubernetes.io/arch': arch }),
      ...entry.labels,
    },
    taints: taintsOf(models, startup),
  };
}

/** A price that names no pool is not meant for nodes with GPUs or with Windows. */
const isOrdinary = ({ sample }: Model) =>
  sample.labels['kubernetes.io/os'] !== 'windows' &&
  ![...sample.allocatable].some(([name, amount]) => amount > 0n && /gpu|neuron|tpu/.test(name));

function flavorsOf(members: readonly Member[], sized: readonly SizedFlavor[], startup: Startup) {
  const models = members
    .map((member): Model => ({ ...member, sample: sampleOf(member.node) }))
    .filter(({ sample }) => sample.allocatable.get('cpu') && sample.allocatable.get('memory'));
  const own = [...groupBy(models, ({ flavorId }) => flavorId).values()].map((same) =>
    likeThese(same, startup),
  );
  const offered = sized.flatMap((entry) => {
    // Spot nodes are offered only to a pool that has some, and likewise for on-demand ones.
    const alike = models.filter(
      (model) =>
        capacityTypeIn(model.flavorId) === capacityTypeIn(entry.id) &&
        (entry.poolId === undefined ? isOrdinary(model) : entry.poolId === model.poolId),
    );
    return alike.length > 0 ? { ...estimated(entry, alike, startup), zone: entry.zone } : [];
  });

  const flavors = new Map<string, FlavorLayout>();
  const add = (flavor: FlavorLayout) => {
    const key = `${flavor.id}\n${flavor.zone ?? ''}`;
    if (!flavors.has(key)) flavors.set(key, { ...flavor, priority: priorityOf(flavor.id) });
  };
  for (const [zone, inZone] of groupBy(models, (model) => model.zone)) {
    const zoneLabels = sharedLabels(inZone, (key) => ZONE_LABEL.test(key));
    for (const flavor of [...own, ...offered])
      if ((flavor.zone ?? zone) === zone)
        add({ ...flavor, zone, labels: { ...flavor.labels, ...zoneLabels } });
  }
  // A node that has not reported its size yet still needs a flavor to be priced by.
  for (const { flavorId: id, zone } of members) add({ id, zone, cpuCores: 0, memoryMiB: 0 });
  return [...flavors.values()];
}

/** A file does not have a pool's limits. Karpenter's pools have no minimum, and any other keeps a node. */
export function poolsOf(
  members: readonly Member[],
  sized: readonly SizedFlavor[],
  startup: Startup,
): PoolLayout['pools'] {
  return [...groupBy(members, ({ poolId }) => poolId)].map(([id, own]) => ({
    id,
    minNodes: own.every(({ node }) => firstOf(node.metadata.labels, KARPENTER_POOL)) ? 0 : 1,
    flavors: flavorsOf(own, sized, startup),
  }));
}
