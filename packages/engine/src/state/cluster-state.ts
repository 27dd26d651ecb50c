import type { NodeStatus, Snapshot, Workload } from '@berth/sdk';
import { Ledger, type LedgerEvent, type Remembered } from '../ledger/ledger.js';
import { isLeaving, type Removal } from '../ledger/removal.js';
import type { Reservation, ReservationEvent } from '../ledger/reservation.js';
import { isSettingsEvent } from '../ledger/settings.js';
import { alterationCharge, awaitsMove } from './alteration-charge.js';
import { rememberedCharge, reservationCharge, type Charge } from './charge.js';
import { withPlacedDisks } from './disks.js';
import { moveCharges, removalCharges } from './action-charges.js';
import { hasFigures, type SnapshotIndex } from './snapshot-index.js';
import { State } from './state.js';
import { TenantUse } from './tenant-use.js';
import { indexWith } from './with-settings.js';

/**
 * A snapshot with the ledger added. It follows events one at a time, and always equals a state
 * built afresh from the same snapshot and ledger.
 */
export class ClusterState extends State {
  readonly #byReservation = new Map<string, Charge>();
  readonly #byRememberedWorkload = new Map<string, Charge>();
  readonly #byAction = new Map<string, readonly Charge[]>();
  /** The decision that removes each node that is leaving. */
  readonly #leaving = new Map<string, string>();
  #tenantUse: TenantUse | undefined;

