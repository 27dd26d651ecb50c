import type { AffinityRule, Amounts, WorkloadSpec } from '@berth/sdk';
import { chargeOf, sumOf, sumOfAmounts, type Charge, type Figures } from '../state/charge.js';
import type { ClusterState } from '../state/cluster-state.js';
import type { Membership } from '../state/groups.js';
import { memberAt, newMember, type Member } from '../state/member.js';
import type { State } from '../state/state.js';
import { NO_CHECKS, type Check } from './check.js';

/** How a workload comes to a node. A `restart` is left to the backend, and a `resize` stays where it is. */
export type Arrival = 'new' | 'migration' | 'restart' | 'resize';

/** What one workload, or several partners that have to share a node, ask of it. */
export interface Demand {
  readonly members: readonly Member[];
  readonly arrival: Arrival;
  /** What they would add to a node, in sum. */
  readonly need: Figures & { readonly extra: Amounts };
  /** The most cores that any one of them has. */
  readonly widestCpuCores: number;
  readonly memberships: readonly Membership[];
  /** The verdicts of the policy's filter plugins, once they have been asked. */
  readonly filters: readonly Check[];
}

function needOf(charges: readonly Charge[]): Charge {
  if (charges.length === 1) return charges[0]!;
  return chargeOf({
    usedCpuCores: sumOf(charges, 'usedCpuCores'),
    usedMemoryMiB: sumOf(charges, 'usedMemoryMiB'),
    allocatedCpuCores: sumOf(charges, 'allocatedCpuCores'),
    allocatedMemoryMiB: sumOf(charges, 'allocatedMemoryMiB'),
    promisedCpuCores: sumOf(charges, 'promisedCpuCores'),
    promisedMemoryMiB: sumOf(charges, 'promisedMemoryMiB'),
    liveWorkloads: sumOf(charges, 'liveWorkloads'),
    extra: sumOfAmounts(charges.map(({ extra }) => extra)),
  });
}

export function membershipsOf(charges: readonly Pick<Charge, 'tenant' | 'affinity'>[]) {
  const memberships: Membership[] = [];
  for (const { tenant, affinity } of charges)
    for (const rule of affinity) memberships.push({ tenant, rule });
  return memberships;
}

/** The affinity rules of a workload of the snapshot, with the ones that it was placed with. */
export function membershipsAt(
  state: ClusterState,
  position: number,
  { tenant, affinity } = state.snapshot.workloads[position]!,
): Membership<AffinityRule>[] {
  const memberships = affinity.map((rule) => ({ tenant: tenant ?? null, rule }));
  const placed = state.topUpOf(position);
  if (placed)
    for (const rule of placed.workload.affinity) memberships.push({ tenant: placed.tenant, rule });
  return memberships;
}

export function demandOf(
  members: readonly Member[],
  arrival: Arrival,
  filters = NO_CHECKS,
): Demand {
  const charges =
    members.length === 1 ? members[0]!.charges : members.flatMap((member) => member.charges);
  return {
    members,
    arrival,
    need: needOf(charges),
    widestCpuCores: members.reduce((most, { spec }) => Math.max(most, spec.cpuCores), 0),
    memberships: membershipsOf(charges),
    filters,
  };
}

export function newDemand(workload: WorkloadSpec, tenant: string | null): Demand {
  return demandOf([newMember(workload, tenant)], 'new');
}

/** For workloads of the snapshot, by their positions. */
export function demandAt(
  state: ClusterState,
  positions: readonly number[],
  arrival: Arrival = 'migration',
): Demand {
  return demandOf(
    positions.map((position) => memberAt(state, position)),
    arrival,
  );
}

/** One demand for partners that have to share a node. */
export function joined(partners: readonly Demand[]): Demand {
  if (partners.length === 1) return partners[0]!;
  const members = partners.flatMap((one) => one.members);
  const filters = partners.flatMap((one) => one.filters);
  return demandOf(members, partners[0]!.arrival, filters);
}

/** The same demand, for the rules that do not depend on where other workloads are. */
export function withoutGroups({ members, arrival, need, widestCpuCores, filters }: Demand): Demand {
  return { members, arrival, need, widestCpuCores, memberships: [], filters };
}

/** Partners are known by the first. */
export const idOf = ({ members }: Demand) => members[0]!.id;

/** What a sentence calls each. The id of one that has no node yet is its name. */
export function namesOf({ index }: State, { members }: Pick<Demand, 'members'>): string[] {
  return members.map(({ id, workload }) => (workload ? index.workloadNameOf(id) : id));
}

/** Partners are spoken of by the first. */
export const nameOf = (state: State, demand: Demand) => namesOf(state, demand)[0]!;

/** Undefined while it is on no node. */
export const nodeOf = (state: State, { members }: Demand) => state.nodeOf(members[0]!);

export function put(state: State, { members }: Demand, node: number): void {
  for (const member of members) state.put(member, node);
}

export function take(state: State, { members }: Demand): void {
  for (const member of members) state.take(member);
}
