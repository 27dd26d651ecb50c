import { defineStrategy } from '@berth/sdk';

/** Sizes are fractions of a core, so a share that is exactly 30% may be computed a hair above. */
const FLOAT_NOISE = 1e-9;

function percentOf(used: number, total: number): number {
  return Math.max(0, Math.ceil((100 * used) / total - FLOAT_NOISE));
}

/** The Nomad Autoscaler's score, with its rounding, so that the same nodes go. */
export const leastBusy = defineStrategy({
  name: 'least_busy',
  description: 'Removes the nodes whose running workloads have the least of their CPU and memory.',

  scaleIn({ snapshot, nodes }, { candidates, workloads }) {
    const scored = Array.from(candidates, (node, at) => {
      let [cpuCores, memoryMiB] = [0, 0];
      for (const position of workloads[at]!) {
        const workload = snapshot.workloads[position]!;
        if (workload.state !== 'running') continue;
        cpuCores += workload.cpuCores!;
        memoryMiB += workload.memoryMiB!;
      }
      const cpu = percentOf(cpuCores, nodes.cpuCores[node]!);
      const memory = percentOf(memoryMiB, nodes.memoryMiB[node]!);
      const score = Math.ceil((cpu + memory) / 2);
      return {
        node,
        score,
        reason: `is ${score}% busy: ${cpu}% of its CPU and ${memory}% of its memory are allocated`,
      };
    });
    return { nodes: scored.sort((a, b) => a.score - b.score || a.node - b.node) };
  },
});
