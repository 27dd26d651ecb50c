// What a plugin sees of a cluster.
import type { Change, ClusterView, WhatIf } from '@berth/sdk';
import { passesAll } from '../constraints/check.js';
import { newDemand } from '../constraints/demand.js';
import { diskPlannerOf } from '../constraints/storage.js';
import type { Context } from '../state/context.js';
import { bindingChecks } from './fit.js';

/** Tries changes on the context's own state. Call `close` afterwards, which undoes those that are left. */
export function openView(context: Context): { view: ClusterView; close: () => void } {
  const { state, moves, tenant, now } = context;
  const { index, load, ready, snapshot } = state;
  const marks: number[] = [];
  let isOpen = true;
  const whileOpen =
    <Args extends unknown[], Result>(call: (...args: Args) => Result) =>
    (...args: Args) => {
      if (!isOpen) throw new Error('whatIf cannot be used once its plugin has returned');
      return call(...args);
    };

  const fits = (change: Change) => {
    if (change.type !== 'place') return moves?.fits(change.workload, change.node) ?? false;
    if (ready[change.node] !== 1) return false;
    return passesAll(
      bindingChecks(context, newDemand(change.workload, tenant), 'place'),
      change.node,
    );
  };
  const apply = (change: Change) => {
    if (!fits(change)) throw new Error(`The ${change.type} does not fit; ask whatIf.fits first`);
    marks.push(state.mark);
    if (change.type !== 'place') return moves!.apply(change);
    const demand = newDemand(change.workload, tenant);
    state.put(demand.members[0]!, change.node, diskPlannerOf(context, demand).plan(change.node));
  };
  const whatIf: WhatIf = {
    fits: whileOpen(fits),
    targets: whileOpen((workload) => moves?.targets(workload) ?? new Int32Array()),
    nodeOf: whileOpen(
      (workload) => (Number.isInteger(workload) ? state.nodeOf(workload) : undefined) ?? -1,
    ),
    apply: whileOpen(apply),
    undo: () => state.undoTo(marks.pop() ?? state.mark),
  };

  const nodes = {
    ready,
    cpuCores: index.cpuCores,
    memoryMiB: index.memoryMiB,
    usedCpuCores: load.usedCpuCores.values,
    usedMemoryMiB: load.usedMemoryMiB.values,
    allocatedCpuCores: load.allocatedCpuCores.values,
    allocatedMemoryMiB: load.allocatedMemoryMiB.values,
  };
  const close = () => {
    isOpen = false;
    state.undoTo(marks.splice(0)[0] ?? state.mark);
  };
  return { view: { now, snapshot, nodes, whatIf }, close };
}
