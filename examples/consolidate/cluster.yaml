# Four nodes with the same load.
nodes:
  - { id: a, cpuCores: 16, memoryMiB: 65536 }
  - { id: b, cpuCores: 16, memoryMiB: 65536 }
  - { id: c, cpuCores: 16, memoryMiB: 65536 }
  - { id: d, cpuCores: 16, memoryMiB: 65536 }
workloads:
  - { id: db-1, nodeId: a, cpuCores: 2, memoryMiB: 16384 }
  - { id: web-1, nodeId: a, cpuCores: 2, memoryMiB: 8192 }
  - { id: db-2, nodeId: b, cpuCores: 2, memoryMiB: 16384 }
  - { id: web-2, nodeId: b, cpuCores: 2, memoryMiB: 8192 }
  - { id: db-3, nodeId: c, cpuCores: 2, memoryMiB: 16384 }
  - { id: web-3, nodeId: c, cpuCores: 2, memoryMiB: 8192 }
  - { id: db-4, nodeId: d, cpuCores: 2, memoryMiB: 16384 }
  - { id: web-4, nodeId: d, cpuCores: 2, memoryMiB: 8192 }
