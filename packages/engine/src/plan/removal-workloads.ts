// The workloads that keep their node from being removed.
import { rule, type Check, type Violation } from '../constraints/check.js';
import type { Arrival } from '../constraints/demand.js';
import { hardObstacle } from '../constraints/mobility.js';
import type { Context } from '../state/context.js';
import { localDisksOf } from '../state/disks.js';
import { needsHome } from '../state/snapshot-index.js';
import { listed } from '../text/format.js';

const localDisks = (problem: string) => ({ code: 'LOCAL_DISKS', problem });

/** It goes by the rules of any move, and is stricter on disks, since a node's data goes with it. */
function obstacleTo(context: Context, position: number, arrival: Arrival): Violation | undefined {
  const { index } = context.state;
  const workload = context.state.workloadAt(position);
  const { state, lock, system, stopping, disks } = workload;
  if (state === 'finished') return undefined;
  if (system || stopping)
    return lock === undefined ? undefined : { code: 'LOCKED', problem: `is locked (${lock})` };

  const staysBehind = arrival === 'restart' && !needsHome(workload);
  const held = hardObstacle(context, position, arrival);
  if (held && !(staysBehind && /^(UNKNOWN_FIGURES|LOCAL_DISKS)$/.test(held.code))) return held;
  if (disks.length === 0) return undefined;
  if (
    disks.some(({ storage = '' }) => index.storageOn(index.nodeOf[position], storage) === undefined)
  )
    return localDisks('has a disk that may be local; name its storage, and list that for the node');
  return staysBehind && localDisksOf(index, workload).length > 0
    ? localDisks('is stopped and has local disks; move or delete it first')
    : undefined;
}

export function workloadChecks(context: Context, arrival: Arrival): Check[] {
  const { index } = context.state;
  const found: (Map<string, string> | null)[] = [];
  const problemsOn = (node: number) => {
    let problems: Map<string, string> | null = null;
    for (const position of index.workloadsOn[node]!) {
      const held = obstacleTo(context, position, arrival);
      if (held && !(problems ??= new Map<string, string>()).has(held.code))
        problems.set(held.code, `has ${index.workloadName(position)}, which ${held.problem}`);
    }
    return problems;
  };
  return ['PINNED', 'LOCKED', 'LOCAL_DISKS', 'RUNNING_CONTAINER', 'UNKNOWN_FIGURES'].map((code) =>
    rule(code, (node) =>
      (found[node] === undefined ? (found[node] = problemsOn(node)) : found[node])?.get(code),
    ),
  );
}

export const UNCHECKED = 'UNCHECKED';

/** Work cannot be shown to fit elsewhere while it has a constraint that Berth cannot test. */
export function uncheckedCheck({ state: { index } }: Context): Check {
  return rule(UNCHECKED, (node) => {
    const workload = index.shownOn(node).find((one) => one.unchecked?.length && needsHome(one));
    if (!workload) return undefined;
    return `has ${index.workloadNameOf(workload.id)}, which may fit nowhere else, since Berth cannot check its ${listed(workload.unchecked!)}`;
  });
}
