import type { WorkloadSpec } from '@berth/sdk';
import type { Lingering } from './lingering.js';
import { packWorkloadOf } from './packed-labels.js';

export type ReservationStatus = 'HELD' | 'CONFIRMED' | 'SETTLED' | 'RELEASED' | 'EXPIRED';

export const WORKLOAD_GONE = 'Its workload is gone';

export interface PlacedDisk {
  readonly sizeGiB: number;
  /** Null on a cluster that lists no storages. */
  readonly storageId: string | null;
}

/** What a reservation for an existing workload adds to it. The sizes to reach are the reservation's own. */
export interface Alteration {
  readonly fromNodeId: string;
  readonly wasRunning: boolean;
  readonly resizes: boolean;
  /** The use to keep room for: what it had and the difference, or for a start its whole size. */
  readonly usedCpuCores: number;
  readonly usedMemoryMiB: number;
  /** Parallel to the reservation's disks: what each needs of its storage. */
  readonly growthGiB: readonly number[];
}

/** Capacity promised to one workload. Times are milliseconds since the epoch. */
export interface Reservation {
  readonly id: string;
  readonly decisionId: string;
  readonly tenant: string | null;
  readonly workload: WorkloadSpec;
  readonly nodeId: string;
  readonly disks: readonly PlacedDisk[];
  readonly status: ReservationStatus;
  readonly createdAt: number;
  /** Null while nothing but the warm-up is awaited, and once it is settled or released. */
  readonly expiresAt: number | null;
  /** Null unless it resizes or starts an existing workload. */
  readonly alteration: Alteration | null;
  /** A snapshot has shown its workload, although not running. */
  readonly seen: boolean;
  /** The backend's id, known from confirmation on, or for an alteration from the start. */
  readonly workloadId: string | null;
  /** Absent until it is confirmed. */
  readonly confirmedAt?: number;
  /** When the first of an unbroken run of snapshots showed it running. */
  readonly runningSince: number | null;
  /** It was confirmed after it had expired, and its room had been given away. */
  readonly overbooked: boolean;
  /** Why it was released or expired. */
  readonly reason: string | null;
  /** For a tenant's new workload, those that had its name before it. Absent when they are not known. */
  readonly namesakeIds?: readonly string[];
  /** The name of the tenant's token that confirmed it, until its workload is verified to be its own. */
  readonly claimedBy?: string;
  /** Given when a tenant's token confirmed it. After this it no longer waits for its workload to run. */
  readonly deadline?: number;
}

interface About<Type extends string> {
  readonly type: `reservation.${Type}`;
  readonly reservationId: string;
}

export interface ReservationHeld extends About<'held'> {
  readonly reservation: Reservation;
  /** No workload had its name, so one that appears under that name is this one. */
  readonly nameIsNew: boolean;
}

export interface ReservationConfirmed
  extends About<'confirmed'>, Pick<Reservation, 'claimedBy' | 'deadline'> {
  readonly workloadId: string;
  readonly confirmedAt?: number;
  readonly expiresAt: number;
  readonly overbooked: boolean;
  /** Given when it had expired, since the ledger no longer has it. */
  readonly revived?: Reservation;
}

export type ReservationEvent =
  | ReservationHeld
  | ReservationConfirmed
  | (About<'verified'> & { readonly workloadId: string })
  | (About<'extended'> & { readonly expiresAt: number })
  | (About<'running'> & { readonly since: number })
  | (About<'interrupted'> & { readonly expiresAt: number })
  | About<'seen'>
  | About<'settled'>
  | (About<'released'> & {
      readonly reason: string | null;
      readonly nodeFault: boolean;
      readonly lingering?: Lingering;
    })
  | (About<'expired'> & {
      readonly reason: string;
      readonly workloadExists: boolean;
      /** Its workload could as well be another reservation's, and stays nobody's. */
      readonly disputed?: boolean;
      readonly lingering?: Lingering;
    });

export function released({ id }: Reservation, reason: string | null, nodeFault = false) {
  return { type: 'reservation.released', reservationId: id, reason, nodeFault } as const;
}

export function expired({ id }: Reservation, reason: string, workloadExists = false) {
  return { type: 'reservation.expired', reservationId: id, reason, workloadExists } as const;
}

export function isActive({ status }: Reservation): boolean {
  return status === 'HELD' || status === 'CONFIRMED';
}

/** It has been confirmed with an id that is not yet known to be its own. */
export function isUnverified({ status, claimedBy }: Reservation): boolean {
  return status === 'CONFIRMED' && claimedBy !== undefined;
}

/** The id that the event makes its reservation's own, if it does. */
export function idTakenBy(event: ReservationEvent): string | undefined {
  const takes =
    event.type === 'reservation.verified' ||
    (event.type === 'reservation.confirmed' && event.claimedBy === undefined);
  return takes ? event.workloadId : undefined;
}

/** The reservation as `event` leaves it. The ledger and the reservations table both follow this. */
export function evolve(before: Reservation | undefined, event: ReservationEvent): Reservation {
  if (event.type === 'reservation.held') return packWorkloadOf(event.reservation);
  const current = before ?? (event.type === 'reservation.confirmed' ? event.revived : undefined);
  if (!current)
    throw new Error(`${event.type} names the unknown reservation ${event.reservationId}`);

  switch (event.type) {
    case 'reservation.confirmed': {
      const { workloadId, confirmedAt, expiresAt, overbooked, claimedBy, deadline } = event;
      const given = { workloadId, confirmedAt, expiresAt, overbooked, claimedBy, deadline };
      const fresh = { runningSince: null, seen: false, reason: null };
      return { ...packWorkloadOf(current), ...given, ...fresh, status: 'CONFIRMED' };
    }
    case 'reservation.verified':
      return { ...current, claimedBy: undefined };
    case 'reservation.extended':
      return { ...current, expiresAt: event.expiresAt };
    case 'reservation.running':
      return { ...current, runningSince: event.since, expiresAt: null };
    case 'reservation.interrupted':
      return { ...current, runningSince: null, expiresAt: event.expiresAt };
    case 'reservation.seen':
      return { ...current, seen: true };
    case 'reservation.settled':
      return { ...current, status: 'SETTLED', expiresAt: null };
    case 'reservation.released':
      return { ...current, status: 'RELEASED', expiresAt: null, reason: event.reason };
    case 'reservation.expired':
      return { ...current, status: 'EXPIRED', reason: event.reason };
  }
}
