// How much memory a ledger takes, and how much of it each tenant's reservations do.
import type { Remembered } from './ledger.js';
import { footprintOf, heapBytesOf, pack } from './packed-labels.js';
import type { Reservation } from './reservation.js';

/** A reservation's own fields, its charge and its places in the indexes. */
const BYTES_PER_RESERVATION = 1024;
/** A group of its own has two maps in the cluster's state. */
const BYTES_PER_RULE = 1024;
/** Ordinary labels and selectors stay below this. */
const MAX_ORDINARY_BYTES = 4096;

/** Estimates. The two are limited apart, so that a ledger full of bulky workloads still takes ordinary ones. */
export interface HeldBytes {
  readonly ordinary: number;
  readonly bulky: number;
}

export const NO_BYTES: HeldBytes = { ordinary: 0, bulky: 0 };

export function addBytes(a: HeldBytes, b: HeldBytes, sign: 1 | -1 = 1): HeldBytes {
  return { ordinary: a.ordinary + sign * b.ordinary, bulky: a.bulky + sign * b.bulky };
}

function bytesOfWorkload({ workload, disks }: Remembered): HeldBytes {
  const { heapBytes, packedBytes } = footprintOf(pack(workload));
  const bulky = packedBytes > MAX_ORDINARY_BYTES ? packedBytes : 0;
  const { affinity, spread = [], hostPorts = [] } = workload;
  const rules = affinity.length + spread.length + hostPorts.length;
  const onHeap = heapBytes + heapBytesOf(disks) + rules * BYTES_PER_RULE;
  return { ordinary: onHeap + packedBytes - bulky, bulky };
}

export function bytesOf(reservation: Reservation): HeldBytes {
  const ordinary = BYTES_PER_RESERVATION + heapBytesOf(reservation.namesakeIds);
  return addBytes(bytesOfWorkload(reservation), { ordinary, bulky: 0 });
}

export interface TenantHoldings {
  /** Its reservations whose workloads no snapshot shows running as they were placed. */
  readonly count: number;
  readonly bytes: number;
}

export class Holdings {
  bytes = NO_BYTES;
  readonly #byTenant = new Map<string, TenantHoldings>();

  of(tenant: string): TenantHoldings {
    return this.#byTenant.get(tenant) ?? { count: 0, bytes: 0 };
  }

  addReservation(reservation: Reservation, sign: 1 | -1): void {
    const { tenant, runningSince } = reservation;
    const added = bytesOf(reservation);
    this.bytes = addBytes(this.bytes, added, sign);
    if (tenant === null || runningSince !== null) return;
    const { count, bytes } = this.of(tenant);
    if (count + sign === 0) this.#byTenant.delete(tenant);
    else
      this.#byTenant.set(tenant, {
        count: count + sign,
        bytes: bytes + sign * (added.ordinary + added.bulky),
      });
  }

  /** An ordinary one is free, since the snapshot's own limit bounds how many there are. */
  addRemembered(remembered: Remembered, sign: 1 | -1): void {
    const { ordinary, bulky } = bytesOfWorkload(remembered);
    const excess = { ordinary: Math.max(0, ordinary - MAX_ORDINARY_BYTES), bulky };
    this.bytes = addBytes(this.bytes, excess, sign);
  }
}
