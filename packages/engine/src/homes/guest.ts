import {
  compareIds,
  type Amounts,
  type Constraints,
  type PendingWorkload,
  type WorkloadSpec,
} from '@berth/sdk';
import type { Check } from '../fit/check.js';
import { filterChecks, type Filtering } from '../fit/filters.js';
import { sumOfAmounts } from '../migrate/migrant.js';
import type { Context } from '../context.js';
import type { ClusterState } from '../state/cluster-state.js';
import type { Membership } from './company.js';

/** A workload in search of a node, at its full size. */
export interface Guest {
  /** Its id, or the name of one that has no node yet. */
  readonly id: string;
  readonly spec: WorkloadSpec;
  readonly extra: Amounts;
  /** What the backend shows, and what Berth remembers on top. */
  readonly constraints: readonly Constraints[];
  readonly memberships: readonly Membership[];
  /** Equal for guests that the same labels and taints admit. */
  readonly signature: string;
  /** Further rules, such as the policy's filter plugins, which judge existing nodes only. */
  checks?: readonly Check[];
}

const NO_MEMBERSHIPS: readonly Membership[] = [];

function signatureOf({ nodeSelector, nodeAffinity, tolerations }: Constraints): string {
  const plain = nodeAffinity.length + tolerations.length + Object.keys(nodeSelector).length === 0;
  return plain ? '' : JSON.stringify([nodeSelector, nodeAffinity, tolerations]);
}

export function newGuest(
  spec: PendingWorkload,
  tenant: string | null = spec.tenant ?? null,
  id = spec.name,
): Guest {
  const memberships =
    spec.affinity.length === 0 ? NO_MEMBERSHIPS : spec.affinity.map((rule) => ({ tenant, rule }));
  return {
    id,
    spec,
    extra: spec.extra,
    constraints: [spec],
    memberships,
    signature: signatureOf(spec),
  };
}

/** The workload's size must be known. */
export function guestAt(state: ClusterState, position: number): Guest {
  const workload = state.snapshot.workloads[position]!;
  const shown = newGuest(workload as WorkloadSpec, workload.tenant, workload.id);
  const topUp = state.topUpOf(position);
  if (!topUp) return shown;
  const placed = newGuest(topUp.workload, topUp.tenant);
  return {
    ...shown,
    extra: sumOfAmounts(shown.extra, topUp.charge.extra),
    constraints: [...shown.constraints, ...placed.constraints],
    memberships: [...shown.memberships, ...placed.memberships],
    signature: `${shown.signature}\n${placed.signature}`,
  };
}

export async function askFilters(context: Context, filtering: Filtering, guests: readonly Guest[]) {
  if (filtering.filters.length === 0) return;
  for (const guest of guests)
    guest.checks = [
      ...(guest.checks ?? []),
      ...(await filterChecks(context, filtering, guest.spec)),
    ];
}

/** By the sum of their shares of `whole`, and then by id. */
export function largestFirst(
  guests: readonly Guest[],
  whole: { cpuCores: number; memoryMiB: number },
): Guest[] {
  return guests
    .map((guest) => {
      const { cpuCores, memoryMiB } = guest.spec;
      return { guest, share: cpuCores / whole.cpuCores + memoryMiB / whole.memoryMiB };
    })
    .sort((a, b) => b.share - a.share || compareIds(a.guest.id, b.guest.id))
    .map(({ guest }) => guest);
}
