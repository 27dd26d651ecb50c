import type { Snapshot } from '@berth/sdk';

type Use = readonly [cpuCores: number, memoryMiB: number];

/** Running averages by id: each workload's use, and what each node uses beyond its workloads. */
export interface Averages {
  readonly workloads: readonly (readonly [string, Use])[];
  readonly overheads: readonly (readonly [string, Use])[];
}

function useOf({
  usedCpuCores,
  usedMemoryMiB,
}: Snapshot['nodes' | 'workloads'][number]): Use | undefined {
  return usedCpuCores === null || usedMemoryMiB === null
    ? undefined
    : [usedCpuCores, usedMemoryMiB];
}

function combine(a: Use, b: Use, shareOfA: number, shareOfB: number): Use {
  return [shareOfA * a[0] + shareOfB * b[0], shareOfA * a[1] + shareOfB * b[1]];
}

/**
 * Folds a snapshot into exponential averages over about `rounds` snapshots, and returns it with
 * them as its use. A node's is rebuilt from its workloads', so an average follows a migration.
 */
export function smooth(snapshot: Snapshot, previous: Averages | undefined, rounds: number) {
  const share = 2 / (rounds + 1);
  const average = (now: Use, before: Use | undefined) =>
    before ? combine(now, before, share, 1 - share) : now;
  const [workloadsBefore, overheadsBefore] = [
    new Map(previous?.workloads),
    new Map(previous?.overheads),
  ];
  const [workloadAverages, overheads] = [new Map<string, Use>(), new Map<string, Use>()];
  const sums = new Map(
    snapshot.nodes.map(({ id }) => [id, { now: [0, 0] as Use, averaged: [0, 0] as Use }]),
  );

  const workloads = snapshot.workloads.map((workload) => {
    const now = workload.state === 'running' ? useOf(workload) : undefined;
    if (!now) return workload;
    const averaged = average(now, workloadsBefore.get(workload.id));
    workloadAverages.set(workload.id, averaged);
    const sum = sums.get(workload.nodeId)!;
    sum.now = combine(sum.now, now, 1, 1);
    sum.averaged = combine(sum.averaged, averaged, 1, 1);
    return { ...workload, usedCpuCores: averaged[0], usedMemoryMiB: averaged[1] };
  });

  const nodes = snapshot.nodes.map((node) => {
    const now = useOf(node);
    if (!now) return node;
    const sum = sums.get(node.id)!;
    const overhead = average(combine(now, sum.now, 1, -1), overheadsBefore.get(node.id));
    overheads.set(node.id, overhead);
    const [cpuCores, memoryMiB] = combine(sum.averaged, overhead, 1, 1);
    return { ...node, usedCpuCores: Math.max(0, cpuCores), usedMemoryMiB: Math.max(0, memoryMiB) };
  });

  const averages: Averages = { workloads: [...workloadAverages], overheads: [...overheads] };
  return { snapshot: { ...snapshot, nodes, workloads }, averages };
}
