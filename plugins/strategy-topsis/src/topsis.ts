import { defineStrategy, weight, weights } from '@berth/sdk';
import { closeness } from './closeness.js';
import { loadsAfterPlacing } from './criteria.js';

/** A resource's peak counts twice as much as its typical load. */
const PEAK_FACTOR = 2;

/** Judges the whole cluster as it would be after each choice. */
export const topsis = defineStrategy({
  name: 'topsis',
  description: "Chooses the node that leaves the cluster's typical and peak loads lowest.",
  options: weights({
    cpuWeight: weight(1, 'How much CPU load counts.'),
    memoryWeight: weight(5, 'How much memory load counts.'),
  }),

  place({ nodes }, { workload, candidates }, { cpuWeight, memoryWeight }) {
    const cpu = loadsAfterPlacing(nodes.ready, candidates, {
      used: nodes.usedCpuCores,
      total: nodes.cpuCores,
      added: workload.cpuCores,
    });
    const memory = loadsAfterPlacing(nodes.ready, candidates, {
      used: nodes.usedMemoryMiB,
      total: nodes.memoryMiB,
      added: workload.memoryMiB,
    });
    const totalWeight = (cpuWeight + memoryWeight) * (1 + PEAK_FACTOR);
    const [cpuShare, memoryShare] = [cpuWeight / totalWeight, memoryWeight / totalWeight];
    return closeness(
      [
        { name: 'typicalCpuLoad', weight: cpuShare, values: cpu.typical },
        { name: 'peakCpuLoad', weight: cpuShare * PEAK_FACTOR, values: cpu.peak },
        { name: 'typicalMemoryLoad', weight: memoryShare, values: memory.typical },
        { name: 'peakMemoryLoad', weight: memoryShare * PEAK_FACTOR, values: memory.peak },
      ],
      candidates.length,
    );
  },
});
