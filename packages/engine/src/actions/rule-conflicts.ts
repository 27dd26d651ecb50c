// Refuses rules that no arrangement of the workloads could satisfy.
import { badInput, BerthError, type Workload } from '@berth/sdk';
import { append } from '../collections/collections.js';
import { passesAll } from '../constraints/check.js';
import { demandOf, membershipsAt } from '../constraints/demand.js';
import { labels } from '../constraints/labels.js';
import { rulesInForce, withRules, type WorkloadRules } from '../ledger/workload-rules.js';
import { keptTogether } from '../packing/partners.js';
import type { Context } from '../state/context.js';
import { groupOf, inSameGroup, type Membership } from '../state/groups.js';
import { memberAt } from '../state/member.js';
import { listed } from '../text/format.js';

/** As many as an inventory takes, so that a dump reads back. */
const MAX_GROUP_RULES = 64;

/** A workload as it would be with the new rules. */
interface Ruled {
  readonly position: number;
  readonly workload: Workload;
  readonly memberships: readonly Membership[];
}

const conflict = (field: string, problem: string) =>
  new BerthError('CONFLICT', `${field}: ${problem}`, field);

/** Workloads that share a zone may still be on different nodes. */
const separates = ({ rule }: Membership, sharing: 'node' | 'zone') =>
  rule.strict && rule.mode === 'apart' && (sharing === 'node' || rule.scope === 'zone');

function refuseOwn({ state: { index } }: Context, { position, memberships }: Ruled): void {
  const name = index.workloadName(position);
  if (memberships.length > MAX_GROUP_RULES)
    throw badInput('affinity', `${name} would have more than ${MAX_GROUP_RULES} rules for groups`);
  const clash = memberships.find(
    (one) =>
      one.rule.strict &&
      one.rule.mode === 'together' &&
      memberships.some((other) => inSameGroup(one, other) && separates(other, one.rule.scope)),
  );
  if (!clash) return;
  throw conflict(
    'affinity',
    `${name} would keep "${clash.rule.group}" both together and apart; use another group, or remove its other rule`,
  );
}

function refuseRivals({ state: { index } }: Context, set: Ruled[], scope: 'node' | 'zone'): void {
  const members = new Map<string, number[]>();
  for (const { position, memberships } of set)
    for (const one of memberships) if (!one.rule.outsider) append(members, groupOf(one), position);
  for (const { position, memberships } of set) {
    for (const one of memberships.filter((membership) => separates(membership, scope))) {
      const rival = members.get(groupOf(one))?.find((other) => other !== position);
      if (rival === undefined) continue;
      throw conflict(
        'affinity',
        `${index.workloadName(position)} and ${index.workloadName(rival)} would have to share a ${scope}, and "${one.rule.group}" keeps them apart; clear one of the rules first`,
      );
    }
  }
}

function refuseHomeless(context: Context, set: readonly Ruled[]): void {
  const { state } = context;
  const nodeIds = set.find(({ workload }) => workload.allowedNodeIds)?.workload.allowedNodeIds;
  if (!nodeIds) return;
  const members = set.map(({ position, workload }) => ({ ...memberAt(state, position), workload }));
  const checks = labels(context, demandOf(members, 'migration'));
  const nodes = nodeIds.flatMap((id) => state.index.nodePosition(id) ?? []);
  if (nodes.some((node) => passesAll(checks, node))) return;
  const names = listed(set.map(({ position }) => state.index.workloadName(position)));
  const whose = set.length > 1 ? `${names}, which must stay together` : names;
  throw conflict('workloadIds', `no node would meet all the rules of ${whose}`);
}

/** `all` is the cluster's rules as they would be. Only the workloads at `changed` are held to account. */
export function refuseConflicts(
  context: Context,
  all: readonly WorkloadRules[],
  changed: readonly number[],
): void {
  const { state } = context;
  const changedSet = new Set(changed);
  const isChanged = ({ position }: Ruled) => changedSet.has(position);
  const ruled: Ruled[] = [];
  state.reported.snapshot.workloads.forEach((reported, position) => {
    if (reported.state === 'finished') return;
    const workload = withRules(reported, rulesInForce(all, reported.id));
    const memberships = membershipsAt(state, position, workload);
    if (memberships.length > 0 || changedSet.has(position))
      ruled.push({ position, workload, memberships });
  });

  for (const one of ruled.filter(isChanged)) refuseOwn(context, one);
  for (const scope of ['node', 'zone'] as const) {
    for (const set of keptTogether(ruled, scope).filter((one) => one.some(isChanged))) {
      refuseRivals(context, set, scope);
      if (scope === 'node') refuseHomeless(context, set);
    }
  }
}
