import type { TestCluster, TestGuest, TestNode, TestStorage } from './cluster.js';
import { hastateOf, statusOf } from './guests.js';
import { isAtLeast, versionOf } from './hosts.js';

const MIB = 2 ** 20;
const GIB = 2 ** 30;
const UPTIME_AT_START_SECONDS = 1_800_000;

/** One entry of `GET /cluster/resources`. */
export type Row = Readonly<Record<string, unknown>>;

export interface Context {
  readonly cluster: TestCluster;
  readonly version: 8 | 9;
  /** When the server started, in ms since 1970. */
  readonly startedAt: number;
}

export function secondsSinceStart({ startedAt }: Context, now = Date.now()): number {
  return Math.floor((now - startedAt) / 1000);
}

function uptimeOf(node: TestNode, context: Context): number {
  if (node.bootedAt !== undefined)
    return secondsSinceStart({ ...context, startedAt: node.bootedAt }, node.stalledAt);
  return UPTIME_AT_START_SECONDS + secondsSinceStart(context, node.stalledAt);
}

function hasSample(node?: TestNode): node is TestNode {
  return node !== undefined && node.status !== 'unknown' && !node.sampleExpired;
}

function useOf(guest: TestGuest): { cores: number; memoryMiB: number } {
  if (['stopped', 'unknown'].includes(statusOf(guest))) return { cores: 0, memoryMiB: 0 };
  return { cores: guest.usedCpuCores ?? 0, memoryMiB: guest.usedMemoryMiB ?? guest.memoryMiB };
}

function sum(figures: readonly number[]): number {
  return figures.reduce((total, figure) => total + figure, 0);
}

/** HA knows the nodes once it has run. */
export function nodeHastateOf(node: TestNode, { guests }: TestCluster): string | undefined {
  if (node.maintenance) return 'maintenance';
  if (!guests.some((guest) => guest.ha)) return undefined;
  return node.status === 'offline' ? 'unknown' : 'online';
}

function nodeRow(node: TestNode, guests: readonly TestGuest[], context: Context): Row {
  const { name, status = 'online', cpuCores, hostCpuCores = 0 } = node;
  const hostMemoryMiB = (node.hostMemoryMiB ?? 0) + (node.arcMiB ?? 0);
  // The first node stands for the one that answers.
  const hasHastate = isAtLeast(versionOf(context.cluster.nodes[0], context), '8.2.9');
  const uses = guests.map(useOf);
  return {
    id: `node/${name}`,
    type: 'node',
    node: name,
    status,
    level: '',
    hastate: hasHastate ? nodeHastateOf(node, context.cluster) : undefined,
    'host-arch': context.version === 9 ? node.arch : undefined,
    ...(hasSample(node) && { maxcpu: cpuCores, maxmem: node.memoryMiB * MIB, maxdisk: 94 * GIB }),
    ...(status === 'online' && {
      cpu: Math.min(1, (hostCpuCores + sum(uses.map((use) => use.cores))) / cpuCores),
      mem: Math.round((hostMemoryMiB + sum(uses.map((use) => use.memoryMiB))) * MIB),
      disk: 17 * GIB,
      uptime: uptimeOf(node, context),
    }),
  };
}

function guestRow(guest: TestGuest, node: TestNode | undefined, context: Context): Row {
  const { vmid, type = 'qemu', pool, lock } = guest;
  const status = statusOf(guest);
  const tags = guest.tags?.join(';') || undefined;
  const configured = {
    id: `${type}/${vmid}`,
    type,
    vmid,
    node: guest.node,
    pool,
    lock,
    tags,
    hastate: hastateOf(guest),
  };
  if (!hasSample(node) || status === 'unknown') return { ...configured, status: 'unknown' };

  const { cores, memoryMiB } = useOf(guest);
  const isStopped = status === 'stopped';
  const { startedAt } = guest;
  const guestUptime =
    startedAt === undefined
      ? uptimeOf(node, context)
      : secondsSinceStart({ ...context, startedAt });
  return {
    ...configured,
    name: guest.name,
    status,
    template: Number(guest.template ?? false),
    maxcpu: guest.cpuCores,
    cpu: cores / guest.cpuCores,
    maxmem: guest.memoryMiB * MIB,
    mem: isStopped ? 0 : Math.round((guest.balloonMemoryMiB ?? memoryMiB) * MIB),
    ...(context.version === 9 && { memhost: type === 'qemu' ? Math.round(memoryMiB * MIB) : 0 }),
    disk: 0,
    maxdisk: (guest.disks?.[0]?.sizeGiB ?? 0) * GIB,
    uptime: isStopped ? 0 : guestUptime,
  };
}

function storageRows(storage: TestStorage, { nodes, guests }: TestCluster): Row[] {
  const poolOn = (node: string) => (storage.shared ? '' : node);
  const usedGiB = new Map<string, number>();
  for (const { node, disks = [] } of guests) {
    const sizes = disks
      .filter((disk) => disk.storage === storage.id)
      .map((disk) => disk.writtenGiB ?? disk.sizeGiB);
    usedGiB.set(poolOn(node), (usedGiB.get(poolOn(node)) ?? 0) + sum(sizes));
  }
  for (const stray of storage.strayVolumes ?? [])
    usedGiB.set(poolOn(stray.node), (usedGiB.get(poolOn(stray.node)) ?? 0) + stray.usedGiB);
  return nodes
    .filter(({ name }) => storage.nodes?.includes(name) ?? true)
    .map((node) => ({
      id: `storage/${node.name}/${storage.id}`,
      type: 'storage',
      storage: storage.id,
      node: node.name,
      plugintype: storage.type,
      content: storage.content.join(','),
      shared: Number(storage.shared ?? false),
      status: 'unknown',
      ...(hasSample(node) &&
        !storage.unavailableOn?.includes(node.name) && {
          status: 'available',
          maxdisk: storage.totalGiB * GIB,
          disk: ((storage.otherUsedGiB ?? 0) + (usedGiB.get(poolOn(node.name)) ?? 0)) * GIB,
        }),
    }));
}

function networkRow({ name: node }: TestNode, { version }: Context): Row {
  const zone = 'localnetwork';
  return version === 9
    ? { id: `network/${node}/zone/${zone}`, type: 'network', network: zone, node, status: 'ok' }
    : { id: `sdn/${node}/${zone}`, type: 'sdn', sdn: zone, node, status: 'ok' };
}

/** The cluster as a caller with every right sees it. */
export function clusterRows(context: Context): Row[] {
  const { nodes, guests, storages } = context.cluster;
  const nodesByName = new Map(nodes.map((node) => [node.name, node]));
  const guestsOn = ({ name }: TestNode) => guests.filter((guest) => guest.node === name);
  const pools = new Set(guests.flatMap((guest) => guest.pool ?? []));
  return [
    ...nodes.map((node) => nodeRow(node, guestsOn(node), context)),
    ...guests.map((guest) => guestRow(guest, nodesByName.get(guest.node), context)),
    ...storages.flatMap((storage) => storageRows(storage, context.cluster)),
    ...[...pools].map((pool) => ({ id: `/pool/${pool}`, type: 'pool', pool })),
    ...nodes.map((node) => networkRow(node, context)),
  ];
}
