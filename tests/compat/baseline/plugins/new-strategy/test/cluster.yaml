nodes:
  - { id: a, cpuCores: 16, memoryMiB: 65536, usedCpuCores: 1, usedMemoryMiB: 8192 }
  - { id: b, cpuCores: 16, memoryMiB: 65536, usedCpuCores: 8, usedMemoryMiB: 40960, labels: { tier: gold } }
