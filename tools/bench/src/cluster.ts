const GiB = 1024;
const NODE_CORES = [48, 64, 96, 128];
const NODE_GIB_PER_CORE = [6, 8];
const GUEST_CORES = [1, 2, 2, 4, 4, 8];
const GUEST_GIB_PER_CORE = [1, 2, 4];

export interface ClusterSize {
  readonly nodes: number;
  readonly workloads: number;
  readonly seed?: number;
}

/** Numbers from 0 up to 1, the same for the same seed: a linear congruential generator. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/**
 * An inventory of unequal nodes, some far busier than others. At 30 guests a node, memory stays low
 * enough for nearly every guest to fit on every other node.
 */
export function generateInventory({
  nodes: nodeCount,
  workloads: workloadCount,
  seed = 1,
}: ClusterSize) {
  const random = seededRandom(seed);
  const between = (low: number, high: number) => low + (high - low) * random();
  const pick = <Item>(choices: readonly Item[]) => choices[Math.floor(random() * choices.length)]!;

  const nodes = Array.from({ length: nodeCount }, (_, position) => {
    const cpuCores = pick(NODE_CORES);
    const memoryMiB = cpuCores * pick(NODE_GIB_PER_CORE) * GiB;
    return { id: `node${String(position).padStart(4, '0')}`, cpuCores, memoryMiB };
  });
  // A node draws guests in proportion to its tickets: its size, skewed up to fivefold.
  const tickets = nodes.flatMap((node) =>
    Array<string>(Math.round((node.cpuCores / 4) * between(0.35, 1.75))).fill(node.id),
  );

  const workloads = Array.from({ length: workloadCount }, (_, position) => {
    const cpuCores = pick(GUEST_CORES);
    const memoryMiB = cpuCores * pick(GUEST_GIB_PER_CORE) * GiB;
    return {
      id: `vm${String(position).padStart(6, '0')}`,
      nodeId: pick(tickets),
      cpuCores,
      memoryMiB,
      usedCpuCores: Math.round(cpuCores * between(0.02, 0.55) * 1000) / 1000,
      usedMemoryMiB: Math.round(memoryMiB * between(0.4, 0.95)),
    };
  });
  return { nodes, workloads };
}

/** Gives each node a local storage, and all of them a shared one. */
export function withStorages(inventory: ReturnType<typeof generateInventory>) {
  const random = seededRandom(1);
  const nodeIds = inventory.nodes.map(({ id }) => id);
  const local = nodeIds.map((id) => ({
    id: 'local',
    nodeIds: [id],
    totalGiB: 8000,
    usedGiB: Math.round(1000 + 4000 * random()),
  }));
  const totalGiB = 4000 * nodeIds.length;
  const shared = { id: 'shared', nodeIds, shared: true, totalGiB, usedGiB: totalGiB / 2 };
  return { ...inventory, storages: [...local, shared] };
}
