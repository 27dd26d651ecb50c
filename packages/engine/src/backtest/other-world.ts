import type { WorkloadSpec } from '@berth/sdk';
import type { Ledger, LedgerEvent } from '../ledger/ledger.js';
import { departureOf, migrantAt } from '../migrate/migrant.js';
import type { Placement } from '../place/step.js';
import { fullCharge, type Charge } from '../state/charge.js';
import { ClusterState } from '../state/cluster-state.js';
import { Draft } from '../state/draft.js';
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
  draft?: Draft;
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
      difference.draft = undefined;
      this.#redraft(difference);
    }
  }

  record(event: LedgerEvent): void {
    this.state.record(event);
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
    else this.#redraft(difference);
  }

  /** Call it once the real reservation, if there is one, has been recorded. */
  diverge(difference: Omit<Difference, 'workloadId' | 'draft'>): void {
    const kept = { ...difference };
    this.#differences.set(kept.reservationId ?? nameKey(kept.tenant, kept.workload), kept);
    this.#redraft(kept);
  }

  /** A client that was refused asks again, and that is still one workload. */
  supersede(tenant: string | null, workload: WorkloadSpec): void {
    this.#drop(nameKey(tenant, workload));
  }

  #drop(key: string | undefined): void {
    const difference = this.#differences.get(key ?? '');
    if (!difference) return;
    difference.draft?.revert();
    this.#differences.delete(key!);
    this.#active.delete(difference);
    if (difference.workloadId !== undefined) this.#byWorkloadId.delete(difference.workloadId);
  }

  #redraft(difference: Difference): void {
    const { index, load } = this.state;
    const { reservationId, tenant, workload, spot } = difference;
    difference.draft?.revert();
    const real =
      reservationId === undefined
        ? undefined
        : this.#footprint(reservationId, difference.workloadId);
    const draft = (difference.draft = new Draft(load).lift(real?.leaves ?? []));
    const isOver = reservationId !== undefined && !real;
    if (isOver && !this.#isKnown(difference.workloadId)) this.#active.delete(difference);
    else this.#active.add(difference);
    if (!spot || isOver) return;

    const node = index.nodePosition(spot.nodeId);
    const disks = spot.disks.flatMap(({ storageId, sizeGiB }) => {
      const storage = index.storageOn(node, storageId ?? '');
      const isCounted =
        storage === undefined || (real?.isSeen && index.snapshot.storages[storage]!.shared);
      return isCounted ? [] : [{ storage, sizeGiB }];
    });
    const carried = real?.carries ?? [fullCharge(workload, tenant, node, [])];
    draft.add(
      carried.map((charge, at): Charge => ({
        ...charge,
        node,
        workload: undefined,
        disks: at === 0 ? disks : [],
      })),
    );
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
      const migrant = migrantAt(state, position);
      return { isSeen: true, carries: migrant.charges, leaves: departureOf(state, migrant) };
    }
    const charge = state.chargeOfReservation(reservationId);
    return charge && { isSeen: false, carries: [charge], leaves: [charge] };
  }
}

function nameKey(tenant: string | null, { name }: WorkloadSpec): string {
  return `${tenant ?? ''}\n${name}`;
}
