const node = (id, rest = {}) => ({ id, cpuCores: 16, memoryMiB: 65_536, ...rest });
const workload = (name, nodeId) => ({ id: name, nodeId, cpuCores: 2, memoryMiB: 8192 });

/** All the work is on `a`. */
export const lopsided = (names = ['w1', 'w2', 'w3', 'w4', 'w5', 'w6']) => ({
  nodes: [node('a'), node('b'), node('c')],
  workloads: names.map((name) => workload(name, 'a')),
});

/** Which node is best depends on the weights. */
export const skewed = () => ({
  nodes: [
    node('cpu-free', { usedCpuCores: 1, usedMemoryMiB: 40_000 }),
    node('memory-free', { usedCpuCores: 12, usedMemoryMiB: 4000 }),
    node('down', { status: 'offline' }),
  ],
  storages: [{ id: 'ceph', totalGiB: 1000, usedGiB: 250 }],
});

/** A workload waits, and a pool has two flavors that would take it. */
export const growing = (name = 'waiting') => ({
  nodes: [node('old', { cpuCores: 1, poolId: 'pool', flavorId: 'second' })],
  pending: [{ name, cpuCores: 4, memoryMiB: 4096 }],
  pools: [
    {
      id: 'pool',
      flavors: [
        { id: 'first', priority: 2, price: 0.42, cpuCores: 8, memoryMiB: 16_384 },
        { id: 'second', priority: 1, cpuCores: 8, memoryMiB: 16_384 },
      ],
    },
  ],
});

/** `n777` is the busiest, `n13` is offline and `n21` has no figures. */
export function thousand() {
  const special = {
    777: { usedMemoryMiB: 65_000 },
    13: { status: 'offline' },
    21: { usedCpuCores: null },
  };
  const nodes = Array.from({ length: 1000 }, (_, index) =>
    node(`n${index}`, {
      zone: `zone-${index % 4}`,
      usedCpuCores: ((index * 7) % 90) / 10,
      usedMemoryMiB: ((index * 37) % 101) * ((index * 11) % 53) * 11,
      ...special[index],
    }),
  );
  return { nodes };
}
