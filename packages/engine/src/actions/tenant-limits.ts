// What the policy allows a token that is limited to a tenant.
import { BerthError, type Toleration } from '@berth/sdk';
import { isActive, type Reservation } from '../ledger/reservation.js';
import { tenantSection, type Policy } from '../policy/policy.js';
import type { Context } from '../state/context.js';

/** The part of a workload to place that a grant is about. */
interface Wanted {
  readonly tolerations: readonly Toleration[];
  readonly existingId?: string;
  readonly allowMove?: boolean;
}

export function holdLimitsOf(policy: Policy, tenant: string): Policy['tenantHolds'] {
  const own = tenantSection(policy, tenant)?.holds;
  return {
    maxSeconds: own?.maxSeconds ?? policy.tenantHolds.maxSeconds,
    maxCount: own?.maxCount ?? policy.tenantHolds.maxCount,
  };
}

/** How long a tenant's token can keep a reservation waiting. A later time that the platform gave stands. */
export function deadlineOf(policy: Policy, reservation: Reservation): number {
  const { createdAt, expiresAt, tenant } = reservation;
  const limit = createdAt + holdLimitsOf(policy, tenant!).maxSeconds * 1000;
  return isActive(reservation) ? Math.max(limit, expiresAt ?? 0) : limit;
}

/** Whether `granted` tolerates every taint that `asked` does. */
function covers(granted: Toleration, asked: Toleration): boolean {
  return (
    (granted.effect === undefined || granted.effect === asked.effect) &&
    (granted.key === undefined || granted.key === asked.key) &&
    (granted.operator === 'Exists' || (asked.operator === 'Equal' && granted.value === asked.value))
  );
}

/** Those that a move would take along from the workload's earlier placements. */
function keptTolerations(
  { state: { ledger } }: Context,
  { existingId, allowMove }: Wanted,
): Toleration[] {
  if (existingId === undefined || !allowMove) return [];
  const confirmed = ledger
    .alterationsOf(existingId)
    .findLast(({ status }) => status === 'CONFIRMED');
  return [...((confirmed ?? ledger.knownAs(existingId))?.workload.tolerations ?? [])];
}

/** Refuses a tenant's token any toleration that the policy does not grant its tenant. */
export function requireGranted(context: Context, workloads: readonly Wanted[]): void {
  const tenant = context.tenant!;
  const granted = tenantSection(context.policy, tenant)?.tolerations ?? [];
  workloads.forEach((wanted, at) => {
    const isKept = wanted.tolerations.length === 0;
    const refused = (isKept ? keptTolerations(context, wanted) : wanted.tolerations).find(
      (asked) => !granted.some((grant) => covers(grant, asked)),
    );
    if (!refused) return;
    const field = `workloads[${at}].tolerations`;
    const what =
      refused.key === undefined ? 'every taint' : `the taint "${refused.key}" in this way`;
    const remedy = isKept
      ? 'the workload was placed with that, so give granted ones in its place, or leave allowMove out'
      : "leave it out, or have it added to the policy's tenants";
    throw new BerthError(
      'FORBIDDEN',
      `${field}: the tenant "${tenant}" may not tolerate ${what}; ${remedy}`,
      field,
    );
  });
}
