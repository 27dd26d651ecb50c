const node = (id) => ({ id, poolId: 'web', cpuCores: 4, memoryMiB: 8192 });

/** Either node's work fits on the other. The pending pair needs one `large`, or two `small`. */
export const pools = {
  nodes: [node('a'), node('b')],
  workloads: [
    { id: 'api', nodeId: 'a', cpuCores: 2, memoryMiB: 4096 },
    { id: 'cron', nodeId: 'b', cpuCores: 1, memoryMiB: 1024 },
  ],
  pools: [
    {
      id: 'web',
      minNodes: 0,
      flavors: [
        { id: 'large', priority: 5, cpuCores: 8, memoryMiB: 16_384 },
        { id: 'small', cpuCores: 4, memoryMiB: 8192 },
      ],
    },
  ],
  pending: ['build-1', 'build-2'].map((name) => ({ name, cpuCores: 4, memoryMiB: 4096 })),
};
