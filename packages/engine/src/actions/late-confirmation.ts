import { growthAt, quotaExcess } from '../constraints/quota.js';
import type { Reservation } from '../ledger/reservation.js';
import type { Context } from '../state/context.js';
import { placedUse } from '../state/counted.js';
import { ClaimRefused, isShownAsAsked } from './tenant-claims.js';

/**
 * An expired reservation gave its quota back, so confirming it takes that anew. A workload that a
 * snapshot shows is let through, since a refusal would only leave it uncounted.
 */
export function requireQuotaToRevive(
  context: Context,
  reservation: Reservation,
  workloadId: string,
  isTakenAtItsWord: boolean,
): void {
  const { state } = context;
  const { tenant, alteration } = reservation;
  if (tenant === null || isShownAsAsked(context, reservation, workloadId)) return;
  const asConfirmed = { ...reservation, confirmedAt: context.now };
  if (isTakenAtItsWord && !alteration && state.seenUnderId(asConfirmed, workloadId) !== undefined)
    return;

  const position = alteration ? state.index.unfinishedWorkload(workloadId) : undefined;
  const whole = placedUse(reservation);
  const gain = position === undefined ? whole : growthAt(state, position, tenant, whole)!.use;
  const excess = quotaExcess(context, tenant, [gain]);
  if (excess)
    throw new ClaimRefused(
      `the reservation has expired, and no snapshot shows "${workloadId}" as it was placed. ${excess.message} Confirm again once the backend shows it, or once there is quota.`,
    );
}
