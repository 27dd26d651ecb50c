import type { WorkloadSpec } from '@berth/sdk';
import { MAX_TTL_SECONDS } from '../policy.js';
import { evolveMove, type ActionEvent, type Move } from './move.js';
import { evolve, isActive, type Reservation, type ReservationEvent } from './reservation.js';

export interface NodeCooldown {
  readonly nodeId: string;
  readonly reason: string;
  readonly until: number;
}

export interface WorkloadCooldown {
  readonly workloadId: string;
  readonly reason: string;
  readonly until: number;
}

/** Automatic action is paused. */
export interface Pause {
  readonly reason: string | null;
}

/** What a workload was placed with, kept after its reservation because backends do not store it. */
export interface Remembered {
  readonly tenant: string | null;
  readonly workload: WorkloadSpec;
}

export type LedgerEvent =
  | ReservationEvent
  | ActionEvent
  | ({ readonly type: 'automation.paused' } & Pause)
  | { readonly type: 'automation.resumed' }
  | { readonly type: 'node.cordoned'; readonly nodeId: string; readonly reason: string | null }
  | { readonly type: 'node.uncordoned'; readonly nodeId: string }
  | ({ readonly type: 'cooldown.started' } & (NodeCooldown | WorkloadCooldown))
  | { readonly type: 'workload.forgotten'; readonly workloadId: string };

/** The whole ledger as JSON. */
export interface LedgerCheckpoint {
  readonly reservations: readonly Reservation[];
  readonly claimsByName: readonly (readonly [string, string])[];
  readonly claimsByWorkloadId: readonly (readonly [string, string])[];
  readonly remembered: readonly (readonly [string, Remembered])[];
  readonly cordons: readonly (readonly [string, string | null])[];
  readonly cooldowns: readonly NodeCooldown[];
  readonly workloadCooldowns: readonly WorkloadCooldown[];
  readonly moves: readonly Move[];
  readonly pause: Pause | null;
}

/** What Berth knows and the backend does not show yet. A function of the log alone. */
export class Ledger {
  /** Those that are held or confirmed, by id. */
  readonly reservations = new Map<string, Reservation>();
  /** The held reservation that a workload of this name would be. Absent when that is ambiguous. */
  readonly claimsByName: Map<string, string>;
  /** The reservation last confirmed under this id. Backends reuse ids. */
  readonly claimsByWorkloadId: Map<string, string>;
  /** By workload id. */
  readonly remembered: Map<string, Remembered>;
  /** Reasons by node id. */
  readonly cordons: Map<string, string | null>;
  /** The latest per node, which may be over. */
  readonly cooldowns: Map<string, NodeCooldown>;

  readonly workloadCooldowns: Map<string, WorkloadCooldown>;
  /** By action id, in the order in which they were queued. */
  readonly moves = new Map<string, Move>();
  pause: Pause | null;

  readonly #movingWorkloads = new Set<string>();
  readonly #nameCounts = new Map<string, number>();
  /** No reservation expires before this, which spares most calls of `due` a scan. */
  #quietUntil = Infinity;

  constructor(checkpoint?: LedgerCheckpoint) {
    this.claimsByName = new Map(checkpoint?.claimsByName);
    this.claimsByWorkloadId = new Map(checkpoint?.claimsByWorkloadId);
    this.remembered = new Map(checkpoint?.remembered);
    this.cordons = new Map(checkpoint?.cordons);
    this.cooldowns = new Map(checkpoint?.cooldowns.map((entry) => [entry.nodeId, entry]));
    this.workloadCooldowns = new Map(
      checkpoint?.workloadCooldowns.map((entry) => [entry.workloadId, entry]),
    );
    this.pause = checkpoint?.pause ?? null;
    for (const move of checkpoint?.moves ?? []) this.#setMove(move.id, move);
    for (const reservation of checkpoint?.reservations ?? []) this.#keep(reservation);
  }

  get size(): number {
    return this.reservations.size + this.remembered.size;
  }

  checkpoint(): LedgerCheckpoint {
    return {
      reservations: [...this.reservations.values()],
      claimsByName: [...this.claimsByName],
      claimsByWorkloadId: [...this.claimsByWorkloadId],
      remembered: [...this.remembered],
      cordons: [...this.cordons],
      cooldowns: [...this.cooldowns.values()],
      workloadCooldowns: [...this.workloadCooldowns.values()],
      moves: [...this.moves.values()],
      pause: this.pause,
    };
  }

