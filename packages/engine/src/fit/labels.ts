// Selectors, node affinity and taints, with the meaning that they have in Kubernetes.
import type { Labels, Node, Requirement, Taint, Toleration, WorkloadSpec } from '@berth/sdk';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import type { Check } from './check.js';

export function labelOf(labels: Labels, key: string): string | undefined {
  return Object.hasOwn(labels, key) ? labels[key] : undefined;
}

/** A requirement may list thousands of values, and meets every node at every step of a batch. */
const valueSets = new WeakMap<readonly string[], ReadonlySet<string>>();

function setOf(values: readonly string[]): ReadonlySet<string> {
  if (!valueSets.has(values)) valueSets.set(values, new Set(values));
  return valueSets.get(values)!;
}

function meets(labels: Labels, { key, operator, values }: Requirement): boolean {
  const value = labelOf(labels, key);
  if (value === undefined) return operator === 'NotIn' || operator === 'DoesNotExist';
  switch (operator) {
    case 'In':
      return setOf(values).has(value);
    case 'NotIn':
      return !setOf(values).has(value);
    case 'Exists':
      return true;
    case 'DoesNotExist':
      return false;
    case 'Gt':
    case 'Lt':
      if (!/^[+-]?\d+$/.test(value)) return false;
      return operator === 'Gt'
        ? BigInt(value) > BigInt(values[0]!)
        : BigInt(value) < BigInt(values[0]!);
  }
}

function tolerates({ key, operator, value, effect }: Toleration, taint: Taint): boolean {
  return (
    (effect === undefined || effect === taint.effect) &&
    (key === undefined || key === taint.key) &&
    (operator === 'Exists' || value === taint.value)
  );
}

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
    passes: (node) =>
      nodeAffinity.some(
        ({ matchExpressions }) =>
          matchExpressions.length > 0 &&
          matchExpressions.every((requirement) => meets(nodes[node]!.labels, requirement)),
      ),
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
      problem(node) {
        const { key, value, effect } = untolerated(node)!;
        return `has the untolerated taint ${key}${value && `=${value}`}:${effect}`;
      },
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
