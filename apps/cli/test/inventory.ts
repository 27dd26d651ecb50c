const node = (id, cpu, memory, more = {}) => ({
  id,
  cpuCores: 10,
  memoryMiB: 102_400,
  usedCpuCores: 10 * cpu,
  usedMemoryMiB: 102_400 * memory,
  ...more,
});

/** By weighted-score, a scores 0.42 and b 0.50; c is cordoned. */
export const inventory = {
  nodes: [
    node('a', 0.6, 0.5, { labels: { rack: 'r1' }, extra: { gpu: 1 } }),
    node('b', 0.3, 0.7),
    node('c', 0, 0, { status: 'cordoned' }),
  ],
  storages: [
    { id: 'local', nodeIds: ['a'], totalGiB: 1000, usedGiB: 700 },
    { id: 'local', nodeIds: ['b'], totalGiB: 1000, usedGiB: 500 },
    { id: 'fast', nodeIds: ['a'], totalGiB: 100, usedGiB: 80, accepts: ['vm'] },
  ],
  templates: [{ id: 'debian', nodeIds: ['a'] }],
};

export const SMALL_VM = '--cpu 2 --memory 4GiB --disk 20GiB';
