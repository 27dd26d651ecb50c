// What clients ask of reservations, turned into events. Asking again gives none.
import { BerthError } from '@berth/sdk';
import { startCooldown } from './cooldowns.js';
import { lingeringAfter, lingeringOf } from './lingering.js';
import { wouldOverbook } from './overbooking.js';
import { ID_REUSED } from './reused-ids.js';
import { dropEarlierRules } from './rule-upkeep.js';
import { cancelMove } from './moves.js';
import type { Context } from '../state/context.js';
import { namesakesOf } from './tenant-evidence.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import {
  isActive,
  isUnverified,
  released,
  WORKLOAD_GONE,
  type Reservation,
  type ReservationConfirmed,
  type ReservationHeld,
} from '../ledger/reservation.js';
import { namedNode, nameField } from '../text/names.js';

export type Existing = Pick<Reservation, 'workloadId' | 'tenant' | 'workload' | 'alteration'>;

export type Hold = Pick<Reservation, 'id' | 'decisionId' | 'workload' | 'nodeId' | 'disks'> & {
  /** For an existing workload, what the placement gave. */
  readonly existing?: Existing | undefined;
};

export function hold(context: Context, what: Hold, ttlSeconds?: number): ReservationHeld {
  const { state, policy, now, tenant } = context;
  const { id, decisionId, workload, nodeId, disks, existing } = what;
  return {
    type: 'reservation.held',
    reservationId: id,
    nameIsNew: !state.index.hasWorkloadNamed(workload.name),
    reservation: {
      id,
      decisionId,
      workload,
      nodeId,
      disks,
      tenant,
      status: 'HELD',
      createdAt: now,
      expiresAt: now + (ttlSeconds ?? policy.reservations.ttlSeconds) * 1000,
      workloadId: null,
      alteration: null,
      seen: false,
      runningSince: null,
      overbooked: false,
      reason: null,
      ...(tenant !== null && !existing && { namesakeIds: namesakesOf(state, workload, nodeId) }),
      ...existing,
    },
  };
}

function conflict({ id, status }: Reservation, consequence: string): BerthError {
  return new BerthError('CONFLICT', `Reservation ${id} is ${status}${consequence}`, 'id');
}

/**
 * The size that an earlier alteration waits for will not come, now that a later one has been made.
 * One that still holds storage stays, since the later one holds only its own growth.
 */
function overtaken({ state }: Context, { workloadId, createdAt, id }: Reservation): LedgerEvent[] {
  return state.ledger
    .alterationsOf(workloadId!)
    .filter(
      (other) => other.id !== id && other.status === 'CONFIRMED' && other.createdAt <= createdAt,
    )
    .filter((other) => !state.chargeOfReservation(other.id)?.disks.length)
    .map((other) => ({ type: 'reservation.settled', reservationId: other.id }));
}

/** Its id may have gone to another workload since it expired. */
function hasLostItsWorkload(
  { state }: Context,
  { workloadId, tenant, reason }: Reservation,
): boolean {
  return (
    reason === WORKLOAD_GONE ||
    state.index.unfinishedWorkload(workloadId!) === undefined ||
    (state.ownerOf(workloadId!) ?? tenant) !== tenant
  );
}

/** Backends reuse ids, so whoever had this one is gone. */
function forgetEarlierHolder(
  context: Context,
  heir: Reservation,
  workloadId: string,
): LedgerEvent[] {
  const { state, now } = context;
  const claimant = state.ledger.claimantOf(workloadId);
  // One that no snapshot has shown may be a second workload, confirmed under a wrong id. It keeps its room.
  if (claimant && claimant.runningSince === null && !claimant.seen) return [];
  const confirmedAt = heir.status === 'CONFIRMED' ? heir.confirmedAt : now;
  const isReplaced = state.seenUnderId({ ...heir, confirmedAt }, workloadId) !== undefined;
  return forget(context, workloadId, ID_REUSED, isReplaced);
}

/** The name is the ledger's, since the snapshot may show another workload under the id by now. */
export function forgotten({ state: { ledger } }: Context, workloadId: string) {
  const known =
    ledger.remembered.get(workloadId) ??
    ledger.claimantOf(workloadId) ??
    ledger.alterationsOf(workloadId)[0];
  const name = known?.workload.name ?? ledger.workloadCooldowns.get(workloadId)?.workloadName;
  return {
    type: 'workload.forgotten',
    workloadId,
    ...nameField('workloadName', workloadId, name ?? workloadId),
  } as const;
}

