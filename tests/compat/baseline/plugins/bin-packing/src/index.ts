import { definePlugin, defineStrategy, z } from '@berth/sdk';

export const binPacking = defineStrategy({
  name: 'bin-packing',
  description: 'Fills nodes one after another, so that the rest stay empty.',
  options: z.strictObject({
    cpuShare: z.number().min(0).max(1).default(0.5).describe('How much CPU counts, against memory'),
  }),

  place({ nodes }, { workload, candidates }, { cpuShare }) {
    // How full each candidate would be. Overcommit can take that past 1, and a score may not.
    const term = (name: 'cpuCores' | 'memoryMiB', taken: ArrayLike<number>, weight: number) => {
      const values = Array.from(candidates, (node) =>
        Math.min(1, (taken[node] + workload[name]) / nodes[name][node]),
      );
      return { name, weight, values, points: values.map((value) => value * weight) };
    };
    const cpu = term('cpuCores', nodes.allocatedCpuCores, cpuShare);
    const memory = term('memoryMiB', nodes.allocatedMemoryMiB, 1 - cpuShare);
    return {
      scores: cpu.points.map((points, candidate) => points + memory.points[candidate]),
      terms: [cpu, memory],
    };
  },
});

export default definePlugin({
  name: 'berth-plugin-bin-packing',
  version: '1.0.0',
  sdk: '^0.1.0',
  strategies: [binPacking],
});