  constructor(
    /** Of the snapshot as the backend gave it. */
    readonly reported: SnapshotIndex,
    /** When the snapshot's read began. */
    readonly observedAt: number,
    readonly ledger = new Ledger(),
  ) {
    // Settings change no position, so both indexes have the same.
    super(indexWith(reported, ledger.settings));
    for (const node of this.ready.keys()) this.setReady(node, this.#isReady(node));
    const altered = new Set<string>();
    for (const { id, alteration, workloadId } of ledger.reservations.values()) {
      if (alteration) altered.add(workloadId!);
      else this.#chargeReservation(id);
    }
    for (const workloadId of ledger.remembered.keys()) this.#chargeRemembered(workloadId);
    for (const workloadId of altered) this.#chargeAlterations(workloadId);
    for (const id of ledger.moves.keys()) this.#chargeAction(id);
    for (const removal of ledger.removals.values()) this.#chargeAction(removal.id, removal);
  }

  get snapshot(): Snapshot {
    return this.index.snapshot;
  }

  /** It is counted when it is first asked for, so that it costs nothing where there are no quotas. */
  get tenantUse(): TenantUse {
    return (this.#tenantUse ??= new TenantUse(this));
  }

  /** The backend's status, or what Berth has done to the node. */
  statusOf(node: number): { status: NodeStatus; reason: string | null } {
    const { id, status, statusReason } = this.snapshot.nodes[node]!;
    const remover = this.#leaving.get(id);
    if (remover !== undefined && status !== 'offline')
      return { status: 'draining', reason: `removed by decision ${remover}` };
    if (this.isClosed(node) && status === 'ready')
      return { status: 'draining', reason: 'this plan empties it' };
    const cordon = this.ledger.cordons.get(id);
    if (status !== 'ready' || cordon === undefined) return { status, reason: statusReason ?? null };
    return { status: 'cordoned', reason: cordon };
  }

  /** A scale-in is removing it, or has. */
  isLeaving(node: number): boolean {
    return this.#leaving.has(this.index.nodeId(node));
  }

  record(event: LedgerEvent): void {
    if (this.#tenantUse) this.#tenantUse.follow(event, () => this.#record(event));
    else this.#record(event);
  }

  #record(event: LedgerEvent): void {
    if ('reservationId' in event) return this.#recordOnReservation(event);
    const removal = 'actionId' in event ? this.ledger.removals.get(event.actionId) : undefined;
    this.ledger.apply(event);
    if (event.type === 'workload.forgotten') this.#chargeWorkload(event.workloadId);
    else if (isSettingsEvent(event)) this.#applySettings();
    else if ('actionId' in event) {
      // A removal holds the same room before and after its start, unless that gives it new homes.
      if (!removal || event.type !== 'action.started' || 'homes' in event)
        this.#chargeAction(event.actionId, removal);
    } else if ('nodeId' in event) this.#refresh(event.nodeId);
  }

  /** The position of the snapshot's workload that an active reservation turned into. */
  seenAs(reservation: Reservation): number | undefined {
    const { id, workloadId, workload } = reservation;
    const { claimsByName, claimsByWorkloadId, remembered } = this.ledger;
    if (reservation.alteration) {
      const position = this.index.unfinishedWorkload(workloadId!);
      const shown = this.snapshot.workloads[position ?? -1];
      // Until it has moved, the hold is an arrival on its target like any other.
      return shown && awaitsMove(reservation, shown) ? undefined : position;
    }
    if (workloadId !== null) {
      return claimsByWorkloadId.get(workloadId) === id
        ? this.seenUnderId(reservation, workloadId)
        : undefined;
    }
    if (claimsByName.get(workload.name) !== id) return undefined;
    const [position, namesake] = this.index.workloadsNamed(workload.name);
    if (position === undefined || namesake !== undefined) return undefined;
    const { id: namesakeId, tenant, nodeId } = this.snapshot.workloads[position]!;
    if (tenant !== undefined && tenant !== reservation.tenant) return undefined;
    // A name alone must not put a tenant's rules on a workload that the backend gives to nobody.
    if (tenant === undefined && reservation.namesakeIds && nodeId !== reservation.nodeId)
      return undefined;
    if (claimsByWorkloadId.has(namesakeId) || remembered.has(namesakeId)) return undefined;
    return this.seenUnderId(reservation, namesakeId);
  }

  seenUnderId(reservation: Reservation, workloadId: string): number | undefined {
    // In a snapshot from before the reservation, the id can only be an earlier workload's.
    if (this.observedAt <= reservation.createdAt) return undefined;
    const position = this.index.unfinishedWorkload(workloadId);
    if (position === undefined || this.observedAt > (reservation.confirmedAt ?? -Infinity)) {
      return position;
    }
    // In one from before the confirmation it still may be, if name and node both say so.
    const { name, nodeId } = this.snapshot.workloads[position]!;
    const namedOtherwise = name !== reservation.workload.name && name !== workloadId;
    return namedOtherwise && nodeId !== reservation.nodeId ? undefined : position;
  }

  /** The snapshot's workload has an active reservation, by its id or by its name. */
  isReserved(position: number): boolean {
    if (this.ledger.reservations.size === 0) return false;
    const { id } = this.snapshot.workloads[position]!;
    return this.ledger.claimsByWorkloadId.has(id) || this.reservationAt(position) !== undefined;
  }

  /** What a workload was placed with, and what that adds to the snapshot's figures for it. */
  topUpOf(position: number): (Remembered & { charge: Charge }) | undefined {
    if (this.ledger.size === 0) return undefined;
    const { id } = this.snapshot.workloads[position]!;
    const reservation = this.reservationAt(position);
    const placed = reservation ?? this.ledger.remembered.get(id);
    const charge = reservation
      ? this.#byReservation.get(reservation.id)
      : this.rememberedChargeOf(id);
    return (
      placed &&
      charge && { tenant: placed.tenant, workload: placed.workload, disks: placed.disks, charge }
    );
  }

  /** The snapshot's workload, with the disks that it was placed with if the snapshot lists none. */
  workloadAt(position: number): Workload {
    return withPlacedDisks(this.snapshot.workloads[position]!, this.topUpOf(position));
  }

  /** All that the ledger adds to a workload, in the order in which each builds on the last. */
  chargesOn(position: number): Charge[] {
    const { id } = this.snapshot.workloads[position]!;
    const altering = this.ledger
      .alterationsOf(id)
      .map((reservation) => this.#byReservation.get(reservation.id));
    return [this.#baseChargeOf(id), ...altering].filter((charge) => charge !== undefined);
  }

  /** The backend's word goes over the ledger's. Undefined when nobody has said. */
  ownerOf(workloadId: string): string | undefined {
    const shown = this.index.shownAs(workloadId);
    const reported = this.#showsEarlierHolder(workloadId) ? undefined : shown?.tenant;
    return reported ?? this.ledger.knownAs(workloadId)?.tenant ?? undefined;
  }

  /** The owner of the snapshot's workload, which is not that of its id once the id has been reused. */
  ownerAt(position: number): string | undefined {
    const { id, tenant } = this.snapshot.workloads[position]!;
    if (tenant !== undefined || this.ledger.size === 0) return tenant;
    if (this.#showsEarlierHolder(id)) return undefined;
    return this.ledger.knownAs(id)?.tenant ?? undefined;
  }

  chargesOf(actionId: string): readonly Charge[] {
    return this.#byAction.get(actionId) ?? [];
  }

  chargeOfReservation(id: string): Charge | undefined {
    return this.#byReservation.get(id);
  }

  /** The charge for what Berth remembers of a settled workload. */
  rememberedChargeOf(workloadId: string): Charge | undefined {
    return this.#byRememberedWorkload.get(workloadId);
  }

  #showsEarlierHolder(workloadId: string): boolean {
    const claimant = this.ledger.claimantOf(workloadId);
    return (
      claimant !== undefined &&
      this.observedAt <= (claimant.confirmedAt ?? -Infinity) &&
      this.index.shownAs(workloadId)?.name !== claimant.workload.name
    );
  }

  /** Settings change zones and workloads' groups, and the charges that take a workload to another node carry those. */
  #applySettings(): void {
    const index = indexWith(this.reported, this.ledger.settings);
    if (index === this.index) return;
    this.index = index;
    this.load.regroup(index);
    const { reservations, moves, removals } = this.ledger;
    for (const { alteration, workloadId } of reservations.values())
      if (alteration) this.#chargeAlterations(workloadId!);
    for (const id of [...moves.keys(), ...removals.keys()]) this.#chargeAction(id);
  }

  /** The active reservation that turned into the snapshot's workload. */
  reservationAt(position: number): Reservation | undefined {
    const { id, name } = this.snapshot.workloads[position]!;
    const { claimsByName, claimsByWorkloadId, reservations } = this.ledger;
    const claimant = reservations.get(claimsByWorkloadId.get(id) ?? claimsByName.get(name) ?? '');
    return claimant && this.seenAs(claimant) === position ? claimant : undefined;
  }

  /** `before` is the removal that it was, if it was one. */
  #chargeAction(id: string, before?: Removal): void {
    for (const charge of this.chargesOf(id)) this.load.add(charge, -1);
    const [move, removal] = [this.ledger.moves.get(id), this.ledger.removals.get(id)];
    if (move) this.#byAction.set(id, moveCharges(this.index, move));
    else if (removal)
      this.#byAction.set(
        id,
        removalCharges(this.index, removal, this.ledger, this.#byRememberedWorkload),
      );
    else this.#byAction.delete(id);
    for (const charge of this.chargesOf(id)) this.load.add(charge, 1);

    const { nodeId, decisionId } = removal ?? before ?? {};
    if (nodeId === undefined) return;
    if (removal && isLeaving(removal)) this.#leaving.set(nodeId, decisionId!);
    else if (this.#leaving.get(nodeId) === decisionId) this.#leaving.delete(nodeId);
    this.#refresh(nodeId);
  }

  #refresh(nodeId: string): void {
    const node = this.index.nodePosition(nodeId);
    if (node !== undefined) this.setReady(node, this.#isReady(node));
  }

  #isReady(node: number): boolean {
    return this.statusOf(node).status === 'ready' && hasFigures(this.snapshot.nodes[node]!);
  }

  #recordOnReservation(event: ReservationEvent): void {
    const { reservations, claimsByName, claimsByWorkloadId } = this.ledger;
    const subject =
      reservations.get(event.reservationId) ??
      ('reservation' in event ? event.reservation : 'revived' in event ? event.revived : undefined);
    const workloadId = 'workloadId' in event ? event.workloadId : subject?.workloadId;
    // The event may take a name or an id away from another reservation.
    const rivals = [
      subject && claimsByName.get(subject.workload.name),
      workloadId && claimsByWorkloadId.get(workloadId),
    ];

    this.ledger.apply(event);
    for (const id of new Set([event.reservationId, ...rivals])) if (id) this.#chargeReservation(id);
    if (workloadId) this.#chargeWorkload(workloadId);
  }

  /** Who owns a workload has changed, and with it whether a hold of the same name is that workload. */
  #chargeWorkload(workloadId: string): void {
    this.#chargeRemembered(workloadId);
    this.#chargeAlterations(workloadId);
    const position = this.index.workloadPosition(workloadId);
    if (position === undefined) return;
    const { name, nodeId } = this.snapshot.workloads[position]!;
    const namesake = this.ledger.claimsByName.get(name);
    if (namesake !== undefined) this.#chargeReservation(namesake);
    if (!this.#leaving.has(nodeId)) return;
    for (const removal of this.ledger.removals.values())
      if (removal.nodeId === nodeId) this.#chargeAction(removal.id);
  }

  /** A hold that is matched by name alone is left out: it can come and go without its workload's id being named. */
  #baseChargeOf(workloadId: string): Charge | undefined {
    const claimed = this.#byReservation.get(this.ledger.claimsByWorkloadId.get(workloadId) ?? '');
    return claimed?.workload === undefined ? this.rememberedChargeOf(workloadId) : claimed;
  }

