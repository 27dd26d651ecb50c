const workload = (id, nodeId, more = {}) => ({
  id,
  nodeId,
  cpuCores: 4,
  memoryMiB: 16_384,
  usedCpuCores: 2,
  usedMemoryMiB: 16_384,
  ...more,
});

export const loadedNode = (id, load) => ({
  id,
  cpuCores: 10,
  memoryMiB: 81_920,
  usedCpuCores: 10 * load,
  usedMemoryMiB: 81_920 * load,
});

/** Each workload is a fifth of a node, so two moves from a to b even the two out. */
export const skewed = {
  nodes: [loadedNode('a', 0.8), loadedNode('b', 0)],
  storages: [
    { id: 'local', nodeIds: ['a'], totalGiB: 100, usedGiB: 20 },
    { id: 'local', nodeIds: ['b'], totalGiB: 100, usedGiB: 0 },
  ],
  workloads: [
    workload('web-1', 'a'),
    workload('web-2', 'a'),
    workload('db', 'a', { disks: [{ storage: 'local', sizeGiB: 20 }] }),
    workload('dns', 'a', { kind: 'container' }),
  ],
};
