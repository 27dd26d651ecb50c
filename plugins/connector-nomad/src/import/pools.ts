// The `pools` option that someone would write for the saved nodes and a price list.
import {
  capacityTypeIn,
  flavorIdOf,
  groupBy,
  instanceTypeIn,
  ON_DEMAND,
  priorityOf,
  typeOfSize,
  visibleMemoryMiB,
  type SizedFlavor,
} from '@berth/connector-kit';
import type { Labels } from '@berth/sdk';
import { hostNetworksOf, hostVolumesOf, isUp, type KnownNode } from '../api/nodes.js';
import { NO_CLASS, type PoolOptions } from '../api/pool-options.js';
import { labelsOf } from '../mapping/nodes.js';
import { asLine } from '../mapping/text.js';

type FlavorOptions = PoolOptions['flavors'][number];

const INSTANCE_TYPE = [
  'platform.aws.instance-type',
  'platform.gce.machine-type',
  'platform.azure.vm-size',
];
const SPOT: Labels = {
  'platform.aws.instance-life-cycle': 'spot',
  'platform.gce.scheduling.preemptible': 'true',
};
/** The meta key by which each saved node is recognised as being of its flavor. */
const FLAVOR = 'berth_flavor';
const OF_ZONE = /zone$/;
const OF_HARDWARE = /^(cpu\.(?!arch$)|memory\.|numa\.)/;

const mhzOf = (node: KnownNode) => node.NodeResources?.Cpu?.CpuShares ?? 0;
const memoryOf = (node: KnownNode) => node.NodeResources?.Memory?.MemoryMB ?? 0;
const coresOf = (node: KnownNode) => Number(node.detail?.Attributes['cpu.numcores']) || 1;
const flavorIn = (node: KnownNode) => node.detail!.Meta[FLAVOR]!;

/** Gives a node the name of its flavor, which its cloud tells or else its size. */
export function withFlavor(node: KnownNode): KnownNode {
  if (!node.detail) return node;
  const { Attributes, Meta } = node.detail;
  const stated = INSTANCE_TYPE.map((key) => Attributes[key]).find(Boolean);
  const isSpot = Object.entries(SPOT).some(([key, on]) => Attributes[key]?.toLowerCase() === on);
  const type = stated ?? typeOfSize(coresOf(node), memoryOf(node));
  const id = asLine(flavorIdOf(type, isSpot ? 'spot' : ON_DEMAND));
  return { ...node, detail: { ...node.detail, Meta: { ...Meta, [FLAVOR]: id } } };
}

function shared(
  models: readonly KnownNode[],
  part: 'Attributes' | 'Meta',
  isWanted: (key: string) => boolean,
): Labels {
  const entries = Object.entries(models[0]!.detail![part]).filter(
    ([key, value]) =>
      !key.startsWith('unique.') &&
      isWanted(key) &&
      models.every(({ detail }) => detail![part][key] === value),
  );
  return Object.fromEntries(entries);
}

/** What all of these nodes have, with the least room that any of them has. */
function likeThese(id: string, models: readonly KnownNode[], isWanted = (_key: string) => true) {
  const least = (of: (node: KnownNode) => number) => Math.min(...models.map(of));
  const most = (of: (node: KnownNode) => number | null | undefined) =>
    Math.max(...models.map((node) => of(node) ?? 0));
  const onAll = (of: (node: KnownNode) => string[]) =>
    of(models[0]!).filter((name) => models.every((node) => of(node).includes(name)));
  const ports = models.flatMap((node) => node.ReservedResources?.Networks?.ReservedHostPorts || []);
  const maxAllocs = least(({ detail }) => detail!.NodeMaxAllocs || Infinity);
  return {
    id,
    priority: priorityOf(id),
    cpuMhz: least(mhzOf),
    memoryMiB: least(memoryOf),
    diskMiB: least((node) => node.NodeResources?.Disk?.DiskMB ?? 0) || undefined,
    maxAllocs: Number.isFinite(maxAllocs) ? maxAllocs : undefined,
    reserved: {
      cpuMhz: most((node) => node.ReservedResources?.Cpu?.CpuShares),
      memoryMiB: most((node) => node.ReservedResources?.Memory?.MemoryMB),
      diskMiB: most((node) => node.ReservedResources?.Disk?.DiskMB),
      ports: [...new Set(ports)].join() || undefined,
    },
    attributes: shared(models, 'Attributes', (key) => !OF_ZONE.test(key) && isWanted(key)),
    meta: { ...shared(models, 'Meta', () => true), [FLAVOR]: id },
    drivers: onAll(({ Drivers }) => Object.keys(Drivers).filter((name) => Drivers[name]?.Healthy)),
    hostVolumes: onAll((node) =>
      hostVolumesOf(node).flatMap(([name, { ID, ReadOnly }]) => (ReadOnly && !ID ? name : [])),
    ).map((name) => ({ name, readOnly: true })),
    networkModes: onAll((node) => node.NodeResources!.Networks.flatMap(({ Mode }) => Mode ?? [])),
    hostNetworks: onAll((node) => hostNetworksOf(node).flatMap(({ Alias }) => Alias ?? [])),
  } satisfies FlavorOptions;
}