  apply(event: LedgerEvent): void {
    if ('actionId' in event)
      return this.#setMove(event.actionId, evolveMove(this.moves.get(event.actionId), event));
    switch (event.type) {
      case 'automation.paused':
        this.pause = { reason: event.reason };
        break;
      case 'automation.resumed':
        this.pause = null;
        break;
      case 'node.cordoned':
        this.cordons.set(event.nodeId, event.reason);
        break;
      case 'node.uncordoned':
        this.cordons.delete(event.nodeId);
        break;
      case 'cooldown.started': {
        const { reason, until } = event;
        if ('nodeId' in event)
          this.cooldowns.set(event.nodeId, { nodeId: event.nodeId, reason, until });
        else this.#coolWorkload({ workloadId: event.workloadId, reason, until });
        break;
      }
      case 'workload.forgotten':
        this.remembered.delete(event.workloadId);
        this.workloadCooldowns.delete(event.workloadId);
        break;
      default:
        this.#applyToReservation(event);
    }
  }

  /** The reservations whose time is up. */
  due(now: number): Reservation[] {
    if (now < this.#quietUntil) return [];
    const due: Reservation[] = [];
    this.#quietUntil = Infinity;
    for (const reservation of this.reservations.values()) {
      const deadline = reservation.expiresAt ?? Infinity;
      this.#quietUntil = Math.min(this.#quietUntil, deadline);
      if (deadline <= now) due.push(reservation);
    }
    return due;
  }

  activeCooldowns(now: number): NodeCooldown[] {
    return [...this.cooldowns.values()].filter(({ until }) => until > now);
  }

  isMoving(workloadId: string): boolean {
    return this.#movingWorkloads.has(workloadId);
  }

  #setMove(id: string, move: Move | undefined): void {
    const before = this.moves.get(id);
    if (move) {
      this.moves.set(id, move);
      this.#movingWorkloads.add(move.workloadId);
    } else if (before) {
      this.moves.delete(id);
      this.#movingWorkloads.delete(before.workloadId);
    }
  }

  #coolWorkload(cooldown: WorkloadCooldown): void {
    // The ledger has no clock, but no cooldown lasts longer than this, so these are over.
    const longOver = cooldown.until - MAX_TTL_SECONDS * 1000;
    for (const { workloadId, until } of this.workloadCooldowns.values()) {
      if (until < longOver) this.workloadCooldowns.delete(workloadId);
    }
    this.workloadCooldowns.set(cooldown.workloadId, cooldown);
  }

  #applyToReservation(event: ReservationEvent): void {
    const before = this.reservations.get(event.reservationId);
    // Releasing one that has already expired frees nothing.
    if (!before && event.type === 'reservation.released') return;
    const after = evolve(before, event);
    const { id, tenant, workload, workloadId } = after;

    if (event.type === 'reservation.held') {
      if (event.nameIsNew && !this.#nameCounts.has(workload.name)) {
        this.claimsByName.set(workload.name, id);
      } else this.claimsByName.delete(workload.name);
    } else if (after.status !== 'HELD') this.claimsByName.delete(workload.name);

    if (event.type === 'reservation.confirmed') {
      this.claimsByWorkloadId.set(event.workloadId, id);
      this.remembered.delete(event.workloadId);
    }

    if (isActive(after)) return this.#keep(after);

    this.reservations.delete(id);
    this.#countName(workload.name, -1);
    if (workloadId === null || this.claimsByWorkloadId.get(workloadId) !== id) return;
    this.claimsByWorkloadId.delete(workloadId);
    const outlivesIt =
      event.type === 'reservation.settled' ||
      (event.type === 'reservation.expired' && event.workloadExists);
    if (outlivesIt) this.remembered.set(workloadId, { tenant, workload });
  }

  #keep(reservation: Reservation): void {
    if (!this.reservations.has(reservation.id)) this.#countName(reservation.workload.name, 1);
    this.reservations.set(reservation.id, reservation);
    this.#quietUntil = Math.min(this.#quietUntil, reservation.expiresAt ?? Infinity);
  }

  #countName(name: string, change: number): void {
    const count = (this.#nameCounts.get(name) ?? 0) + change;
    if (count === 0) this.#nameCounts.delete(name);
    else this.#nameCounts.set(name, count);
  }
}
