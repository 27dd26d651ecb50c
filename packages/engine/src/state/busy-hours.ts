// The loads that a day usually brings, where a schedule has put the workloads' usual use in the snapshot.
import type { HourlyRises, Loads } from '@berth/sdk';
import { sumBy } from '../collections/collections.js';
import { loadsOf, type Basis } from './imbalance.js';
import { HOURS } from './series.js';
import type { SnapshotIndex } from './snapshot-index.js';
import type { State } from './state.js';

type Rises = Record<keyof HourlyRises, Float64Array>;

export const goesByHours = ({ index }: State, basis: Basis) =>
  index.hasUsualUse && basis === 'measured';

function addRises(rises: Rises, entry: number, index: SnapshotIndex, position: number, sign = 1) {
  const { usualUse, usedCpuCores, usedMemoryMiB } = index.snapshot.workloads[position]!;
  if (!usualUse) return;
  for (let hour = 0; hour < HOURS; hour++) {
    rises.cpuCores[entry * HOURS + hour]! += sign * (usualUse.cpuCores[hour]! - usedCpuCores!);
    rises.memoryMiB[entry * HOURS + hour]! += sign * (usualUse.memoryMiB[hour]! - usedMemoryMiB!);
  }
}

/** Workloads are summed hour by hour, since those of the day and those of the night share no peak. */
export function risesOf(index: SnapshotIndex, sets: readonly (readonly number[])[]): Rises {
  const zeros = () => new Float64Array(sets.length * HOURS);
  const rises = { cpuCores: zeros(), memoryMiB: zeros() };
  sets.forEach((positions, entry) => {
    for (const position of positions) addRises(rises, entry, index, position);
  });
  return rises;
}

const risesInSnapshot = new WeakMap<SnapshotIndex, Rises>();

/** With the moves that have been made on the state. */
export function risesOfNodes({ index, load }: State): Rises {
  if (!risesInSnapshot.has(index)) risesInSnapshot.set(index, risesOf(index, index.workloadsOn));
  const { cpuCores, memoryMiB } = risesInSnapshot.get(index)!;
  const rises = { cpuCores: cpuCores.slice(), memoryMiB: memoryMiB.slice() };
  for (let node = 0; node < index.nodeCount; node++) {
    const { added, lifted } = load.chargesOn(node);
    for (const { brings } of added)
      if (typeof brings === 'number') addRises(rises, node, index, brings);
    for (const { brings } of lifted)
      if (typeof brings === 'number') addRises(rises, node, index, brings, -1);
  }
  return rises;
}

/** Each node's use now or in its busiest hour, whichever is higher. It is a copy. */
export function busiestLoadsOf(state: State, basis: Basis) {
  const loads = loadsOf(state, basis);
  const rises = goesByHours(state, basis) ? risesOfNodes(state) : undefined;
  const busiest = (size: keyof Rises) =>
    loads[size].map((used, node) =>
      rises ? used + Math.max(0, ...rises[size].subarray(node * HOURS, (node + 1) * HOURS)) : used,
    );
  return {
    ...loads,
    cpuCores: busiest('cpuCores'),
    memoryMiB: busiest('memoryMiB'),
  } satisfies Loads;
}

/** The load that every ready node would have in the cluster's busiest hour, if all were even. */
export function busiestMeanOf(state: State, basis: Basis, size: keyof Rises): number {
  const nodes = state.readyNodes();
  const used = loadsOf(state, basis)[size];
  const rises = goesByHours(state, basis) ? risesOfNodes(state)[size] : undefined;
  const hours = Array.from({ length: rises ? HOURS : 0 }, (_, hour) =>
    sumBy(nodes, (node) => rises![node * HOURS + hour]!),
  );
  const busiest = sumBy(nodes, (node) => used[node]!) + Math.max(0, ...hours);
  return busiest / sumBy(nodes, (node) => state.index[size][node]!);
}