  #chargeAlterations(workloadId: string): void {
    const position = this.index.unfinishedWorkload(workloadId);
    const base = this.#baseChargeOf(workloadId);
    const earlier = base ? [base] : [];
    for (const reservation of this.ledger.alterationsOf(workloadId)) {
      const charge =
        position === undefined
          ? undefined
          : alterationCharge(this.index, reservation, position, earlier);
      this.#replace(this.#byReservation, reservation.id, charge);
      if (charge) earlier.push(charge);
    }
  }

  #chargeReservation(id: string): void {
    const reservation = this.ledger.reservations.get(id);
    if (reservation?.alteration) return;
    const charge =
      reservation && reservationCharge(this.index, reservation, this.seenAs(reservation));
    this.#replace(this.#byReservation, id, charge);
  }

  #chargeRemembered(workloadId: string): void {
    const remembered = this.ledger.remembered.get(workloadId);
    const position = this.index.unfinishedWorkload(workloadId);
    const charge =
      remembered && position !== undefined
        ? rememberedCharge(this.index, remembered, position)
        : undefined;
    this.#replace(this.#byRememberedWorkload, workloadId, charge);
  }

  #replace(charges: Map<string, Charge>, key: string, charge: Charge | undefined): void {
    const previous = charges.get(key);
    if (previous) this.load.add(previous, -1);
    if (charge) {
      this.load.add(charge, 1);
      charges.set(key, charge);
    } else charges.delete(key);
  }
}
