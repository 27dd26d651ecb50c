import {
  describeTaint,
  labelOf,
  matchesAffinity,
  tolerates,
  type Node,
  type WorkloadSpec,
} from '@berth/sdk';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import type { Check } from './check.js';

function selectorCheck(nodes: readonly Node[], wanted: [string, string][]): Check {
  const unmet = (node: number) =>
    wanted.find(([key, value]) => labelOf(nodes[node]!.labels, key) !== value);
  return {
    code: 'NODE_SELECTOR',
    passes: (node) => unmet(node) === undefined,
    problem: (node) => `lacks the label ${unmet(node)!.join('=')}`,
  };
}

function nodeAffinityCheck(nodes: readonly Node[], { nodeAffinity }: WorkloadSpec): Check {
  return {
    code: 'NODE_AFFINITY',
    passes: (node) => matchesAffinity(nodeAffinity, nodes[node]!.labels),
    problem: () => 'matches no term of the node affinity',
  };
}

/** `strict` chooses between the taints that forbid and those that only discourage. */
export function taintChecks(
  index: SnapshotIndex,
  workload: WorkloadSpec,
  strict: boolean,
): Check[] {
  if (!index.hasTaints) return [];
  const untolerated = (node: number) =>
    index.snapshot.nodes[node]!.taints.find(
      (taint) =>
        (taint.effect !== 'PreferNoSchedule') === strict &&
        !workload.tolerations.some((toleration) => tolerates(toleration, taint)),
    );
  return [
    {
      code: strict ? 'TAINT' : 'SOFT_TAINT',
      passes: (node) => untolerated(node) === undefined,
      problem: (node) => `has the untolerated taint ${describeTaint(untolerated(node)!)}`,
    },
  ];
}

export function labelChecks(
  { snapshot: { nodes } }: SnapshotIndex,
  workload: WorkloadSpec,
): Check[] {
  const wanted = Object.entries(workload.nodeSelector);
  return [
    ...(wanted.length > 0 ? [selectorCheck(nodes, wanted)] : []),
    ...(workload.nodeAffinity.length > 0 ? [nodeAffinityCheck(nodes, workload)] : []),
  ];
}
