// A tenant's token confirms with a claim to an id. The claim keeps its room and takes nothing over
// until a snapshot verifies it.
import { BerthError } from '@berth/sdk';
import { lingeringAfter } from './lingering.js';
import { confirm, verify } from './reservations.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import { expired, isUnverified, released, type Reservation } from '../ledger/reservation.js';
import type { Context } from '../state/context.js';
import { hasDisks, hasSize } from '../state/alteration-charge.js';
import { evidenceFor, isAnothers, isTaken } from './tenant-evidence.js';
import { deadlineOf } from './tenant-limits.js';

/** A newer snapshot may let the same confirmation through. */
export class ClaimRefused extends BerthError {
  constructor(problem: string) {
    super('CONFLICT', `workloadId: ${problem}`, 'workloadId');
  }
}

const ASK_THE_PLATFORM = 'A token that is not limited to a tenant can confirm it.';

export function isShownAsAsked(
  { state }: Context,
  reservation: Reservation,
  workloadId: string,
): boolean {
  if (!reservation.alteration) return evidenceFor(state, reservation, workloadId).verifies;
  const shown = state.index.shownAs(workloadId);
  return (
    shown?.state === 'running' &&
    hasSize(shown, reservation.workload) &&
    hasDisks(reservation, shown)
  );
}

/** `token` is the name of the token, which is limited to the reservation's tenant. */
export function confirmAsTenant(
  context: Context,
  reservation: Reservation,
  workloadId: string,
  token: string,
): LedgerEvent[] {
  const { state, policy, now } = context;
  const { status, alteration, workload, nodeId, tenant } = reservation;
  const isSameId = reservation.workloadId === workloadId;
  if (isUnverified(reservation) && isSameId) return [];
  // These repeat themselves or are refused, whoever asks.
  if ((status !== 'HELD' && status !== 'EXPIRED') || (alteration && !isSameId))
    return confirm(context, reservation, workloadId);

  if (alteration && state.ownerOf(workloadId) !== tenant)
    throw new ClaimRefused(`"${workloadId}" is gone, or is no longer this tenant's.`);
  if (!alteration && isAnothers(state, reservation, workloadId))
    throw new ClaimRefused(
      `"${workloadId}" is another workload's. Check the id, and that the workload was created as "${workload.name}" on ${state.index.nodeNameOf(nodeId)}, at the size that was placed. If the id has just been reused, confirm again once the backend shows the new workload.`,
    );
  const deadline = deadlineOf(policy, reservation);
  const isOverdue = now >= deadline;
  if (isOverdue && !isShownAsAsked(context, reservation, workloadId))
    throw new ClaimRefused(
      `the time for which a tenant's token may hold room is over, and no snapshot shows "${workloadId}" as it was placed. Confirm again once the backend does. ${ASK_THE_PLATFORM}`,
    );

  return confirm(context, reservation, workloadId, {
    deadline,
    ...(!alteration && { claimedBy: token }),
    // An overdue resize is there already, and needs only the next snapshot to warm up.
    ...(!(isOverdue && alteration) && {
      expiresAt: Math.max(
        now,
        Math.min(deadline, now + policy.reservations.startTimeoutSeconds * 1000),
      ),
    }),
  });
}

/** Verifies a claim, or ends it, if the snapshot and the other reservations now say enough. */
export function reviewClaim(context: Context, claim: Reservation): LedgerEvent[] {
  const { state } = context;
  if (isTaken(state, claim, claim.workloadId!))
    return [expired(claim, "Its id is another workload's")];
  return evidenceFor(state, claim, claim.workloadId!).verifies ? verify(context, claim) : [];
}

/**
 * Outlasting a rival shows nothing. So when either runs out of time the claim ends, and the ledger
 * remembers the workload as nobody's, which keeps every tenant from claiming it again.
 */
export function endDisputes({ state }: Context, due: readonly Reservation[]) {
  const dueIds = new Set(due.map(({ id }) => id));
  return [...new Set(due.map(({ workload }) => workload.name))]
    .flatMap((name) => state.ledger.named(name))
    .filter((claim) => {
      if (!isUnverified(claim)) return false;
      // A rival on another node only delays the claim until the workload has started.
      const rivals = evidenceFor(state, claim, claim.workloadId!).rivals.filter(
        ({ nodeId }) => nodeId === claim.nodeId,
      );
      return rivals.length > 0 && [claim, ...rivals].some(({ id }) => dueIds.has(id));
    })
    .map((claim) => ({
      ...expired(claim, `Berth cannot tell whether the workload is this one. ${ASK_THE_PLATFORM}`),
      disputed: true,
    }));
}

/** Releases the claims to a workload that has been deleted: the context's tenant's, or with none everybody's. */
export function withdrawClaims(
  context: Context,
  workloadId: string,
  name: string | undefined,
  reason: string,
): LedgerEvent[] {
  const { state, tenant } = context;
  return state.ledger
    .unverified()
    .filter(
      (claim) =>
        claim.workloadId === workloadId &&
        claim.workload.name === (name ?? claim.workload.name) &&
        (tenant === null || (claim.tenant === tenant && !isAnothers(state, claim, workloadId))),
    )
    .map((claim) => ({ ...released(claim, reason), ...lingeringAfter(context, claim) }));
}
