// The workloads that keep their node from being removed.
import type { Workload } from '@berth/sdk';
import type { Check } from '../fit/check.js';
import { listed } from '../format.js';
import type { Context } from '../context.js';
import { localDisksOf } from '../state/disks.js';
import { needsHome } from '../state/snapshot-index.js';
import { rule } from './rule.js';

/** `reasonOf` completes "has ID, which". */
function keptBy(
  { state }: Context,
  code: string,
  reasonOf: (workload: Workload) => string | false | undefined,
): Check {
  return rule(code, (node) => {
    for (const position of state.index.workloadsOn[node]!) {
      const workload = state.workloadAt(position);
      const reason = workload.state !== 'finished' && reasonOf(workload);
      if (reason) return `has ${workload.id}, which ${reason}`;
    }
    return undefined;
  });
}

/** A stopped workload's data goes with its node as surely as a running one's. */
const outlivesNode = ({ system, stopping }: Workload) => !system && !stopping;

function diskProblem(
  { state: { index }, policy }: Context,
  workload: Workload,
): string | undefined {
  if (workload.disks.length === 0 || !outlivesNode(workload)) return undefined;
  const node = index.nodePosition(workload.nodeId);
  if (workload.disks.some(({ storage = '' }) => index.storageOn(node, storage) === undefined))
    return 'has a disk that may be local; name its storage, and list that for the node';
  if (localDisksOf(index, workload).length === 0) return undefined;
  if (!needsHome(workload)) return 'is stopped and has local disks; move or delete it first';
  return policy.migration.localDisks
    ? undefined
    : 'has local disks; set migration.localDisks if they will be copied';
}

export function workloadChecks(context: Context): Check[] {
  return [
    keptBy(
      context,
      'PINNED',
      (workload) => workload.pinned && outlivesNode(workload) && 'is pinned',
    ),
    keptBy(context, 'LOCKED', ({ lock }) => lock !== undefined && `is locked (${lock})`),
    keptBy(context, 'LOCAL_DISKS', (workload) => diskProblem(context, workload)),
  ];
}

export const UNCHECKED = 'UNCHECKED';

/** Work cannot be shown to fit elsewhere while it has a constraint that Berth cannot test. */
export function uncheckedCheck(context: Context): Check {
  return keptBy(context, UNCHECKED, (workload) => {
    const { unchecked = [] } = workload;
    return (
      unchecked.length > 0 &&
      needsHome(workload) &&
      `may fit nowhere else, since Berth cannot check its ${listed(unchecked)}`
    );
  });
}
