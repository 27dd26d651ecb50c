import {
  describeTaint,
  matchesAffinity,
  tolerates,
  unmetLabel,
  type Labels,
  type Node,
} from '@berth/sdk';
import { isEmpty } from '../state/charge.js';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import { listed } from '../text/format.js';
import { NO_CHECKS, type Check, type Constraint } from './check.js';

export function selectorChecks(nodes: readonly Node[], selector: Labels): readonly Check[] {
  if (isEmpty(selector)) return NO_CHECKS;
  const wanted = Object.entries(selector);
  let kind: string | undefined;
  const unmet = (node: number) => unmetLabel(wanted, nodes[node]!.labels);
  return [
    {
      code: 'NODE_SELECTOR',
      passes: (node) => unmet(node) === undefined,
      problem: (node) => `lacks the label ${unmet(node)!.join('=')}`,
      kind: () => (kind ??= JSON.stringify(selector)),
    },
  ];
}

const idSets = new WeakMap<readonly string[], ReadonlySet<string>>();

function allowedNodesCheck(
  index: SnapshotIndex,
  workloadId: string,
  ids: readonly string[],
): Check {
  if (!idSets.has(ids)) idSets.set(ids, new Set(ids));
  const allowed = idSets.get(ids)!;
  return {
    code: 'NODE_NOT_ALLOWED',
    passes: (node) => allowed.has(index.nodeId(node)),
    problem() {
      const names = listed(ids.map((id) => index.nodeNameOf(id))) || 'none';
      return `is not among the nodes that ${index.workloadNameOf(workloadId)} may be on (${names})`;
    },
    kind: () => ids.join('\n'),
  };
}

/** Node selectors, node affinity, and the nodes that an existing workload is limited to. */
export const labels: Constraint = ({ state }, { members }) => {
  const { nodes } = state.index.snapshot;
  const checks: Check[] = [];
  for (const { spec, workload } of members) {
    if (workload?.allowedNodeIds)
      checks.push(allowedNodesCheck(state.index, workload.id, workload.allowedNodeIds));
    if (!isEmpty(spec.nodeSelector)) checks.push(...selectorChecks(nodes, spec.nodeSelector));
    if (spec.nodeAffinity.length === 0) continue;
    checks.push({
      code: 'NODE_AFFINITY',
      passes: (node) => matchesAffinity(spec.nodeAffinity, nodes[node]!.labels),
      problem: () => 'matches no term of the node affinity',
      kind: () => JSON.stringify(spec.nodeAffinity),
    });
  }
  return checks;
};

/** A taint keeps only newcomers out. `strict` chooses between those that forbid and those that discourage. */
function taintConstraint(strict: boolean): Constraint {
  return ({ state: { index } }, { members, arrival }) => {
    if (!index.hasTaints || arrival === 'resize') return NO_CHECKS;
    return members.map(({ spec: { tolerations } }) => {
      const untolerated = (node: number) =>
        index.snapshot.nodes[node]!.taints.find(
          (taint) =>
            (taint.effect !== 'PreferNoSchedule') === strict &&
            !tolerations.some((toleration) => tolerates(toleration, taint)),
        );
      return {
        code: strict ? 'TAINT' : 'SOFT_TAINT',
        passes: (node) => untolerated(node) === undefined,
        problem: (node) => `has the untolerated taint ${describeTaint(untolerated(node)!)}`,
        kind: () => JSON.stringify(tolerations),
      };
    });
  };
}

export const taints = taintConstraint(true);
export const softTaints = taintConstraint(false);
