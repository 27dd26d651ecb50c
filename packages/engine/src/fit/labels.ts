import {
  describeTaint,
  matchesAffinity,
  tolerates,
  unmetLabel,
  type Labels,
  type Node,
  type WorkloadSpec,
} from '@berth/sdk';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import type { Check } from './check.js';

export function selectorChecks(nodes: readonly Node[], selector: Labels): Check[] {
  const wanted = Object.entries(selector);
  if (wanted.length === 0) return [];
  const unmet = (node: number) => unmetLabel(wanted, nodes[node]!.labels);
  return [
    {
      code: 'NODE_SELECTOR',
      passes: (node) => unmet(node) === undefined,
      problem: (node) => `lacks the label ${unmet(node)!.join('=')}`,
    },
  ];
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
  return [
    ...selectorChecks(nodes, workload.nodeSelector),
    ...(workload.nodeAffinity.length > 0 ? [nodeAffinityCheck(nodes, workload)] : []),
  ];
}
