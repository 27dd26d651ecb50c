// A snapshot with its use as a schedule judges it.
import type { Snapshot, Workload } from '@berth/sdk';
import { HOURS, type Series } from '../state/series.js';
import { isMeasured, type UseHistory } from '../state/smoothing.js';

/** In an hour that is not known yet, a workload is taken to do what it does now. */
function usualOf(series: Series, used: number, ceiling: number | null): number[] {
  const [present, most] = [
    Math.min(series.steady, used),
    Math.max(series.steady, ceiling ?? Infinity),
  ];
  const hours: number[] = [];
  for (let hour = 0; hour < HOURS; hour++)
    hours.push(Math.min(most, series.usualAt(hour) ?? present));
  return hours;
}

/** Gives each running workload its `usualUse`, once some hour of it is known. */
export function withUsualUse(snapshot: Snapshot, history: UseHistory): Snapshot {
  const workloads = snapshot.workloads.map((workload): Workload => {
    if (workload.state !== 'running' || !isMeasured(workload)) return workload;
    const { cpu, memory } = history.workloads.get(workload.id)!;
    if (!cpu.hasUsual) return workload;
    // A VM that has been made smaller cannot use what it once did. A container may pass its size.
    const isCapped = workload.kind === 'vm';
    const usualUse = {
      cpuCores: usualOf(cpu, workload.usedCpuCores, isCapped ? workload.cpuCores : null),
      memoryMiB: usualOf(memory, workload.usedMemoryMiB, isCapped ? workload.memoryMiB : null),
    };
    return { ...workload, usualUse };
  });
  return { ...snapshot, workloads };
}

/** Puts an average in the place of each use. A node's is rebuilt from its workloads', so it follows a migration. */
export function withAverages(
  snapshot: Snapshot,
  history: UseHistory,
  figure: 'average' | 'steady',
): Snapshot {
  const sums = new Map(
    [...history.overheads].map(([nodeId, { cpu, memory }]) => [
      nodeId,
      { cpu: cpu[figure], memory: memory[figure] },
    ]),
  );
  const workloads = snapshot.workloads.map((workload) => {
    const sum = sums.get(workload.nodeId);
    if (!sum || workload.state !== 'running' || !isMeasured(workload)) return workload;
    const { cpu, memory } = history.workloads.get(workload.id)!;
    sum.cpu += cpu[figure];
    sum.memory += memory[figure];
    return { ...workload, usedCpuCores: cpu[figure], usedMemoryMiB: memory[figure] };
  });
  const nodes = snapshot.nodes.map((node) => {
    const sum = sums.get(node.id);
    return sum
      ? { ...node, usedCpuCores: Math.max(0, sum.cpu), usedMemoryMiB: Math.max(0, sum.memory) }
      : node;
  });
  return { ...snapshot, nodes, workloads };
}
