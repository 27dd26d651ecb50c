// Selectors, node affinity and taints, with the meaning that they have in Kubernetes.
import type { Taint } from './model/snapshot.js';
import type { Constraints, Labels, NodeTerm, Requirement, Toleration } from './model/workload.js';

export function labelOf(labels: Labels, key: string): string | undefined {
  return Object.hasOwn(labels, key) ? labels[key] : undefined;
}

/** The first of a selector's entries that `labels` do not have. Undefined when they match. */
export function unmetLabel(
  wanted: readonly (readonly [key: string, value: string])[],
  labels: Labels,
): readonly [key: string, value: string] | undefined {
  return wanted.find(([key, value]) => labelOf(labels, key) !== value);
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

export function tolerates({ key, operator, value, effect }: Toleration, taint: Taint): boolean {
  return (
    (effect === undefined || effect === taint.effect) &&
    (key === undefined || key === taint.key) &&
    (operator === 'Exists' || value === taint.value)
  );
}

export function matchesAffinity(terms: readonly NodeTerm[], labels: Labels): boolean {
  return (
    terms.length === 0 ||
    terms.some(
      ({ matchExpressions }) =>
        matchExpressions.length > 0 &&
        matchExpressions.every((requirement) => meets(labels, requirement)),
    )
  );
}

export interface Mismatch {
  readonly code: 'NODE_SELECTOR' | 'NODE_AFFINITY' | 'TAINT';
  /** Completes a sentence that starts with the node. */
  readonly problem: string;
}

export function describeTaint({ key, value, effect }: Taint): string {
  return `${key}${value && `=${value}`}:${effect}`;
}

/** Why a node's labels or taints keep a workload off it. Undefined when they do not. */
export function mismatch(
  { nodeSelector, nodeAffinity, tolerations }: Omit<Constraints, 'extra' | 'affinity'>,
  { labels, taints }: { readonly labels: Labels; readonly taints: readonly Taint[] },
): Mismatch | undefined {
  const unmet = unmetLabel(Object.entries(nodeSelector), labels);
  if (unmet) return { code: 'NODE_SELECTOR', problem: `lacks the label ${unmet.join('=')}` };
  if (!matchesAffinity(nodeAffinity, labels))
    return { code: 'NODE_AFFINITY', problem: 'matches no term of the node affinity' };
  const taint = taints.find(
    (one) =>
      one.effect !== 'PreferNoSchedule' &&
      !tolerations.some((toleration) => tolerates(toleration, one)),
  );
  return taint && { code: 'TAINT', problem: `has the untolerated taint ${describeTaint(taint)}` };
}
