import type { WorkloadSpec } from '@berth/sdk';
import type { Ledger, LedgerEvent } from '../ledger/ledger.js';
import { isSettingsEvent } from '../ledger/settings.js';
import { memberAt } from '../state/member.js';
import type { Placement } from '../questions/place/candidates.js';
import { chargeOf, fullCharge, type Charge } from '../state/charge.js';
import { ClusterState } from '../state/cluster-state.js';
import type { SnapshotIndex } from '../state/snapshot-index.js';

type Spot = Pick<Placement, 'nodeId' | 'disks'>;

/** A workload that the other strategy put elsewhere, refused, or alone accepted. */
interface Difference {
  /** Absent when it was refused in reality. */
  readonly reservationId?: string;
  readonly tenant: string | null;
  readonly workload: WorkloadSpec;
  /** Absent when the other strategy refused it. */
  readonly spot?: Spot;
  workloadId?: string;
  /** What it has taken off the load, and what it has added. */
  shift?: { readonly lifted: readonly Charge[]; readonly added: readonly Charge[] };
}

/**
 * The cluster as it really was, but with each workload that another strategy decided otherwise
 * lifted from its real node and set down on that one, at the use that it really had.
 */
export class OtherWorld {
  state: ClusterState;
  /** By reservation id, or for what only this world accepted, by tenant and name. */
  readonly #differences = new Map<string, Difference>();
  /** The differences that weigh on the load. An expired one rests until it is confirmed after all. */
  readonly #active = new Set<Difference>();
  readonly #byWorkloadId = new Map<string, string>();

  constructor(index: SnapshotIndex, observedAt: number, ledger: Ledger) {
    this.state = new ClusterState(index, observedAt, ledger);
  }

  takeSnapshot(index: SnapshotIndex, observedAt: number): void {
    this.state = new ClusterState(index, observedAt, this.state.ledger);
    for (const difference of this.#active) {
      difference.shift = undefined;
      this.#reapply(difference);
    }
  }

  record(event: LedgerEvent): void {
    this.state.record(event);
    if (isSettingsEvent(event)) for (const difference of this.#active) this.#reapply(difference);
    if (event.type === 'workload.forgotten')
      return this.#drop(this.#byWorkloadId.get(event.workloadId));
    if (!('reservationId' in event)) return;
    if (event.type === 'reservation.confirmed') {
      // Backends reuse ids, so whoever had this one is gone, unless it is being resized or started.
      const earlier = this.#byWorkloadId.get(event.workloadId);
      const isNew = !this.state.ledger.reservations.get(event.reservationId)?.alteration;
      if (isNew && earlier !== event.reservationId) this.#drop(earlier);
    }
    const difference = this.#differences.get(event.reservationId);
    if (!difference) return;
    if (event.type === 'reservation.confirmed') {
      this.#byWorkloadId.delete(difference.workloadId ?? '');
      difference.workloadId = event.workloadId;
      this.#byWorkloadId.set(event.workloadId, event.reservationId);
    }
    // One that has expired can still be confirmed.
    if (event.type === 'reservation.released') this.#drop(event.reservationId);
    else this.#reapply(difference);
  }

  /** Call it once the real reservation, if there is one, has been recorded. */
  diverge(difference: Omit<Difference, 'workloadId' | 'shift'>): void {
    const { reservationId, tenant, workload } = difference;
    this.#differences.set(reservationId ?? nameKey(tenant, workload), difference);
    this.#reapply(difference);
  }

  /** A client that was refused asks again, and that is still one workload. */
  supersede(tenant: string | null, workload: WorkloadSpec): void {
    this.#drop(nameKey(tenant, workload));
  }

  #drop(key: string | undefined): void {
    const difference = this.#differences.get(key ?? '');
    if (!difference) return;
    this.#shift(difference, undefined);
    this.#differences.delete(key!);
    this.#active.delete(difference);
    if (difference.workloadId !== undefined) this.#byWorkloadId.delete(difference.workloadId);
  }

  #reapply(difference: Difference): void {
    const { index } = this.state;
    const { reservationId, tenant, workload, spot } = difference;
    this.#shift(difference, undefined);
    const real =
      reservationId === undefined
        ? undefined
        : this.#footprint(reservationId, difference.workloadId);
    const lifted = real?.leaves ?? [];
    const isOver = reservationId !== undefined && !real;
    if (isOver && !this.#isKnown(difference.workloadId)) this.#active.delete(difference);
    else this.#active.add(difference);
    if (!spot || isOver) return this.#shift(difference, { lifted, added: [] });

    const node = index.nodePosition(spot.nodeId);
    const disks = spot.disks.flatMap(({ storageId, sizeGiB }) => {
      const storage = index.storageOn(node, storageId ?? '');
      const isCounted =
        storage === undefined || (real?.isSeen && index.snapshot.storages[storage]!.shared);
      return isCounted ? [] : [{ storage, sizeGiB }];
    });
    const carried = real?.carries ?? [fullCharge(workload, tenant, node, [])];
    const added = carried.map((charge, at) =>
      chargeOf({ ...charge, node, workload: undefined, disks: at === 0 ? disks : [] }),
    );
    this.#shift(difference, { lifted, added });
  }

  /** Differences end in any order, so they change the load itself, outside the state's undo log. */
  #shift(difference: Difference, next: Difference['shift']): void {
    const { load } = this.state;
    for (const charge of difference.shift?.added ?? []) load.add(charge, -1);
    for (const charge of difference.shift?.lifted ?? []) load.add(charge, 1);
    for (const charge of next?.added ?? []) load.add(charge, 1);
    for (const charge of next?.lifted ?? []) load.add(charge, -1);
    difference.shift = next;
  }

  #isKnown(workloadId = ''): boolean {
    const { remembered, claimsByWorkloadId } = this.state.ledger;
    return remembered.has(workloadId) || claimsByWorkloadId.has(workloadId);
  }

  /** What the workload takes where it really is. Undefined while it takes nothing. */
  #footprint(reservationId: string, workloadId: string | undefined) {
    const { state } = this;
    const reservation = state.ledger.reservations.get(reservationId);
    const isKnown = workloadId !== undefined && this.#isKnown(workloadId);
    const position = reservation
      ? state.seenAs(reservation)
      : isKnown
        ? state.index.unfinishedWorkload(workloadId)
        : undefined;
    if (position !== undefined) {
      const { charges, present } = memberAt(state, position);
      return { isSeen: true, carries: charges, leaves: present };
    }
    const charge = state.chargeOfReservation(reservationId);
    return charge && { isSeen: false, carries: [charge], leaves: [charge] };
  }
}

function nameKey(tenant: string | null, { name }: WorkloadSpec): string {
  return `${tenant ?? ''}\n${name}`;
}