/** Ends all that Berth holds and remembers for a workload that is gone. If it `isReplaced`, the snapshot says so too. */
export function forget(
  context: Context,
  workloadId: string,
  reason: string,
  isReplaced = false,
): LedgerEvent[] {
  const { ledger } = context.state;
  const claimant = ledger.claimantOf(workloadId);
  const ended: LedgerEvent[] = [
    ...[...(claimant ? [claimant] : []), ...ledger.alterationsOf(workloadId)].map((one) =>
      released(one, reason),
    ),
    ...(ledger.isMoving(workloadId) ? [...ledger.moves.values()] : [])
      .filter((move) => move.workloadId === workloadId)
      .flatMap((move) => cancelMove(context, move, `${reason}.`)),
  ];
  const isKnown =
    ended.length > 0 ||
    ledger.remembered.has(workloadId) ||
    ledger.workloadCooldowns.has(workloadId);
  if (!isKnown) return [];
  const lingering = isReplaced ? undefined : lingeringOf(context, workloadId);
  return [...ended, { ...forgotten(context, workloadId), ...(lingering && { lingering }) }];
}

/** Makes the id that a tenant's token has confirmed with the reservation's own. */
export function verify(context: Context, claim: Reservation): LedgerEvent[] {
  const { id, workloadId } = claim;
  return [
    ...forgetEarlierHolder(context, claim, workloadId!),
    { type: 'reservation.verified', reservationId: id, workloadId: workloadId! },
  ];
}

/** Without `terms`, which bind a tenant's token, the client's word settles whose the workload is. */
export function confirm(
  context: Context,
  reservation: Reservation,
  workloadId: string,
  terms: Partial<Pick<ReservationConfirmed, 'claimedBy' | 'deadline' | 'expiresAt'>> = {},
): LedgerEvent[] {
  const { status } = reservation;
  if (status === 'RELEASED') throw conflict(reservation, ', so it holds nothing. Place again.');
  if (status === 'CONFIRMED' || status === 'SETTLED') {
    if (reservation.workloadId === workloadId)
      return isUnverified(reservation) ? verify(context, reservation) : [];
    const consequence = ` as workload "${reservation.workloadId}". Another needs its own placement.`;
    throw conflict(reservation, consequence);
  }
  if (reservation.alteration && reservation.workloadId !== workloadId)
    throw conflict(
      reservation,
      `, for the workload "${reservation.workloadId}". Confirm it with that id.`,
    );

  const late = status === 'EXPIRED';
  if (late && reservation.alteration && hasLostItsWorkload(context, reservation))
    throw conflict(reservation, ', and the workload that it was for is gone.');
  const takesId = !reservation.alteration && terms.claimedBy === undefined;
  return [
    ...(reservation.alteration ? overtaken(context, reservation) : []),
    ...(takesId ? dropEarlierRules(context, reservation, workloadId) : []),
    ...(takesId ? forgetEarlierHolder(context, reservation, workloadId) : []),
    {
      type: 'reservation.confirmed',
      reservationId: reservation.id,
      workloadId,
      confirmedAt: context.now,
      expiresAt: context.now + context.policy.reservations.startTimeoutSeconds * 1000,
      overbooked: late && wouldOverbook(context, reservation, workloadId),
      ...terms,
      ...(late && { revived: reservation }),
    },
  ];
}

export function extend(
  { now }: Context,
  reservation: Reservation,
  ttlSeconds: number,
  deadline = Infinity,
): LedgerEvent[] {
  if (!isActive(reservation)) {
    throw conflict(reservation, '; only one that is HELD or CONFIRMED can be extended.');
  }
  const expiresAt = Math.min(deadline, now + ttlSeconds * 1000);
  // A heartbeat meant for the hold must not cut short the longer wait for the workload to start.
  const shortensStart =
    reservation.status === 'CONFIRMED' && expiresAt <= (reservation.expiresAt ?? Infinity);
  if (shortensStart) return [];
  return [{ type: 'reservation.extended', reservationId: reservation.id, expiresAt }];
}

export function release(
  context: Context,
  reservation: Reservation,
  { reason, nodeFault }: { reason: string | null; nodeFault: boolean },
): LedgerEvent[] {
  if (reservation.status === 'RELEASED') return [];
  if (reservation.status === 'SETTLED') {
    throw conflict(reservation, ': its workload runs, and frees its room by being deleted.');
  }
  const seconds = nodeFault ? context.policy.nodeCooldownSeconds : 0;
  const fault = reason ?? 'A workload could not be created on it';
  return [
    { ...released(reservation, reason, nodeFault), ...lingeringAfter(context, reservation) },
    ...startCooldown(context, seconds, namedNode(context.state.index, reservation.nodeId), fault),
  ];
}
