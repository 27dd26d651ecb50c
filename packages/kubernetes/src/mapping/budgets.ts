// PodDisruptionBudgets. A client may drain a plan's nodes all at once, so its plan holds no more than they allow.
import { groupBy } from '@berth/connector-kit';
import {
  qualifiedName,
  type BudgetObject,
  type PodObject,
  type Unreadable,
} from '../api/objects.js';
import { podFinder, selectorOf } from './pod-selector.js';

/** The cluster's budgets, or why Berth cannot list them. */
export type Budgets = readonly BudgetObject[] | Unreadable;

export const withoutBudgets = (why: string) =>
  `A scale-in keeps every node that has a pod to evict, because ${why}`;

export type Coverage = ReadonlyMap<PodObject, readonly BudgetObject[]>;

/** The budgets that select each pod. An empty selector takes its whole namespace, and none takes no pod. */
export function coverageOf(budgets: readonly BudgetObject[], pods: readonly PodObject[]): Coverage {
  const selecting = budgets.flatMap((budget) => {
    const selector = selectorOf({ labelSelector: budget.spec?.selector ?? undefined }, budget);
    return selector ? [{ budget, selector }] : [];
  });
  const find = podFinder(
    pods,
    selecting.map(({ selector }) => selector),
  );
  const coverage = new Map<PodObject, BudgetObject[]>();
  for (const { budget, selector } of selecting) {
    for (const pod of find(selector)) coverage.set(pod, [...(coverage.get(pod) ?? []), budget]);
  }
  return coverage;
}

/** Why the API server would refuse to evict a pod that these budgets select. */
export function refusalBy(budgets: readonly BudgetObject[]): string | undefined {
  const [budget, another] = budgets;
  if (!budget) return undefined;
  const { metadata, status } = budget;
  const name = qualifiedName(metadata);
  if (another) {
    return `the PodDisruptionBudgets ${name} and ${qualifiedName(another.metadata)} both select it, so it cannot be evicted`;
  }
  if ((status?.observedGeneration ?? 0) < (metadata.generation ?? 0)) {
    return `the status of the PodDisruptionBudget ${name} is out of date`;
  }
  return status?.disruptionsAllowed
    ? undefined
    : `the PodDisruptionBudget ${name} allows no disruption`;
}

/** The same, where no wait would help: two budgets select the pod, or its budget wants every pod up. */
export function lastingRefusalBy(budgets: readonly BudgetObject[]): string | undefined {
  const [budget, another] = budgets;
  const { observedGeneration, desiredHealthy = 0, expectedPods = 0 } = budget?.status ?? {};
  const isCurrent = observedGeneration === budget?.metadata.generation;
  const wantsAll = isCurrent && expectedPods > 0 && desiredHealthy >= expectedPods;
  return another || wantsAll ? refusalBy(budgets) : undefined;
}

/**
 * Gives each budget's disruptions to whole nodes, in the order given, and says why the pods of the
 * other nodes must stay. Whichever of the nodes that got them then go together, every budget holds.
 */
export function shareOut(
  podsByNode: readonly (readonly PodObject[])[],
  coverage: Coverage,
): Map<PodObject, string> {
  const taken = new Map<BudgetObject, number>();
  const locks = new Map<PodObject, string>();
  for (const pods of podsByNode) {
    const covered = pods.filter((pod) => coverage.has(pod));
    const needs = groupBy(covered, (pod) => coverage.get(pod)![0]!);
    let fits = true;
    for (const [budget, selected] of needs) {
      const allowed = budget.status?.disruptionsAllowed ?? 0;
      if ((taken.get(budget) ?? 0) + selected.length <= allowed) continue;
      fits = false;
      const why =
        selected.length > allowed
          ? `its node has ${selected.length}`
          : 'other nodes come first in line for that';
      const lock = `the PodDisruptionBudget ${qualifiedName(budget.metadata)} lets only ${allowed} of its pods go at once, and ${why}`;
      for (const pod of selected) locks.set(pod, lock);
    }
    if (!fits) continue;
    for (const [budget, { length }] of needs) taken.set(budget, (taken.get(budget) ?? 0) + length);
  }
  return locks;
}