/** A type that the pool does not have is taken to run at the lowest clock rate that the pool has. */
function estimated(entry: SizedFlavor, models: readonly KnownNode[]): FlavorOptions {
  const like = likeThese(entry.id, models, (key) => !OF_HARDWARE.test(key));
  const typeKeys = INSTANCE_TYPE.filter((key) => key in models[0]!.detail!.Attributes);
  const mhzPerCore = Math.min(...models.map((node) => mhzOf(node) / coresOf(node)));
  return {
    ...like,
    zone: entry.zone,
    cpuMhz: Math.floor(entry.cpuCores * mhzPerCore),
    memoryMiB: Math.floor(visibleMemoryMiB(entry.memoryMiB)),
    maxAllocs: entry.maxWorkloads ?? like.maxAllocs,
    attributes: {
      ...like.attributes,
      ...Object.fromEntries(typeKeys.map((key) => [key, instanceTypeIn(entry.id)])),
      ...entry.labels,
    },
  };
}

function flavorsOf(poolId: string, nodes: readonly KnownNode[], sized: readonly SizedFlavor[]) {
  const models = nodes.filter((node) => isUp(node) && node.detail && mhzOf(node) && memoryOf(node));
  const own = [...groupBy(models, flavorIn)].map(([id, same]): FlavorOptions =>
    likeThese(id, same),
  );
  const offered = sized.flatMap((entry) => {
    const alike = models.filter(
      (node) => capacityTypeIn(flavorIn(node)) === capacityTypeIn(entry.id),
    );
    return alike.length > 0 && (entry.poolId ?? poolId) === poolId ? estimated(entry, alike) : [];
  });
  const usable = [...own, ...offered].filter(
    ({ cpuMhz, memoryMiB, reserved }) =>
      cpuMhz > (reserved?.cpuMhz ?? 0) && memoryMiB > (reserved?.memoryMiB ?? 0),
  );
  return [...groupBy(models, (node) => labelsOf(node).datacenter)].flatMap(([zone, inZone]) => {
    const ofZone = shared(inZone, 'Attributes', (key) => OF_ZONE.test(key));
    const here = usable.filter((flavor) => (flavor.zone ?? zone) === zone);
    return [...groupBy(here, ({ id }) => id).values()].map(([flavor]) => ({
      ...flavor!,
      zone,
      attributes: { ...flavor!.attributes, ...ofZone },
    }));
  });
}

/** A pool is a class within a node pool, and is named by whichever of the two is set. */
export function poolsOf(nodes: readonly KnownNode[], sized: readonly SizedFlavor[]): PoolOptions[] {
  const byKeys = groupBy(nodes, (node) => `${node.NodePool}\n${node.NodeClass}`);
  return [...byKeys.values()].map((members) => {
    const { node_pool, node_class } = labelsOf(members[0]!);
    const id =
      node_class === NO_CLASS
        ? node_pool
        : asLine(node_pool === 'default' ? node_class : `${node_pool}/${node_class}`);
    const flavors = flavorsOf(id, members, sized);
    return { id, node_pool, node_class, attributes: {}, meta: {}, flavors };
  });
}
