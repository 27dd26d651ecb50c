import type { Cluster, Node, Storage } from '../api/clusters';
import { cores, gib, mib } from '../format';
import { sharesOf, sumOf, type Load } from '../ui/meter';

export const RESOURCES = {
  cpu: { label: 'CPU', unit: cores },
  memory: { label: 'Memory', unit: mib },
  storage: { label: 'Storage', unit: gib },
};

export type Resource = keyof typeof RESOURCES;
export type Metric = Resource | 'busiest';

/** A node as the heat map draws it. */
export interface Tile {
  readonly node: Node;
  readonly name: string;
  /** Without storage when it reaches none. */
  readonly loads: readonly (Load & { resource: Resource })[];
}

export const cpuOf = (
  node: Pick<Node, 'cpuCores' | 'usedCpuCores' | 'reservedCpuCores'>,
): Load => ({
  total: node.cpuCores,
  used: node.usedCpuCores,
  reserved: node.reservedCpuCores,
});

export const memoryOf = (
  node: Pick<Node, 'memoryMiB' | 'usedMemoryMiB' | 'reservedMemoryMiB'>,
): Load => ({ total: node.memoryMiB, used: node.usedMemoryMiB, reserved: node.reservedMemoryMiB });

export const spaceOf = (storage: Storage): Load => ({
  total: storage.totalGiB,
  used: storage.usedGiB,
  reserved: storage.reservedGiB,
});

export function tilesOf({ nodes, storages }: Pick<Cluster, 'nodes' | 'storages'>): Tile[] {
  const reached = new Map<string, Storage[]>(nodes.map(({ id }) => [id, []]));
  for (const storage of storages) for (const id of storage.nodeIds) reached.get(id)?.push(storage);
  return nodes.map((node) => {
    const all = reached.get(node.id) ?? [];
    // Shared storage is the same everywhere, and would hide how the nodes differ.
    const local = all.filter(({ shared }) => !shared);
    const space = sumOf((local.length > 0 ? local : all).map(spaceOf));
    const loads: Tile['loads'] = [
      { resource: 'cpu', ...cpuOf(node) },
      { resource: 'memory', ...memoryOf(node) },
      ...(all.length > 0 ? [{ resource: 'storage' as const, ...space }] : []),
    ];
    return { node, name: node.name, loads };
  });
}

/** The shares that a tile is shaded by. The busiest resource is unknown when any is. */
export function heatOf({ loads }: Tile, metric: Metric) {
  const shares = loads
    .filter(({ resource }) => metric === 'busiest' || metric === resource)
    .map(sharesOf);
  const known = shares.filter((share) => share !== null);
  if (known.length === 0 || known.length < shares.length) return null;
  return known
    .map((share) => ({ ...share, taken: share.used + share.reserved }))
    .reduce((most, share) => (share.taken > most.taken ? share : most));
}
