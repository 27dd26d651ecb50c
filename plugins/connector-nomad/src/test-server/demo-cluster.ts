import type { TestCluster, TestNode } from './cluster.js';

const RESERVED = { reservedCpuMhz: 400, reservedMemoryMiB: 1024 };

const web = (name: string, datacenter: string): TestNode => ({
  name,
  datacenter,
  nodeClass: 'web',
  cpuMhz: 8400,
  memoryMiB: 17_408,
  ...RESERVED,
});

const worker = (name: string): TestNode => ({
  name,
  nodeClass: 'worker',
  nodePool: 'workers',
  cpuMhz: 16_400,
  memoryMiB: 33_792,
  ...RESERVED,
});

/** Two node pools. `web-5` is empty, `web-4` has nothing but a system job, and `render` fits no node. */
export function demoCluster(): TestCluster {
  return {
    nodes: [
      web('web-1', 'dc1'),
      web('web-2', 'dc2'),
      web('web-3', 'dc1'),
      worker('worker-1'),
      worker('worker-2'),
      web('web-4', 'dc2'),
      web('web-5', 'dc1'),
    ],
    jobs: [
      { id: 'storefront', cpuMhz: 1500, memoryMiB: 2048, on: ['web-1', 'web-1', 'web-2'] },
      { id: 'search', cpuMhz: 2000, memoryMiB: 4096, on: ['web-1', 'web-2'] },
      {
        id: 'checkout',
        namespace: 'payments',
        cpuMhz: 1000,
        memoryMiB: 2048,
        spec: { Meta: { berth_movable: 'true' } },
        on: ['web-3'],
      },
      { id: 'queue', cpuMhz: 2000, memoryMiB: 4096, on: ['worker-1', 'worker-2'] },
      {
        id: 'nightly-report',
        namespace: 'payments',
        type: 'batch',
        cpuMhz: 6000,
        memoryMiB: 12_288,
        endsInDrainMs: 4000,
        on: ['worker-1'],
      },
      {
        id: 'render',
        nodePool: 'workers',
        cpuMhz: 12_000,
        memoryMiB: 30_720,
        on: [],
        waiting: 2,
      },
      {
        id: 'log-shipper',
        type: 'system',
        nodePool: 'all',
        cpuMhz: 200,
        memoryMiB: 256,
        on: ['web-1', 'web-2', 'web-3', 'web-4', 'worker-1', 'worker-2'],
      },
    ],
  };
}
