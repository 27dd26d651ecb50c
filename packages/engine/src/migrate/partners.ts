import type { AffinityRule } from '@berth/sdk';
import type { ClusterState } from '../state/cluster-state.js';
import { groupKey } from '../state/groups.js';

interface Gathering {
  readonly members: number[];
  bound: boolean;
}

/**
 * Those of `among` that share a node and a TOGETHER group, directly or through others. Each maps to
 * all of them, ascending. Workloads with no partner are left out.
 */
export function findPartners(
  state: ClusterState,
  { soft }: { soft: boolean },
  among: readonly number[],
) {
  const gatherings = new Map<string, Gathering>();
  const gather = (position: number, tenant: string | null, rules: readonly AffinityRule[]) => {
    for (const { group, mode, scope, strict, outsider } of rules) {
      if (outsider) continue;
      const key = `${groupKey(tenant, group)}\n${state.snapshot.workloads[position]!.nodeId}`;
      const gathering = gatherings.get(key) ?? { members: [], bound: false };
      gathering.members.push(position);
      gathering.bound ||= mode === 'together' && scope === 'node' && (strict || soft);
      gatherings.set(key, gathering);
    }
  };
  for (const position of among) {
    const { tenant, affinity } = state.snapshot.workloads[position]!;
    if (affinity.length > 0) gather(position, tenant ?? null, affinity);
    const topUp = state.topUpOf(position);
    if (topUp) gather(position, topUp.tenant, topUp.workload.affinity);
  }

  const partners = new Map<number, readonly number[]>();
  for (const { members, bound } of gatherings.values()) {
    if (!bound) continue;
    const joined = new Set(members.flatMap((member) => partners.get(member) ?? member));
    const party = [...joined].sort((a, b) => a - b);
    if (party.length > 1) for (const member of party) partners.set(member, party);
  }
  return partners;
}
