// The rules that operators have given to existing workloads, on top of the backend's and a placement's.
import type { AffinityRule, Workload } from '@berth/sdk';

/** Backends reuse ids, so the rest of these tell a workload from the next one with its id. */
export type Identity = Pick<Workload, 'id' | 'uid' | 'name' | 'kind' | 'tenant'>;

export interface WorkloadRules extends Identity {
  readonly pinned: boolean;
  readonly allowedNodeIds?: readonly string[] | undefined;
  /** Each says whose group it is. */
  readonly affinity: readonly AffinityRule[];
  /** When they were last changed. */
  readonly setAt: number;
  /** Since when no snapshot has shown the workload. Meanwhile its rules bind nothing. */
  readonly missingSince?: number | undefined;
}

/** Each has the whole entries of its workloads. */
export type RulesEvent = { readonly workloads: readonly WorkloadRules[] } &
  /** `nodeNames` has the allowed nodes whose names are not their ids, for the story to use. */
  (
    | { readonly type: 'rules.set'; readonly nodeNames?: readonly (readonly [string, string])[] }
    /** The workloads are missing, are back, or have another name. */
    | { readonly type: 'rules.tracked' }
    | { readonly type: 'rules.dropped'; readonly reason: string }
  );

export function hasAnyRule({ pinned, allowedNodeIds, affinity }: WorkloadRules): boolean {
  return pinned || allowedNodeIds !== undefined || affinity.length > 0;
}

export function evolveRules(before: readonly WorkloadRules[], event: RulesEvent): WorkloadRules[] {
  const changed = new Set(event.workloads.map(({ id }) => id));
  const others = before.filter(({ id }) => !changed.has(id));
  return event.type === 'rules.dropped'
    ? others
    : [...others, ...event.workloads.filter(hasAnyRule)];
}

const indexes = new WeakMap<readonly WorkloadRules[], ReadonlyMap<string, WorkloadRules>>();

export function findRules(all: readonly WorkloadRules[] | undefined, workloadId: string) {
  if (!all) return undefined;
  if (!indexes.has(all)) indexes.set(all, new Map(all.map((rules) => [rules.id, rules])));
  return indexes.get(all)!.get(workloadId);
}

/** The rules that bind the snapshot's workload of this id. */
export function rulesInForce(all: readonly WorkloadRules[] | undefined, workloadId: string) {
  const rules = findRules(all, workloadId);
  return rules?.missingSince === undefined ? rules : undefined;
}

/** The log does not keep the order of an object's keys, so rules are compared by this. */
export function textOfRule({ group, tenant, mode, scope, strict, outsider }: AffinityRule): string {
  return JSON.stringify([group, tenant === undefined ? 0 : tenant, mode, scope, strict, outsider]);
}

/** Applying the same rules twice changes nothing more. */
export function withRules(workload: Workload, rules: WorkloadRules | undefined): Workload {
  if (!rules) return workload;
  const held = new Set(workload.affinity.map(textOfRule));
  const own = workload.allowedNodeIds && new Set(workload.allowedNodeIds);
  return {
    ...workload,
    pinned: workload.pinned || rules.pinned,
    allowedNodeIds:
      rules.allowedNodeIds?.filter((id) => own?.has(id) ?? true) ?? workload.allowedNodeIds,
    affinity: [
      ...workload.affinity,
      ...rules.affinity.filter((rule) => !held.has(textOfRule(rule))),
    ],
  };
}
