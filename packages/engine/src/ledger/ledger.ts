import { parseInput, workloadSpecSchema, type WorkloadSpec } from '@berth/sdk';
import { MAX_TTL_SECONDS } from '../policy/policy.js';
import { Actions, type ActionEvent, type SavedActions } from './actions.js';
import { Holdings } from './holdings.js';
import type { Lingering } from './lingering.js';
import { evolveMaintenance, type MaintenanceEvent } from './maintenance.js';
import { flavorKey, type FlavorRef } from './order.js';
import { packWorkloadOf } from './packed-labels.js';
import {
  evolve,
  idTakenBy,
  isActive,
  isUnverified,
  type PlacedDisk,
  type Reservation,
  type ReservationEvent,
} from './reservation.js';
import { evolveSettings, NO_SETTINGS, type Settings, type SettingsEvent } from './settings.js';
import type { NamedNode, NamedWorkload } from '../text/names.js';

export const MAX_REMOVAL_COOLDOWN_SECONDS = 7 * 24 * 3600;

interface Period {
  readonly reason: string;
  readonly until: number;
}

export type NodeCooldown = Period & NamedNode;
/** It keeps the node from being removed, and not from taking work. */
export type RemovalCooldown = NodeCooldown & { readonly failedRemovals: number };
export type WorkloadCooldown = Period & NamedWorkload;
export type PoolCooldown = Period & CooledPool;
export type Cooldown = NodeCooldown | RemovalCooldown | WorkloadCooldown | PoolCooldown;

/** With a flavor, it keeps that from being ordered. Without, it keeps the pool from shrinking. */
export interface CooledPool extends Partial<FlavorRef> {
  readonly poolId: string;
  /** The decision that led to it, if one did. */
  readonly decisionId?: string;
}

/** Automatic action is paused. */
export interface Pause {
  readonly reason: string | null;
  /** The database went back in time, and no operator has resumed since. */
  readonly historyLost?: true;
}

/** What a workload was placed with, kept after its reservation because backends do not store it. */
export interface Remembered {
  readonly tenant: string | null;
  readonly workload: WorkloadSpec;
  readonly disks: readonly PlacedDisk[];
}

export type LedgerEvent =
  | ReservationEvent
  | ActionEvent
  | SettingsEvent
  | MaintenanceEvent
  | ({ readonly type: 'automation.paused' } & Pause)
  | { readonly type: 'automation.resumed' }
  | ({ readonly type: 'node.cordoned'; readonly reason: string | null } & NamedNode)
  | ({ readonly type: 'node.uncordoned' } & NamedNode)
  | ({ readonly type: 'node.switchedOff' | 'node.rejoined' | 'node.left' } & NamedNode)
  | ({ readonly type: 'cooldown.started' } & Cooldown)
  | ({ readonly type: 'cooldown.cleared' } & Cooldown)
  | ({ readonly type: 'workload.forgotten'; readonly lingering?: Lingering } & NamedWorkload)
  | ({ readonly type: 'workload.uncounted' } & NamedWorkload);

/** What is remembered of a workload that may be any of several tenants': none of their rules. */
function unclaimed({ name, kind, cpuCores, memoryMiB }: WorkloadSpec): Remembered {
  const workload = parseInput(workloadSpecSchema, { name, kind, cpuCores, memoryMiB });
  return { tenant: null, workload, disks: [] };
}

/** The whole ledger as JSON. */
export interface LedgerCheckpoint extends SavedActions {
  readonly reservations: readonly Reservation[];
  readonly claimsByName: readonly (readonly [string, string])[];
  readonly claimsByWorkloadId: readonly (readonly [string, string])[];
  readonly remembered: readonly (readonly [string, Remembered])[];
  /** Left out when there are none. */
  readonly lingering?: readonly Lingering[];
  readonly cordons: readonly (readonly [string, string | null])[];
  /** Left out when there are none. */
  readonly switchedOff?: readonly string[];
  readonly cooldowns: readonly NodeCooldown[];
  /** Left out when there are none. */
  readonly removalCooldowns?: readonly RemovalCooldown[];
  readonly workloadCooldowns: readonly WorkloadCooldown[];
  readonly poolCooldowns: readonly PoolCooldown[];
  readonly pause: Pause | null;
  readonly settings: Settings;
}

/** What Berth knows and the backend does not show yet. A function of the log alone. */
export class Ledger extends Actions {
  /** Those that are held or confirmed, by id. */
  readonly reservations = new Map<string, Reservation>();
  /** The held reservation that a workload of this name would be. Absent when that is ambiguous. */
  readonly claimsByName: Map<string, string>;
  /** The reservation last confirmed under this id. Backends reuse ids. */
  readonly claimsByWorkloadId: Map<string, string>;
  /** By workload id. */
  readonly remembered = new Map<string, Remembered>();
  /** By workload id. */
  readonly lingering: Map<string, Lingering>;
  readonly holdings = new Holdings();
  /** Reasons by node id. */
  readonly cordons: Map<string, string | null>;
  /** The ids of the nodes that a scale-in has emptied, and that have been offline since. */
  readonly switchedOff: Set<string>;
  /** The latest per node, which may be over. */
  readonly cooldowns: Map<string, NodeCooldown>;

  readonly removalCooldowns: Map<string, RemovalCooldown>;
  readonly workloadCooldowns: Map<string, WorkloadCooldown>;
  /** By `flavorKey`. */
  readonly poolCooldowns: Map<string, PoolCooldown>;
  pause: Pause | null;
  settings: Settings;

  /** By workload id, the ids of its active alterations, oldest first. */
  readonly #alterations = new Map<string, Set<string>>();
  /** By name, the ids of the active reservations for new workloads. */
  readonly #named = new Map<string, Set<string>>();
  readonly #unverified = new Set<string>();
  #eventCount = 0;
  /** No reservation expires before this, which spares most calls of `due` a scan. */
  #quietUntil = Infinity;

  constructor(checkpoint?: LedgerCheckpoint) {
    super(checkpoint);
    this.claimsByName = new Map(checkpoint?.claimsByName);
    this.claimsByWorkloadId = new Map(checkpoint?.claimsByWorkloadId);
    for (const [id, remembered] of checkpoint?.remembered ?? [])
      this.#remember(id, packWorkloadOf(remembered));
    this.lingering = new Map(checkpoint?.lingering?.map((entry) => [entry.workloadId, entry]));
    this.cordons = new Map(checkpoint?.cordons);
    this.switchedOff = new Set(checkpoint?.switchedOff);
    this.cooldowns = new Map(checkpoint?.cooldowns.map((entry) => [entry.nodeId, entry]));
    this.removalCooldowns = new Map(
      checkpoint?.removalCooldowns?.map((entry) => [entry.nodeId, entry]),
    );
    this.workloadCooldowns = new Map(
      checkpoint?.workloadCooldowns.map((entry) => [entry.workloadId, entry]),
    );
    this.pause = checkpoint?.pause ?? null;
    this.settings = checkpoint?.settings ?? NO_SETTINGS;
    this.poolCooldowns = new Map(
      checkpoint?.poolCooldowns.map((entry) => [flavorKey(entry), entry]),
    );
    for (const reservation of checkpoint?.reservations ?? [])
      this.#keep(packWorkloadOf(reservation));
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
      ...(this.lingering.size > 0 && { lingering: [...this.lingering.values()] }),
      cordons: [...this.cordons],
      ...(this.switchedOff.size > 0 && { switchedOff: [...this.switchedOff] }),
      cooldowns: [...this.cooldowns.values()],
      ...(this.removalCooldowns.size > 0 && {
        removalCooldowns: [...this.removalCooldowns.values()],
      }),
      workloadCooldowns: [...this.workloadCooldowns.values()],
      poolCooldowns: [...this.poolCooldowns.values()],
      moves: [...this.moves.values()],
      removals: [...this.removals.values()],
      orders: [...this.orders.values()],
      ...(this.maintenance && {
        maintenance: this.maintenance,
        maintenanceSteps: [...this.maintenanceSteps.values()],
      }),
      pause: this.pause,
      settings: this.settings,
    };
  }

  /** How many events this object has been given. */
  get eventCount(): number {
    return this.#eventCount;
  }

  apply(event: LedgerEvent): void {
    this.#eventCount++;
    if ('actionId' in event) return this.applyToAction(event);
    if ('lingering' in event && event.lingering)
      this.lingering.set(event.lingering.workloadId, event.lingering);
    switch (event.type) {
      case 'automation.paused':
        this.pause = { reason: event.reason, ...(event.historyLost && { historyLost: true }) };
        break;
      case 'automation.resumed':
        this.pause = null;
        break;
      case 'maintenance.began':
      case 'maintenance.ended':
        this.maintenance = evolveMaintenance(this.maintenance, event);
        break;
      case 'settings.declared':
      case 'node.configured':
      case 'rules.set':
      case 'rules.tracked':
      case 'rules.dropped':
        this.settings = evolveSettings(this.settings, event);
        break;
      case 'node.cordoned':
        this.cordons.set(event.nodeId, event.reason);
        break;
      case 'node.uncordoned':
        this.cordons.delete(event.nodeId);
        break;
      case 'node.switchedOff':
        this.switchedOff.add(event.nodeId);
        break;
      case 'node.rejoined':
      case 'node.left':
        this.switchedOff.delete(event.nodeId);
        break;
      case 'cooldown.started': {
        const { type: _, ...cooldown } = event;
        if ('failedRemovals' in cooldown) this.#coolRemoval(cooldown);
        else if ('nodeId' in cooldown) this.cooldowns.set(cooldown.nodeId, cooldown);
        else if ('poolId' in cooldown) this.poolCooldowns.set(flavorKey(cooldown), cooldown);
        else this.#coolWorkload(cooldown);
        break;
      }
      case 'cooldown.cleared':
        if ('failedRemovals' in event) this.removalCooldowns.delete(event.nodeId);
        else if ('nodeId' in event) this.cooldowns.delete(event.nodeId);
        else if ('poolId' in event) this.poolCooldowns.delete(flavorKey(event));
        else this.workloadCooldowns.delete(event.workloadId);
        break;
      case 'workload.forgotten':
        this.#remember(event.workloadId, undefined);
        this.workloadCooldowns.delete(event.workloadId);
        break;
      case 'workload.uncounted':
        this.lingering.delete(event.workloadId);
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

  /** Of a flavor, or with none of the pool itself. Undefined unless it is in force. */
  poolCooldown(target: Parameters<typeof flavorKey>[0], now: number): PoolCooldown | undefined {
    const cooldown = this.poolCooldowns.get(flavorKey(target));
    return cooldown && cooldown.until > now ? cooldown : undefined;
  }

  claimantOf(workloadId: string): Reservation | undefined {
    return this.reservations.get(this.claimsByWorkloadId.get(workloadId) ?? '');
  }

  /** What Berth has been told of the workload that has this id. */
  knownAs(workloadId: string): Remembered | undefined {
    return (
      this.claimantOf(workloadId) ??
      this.remembered.get(workloadId) ??
      this.alterationsOf(workloadId)[0]
    );
  }

  /** The active reservations for new workloads of this name. */
  named(name: string): Reservation[] {
    return this.#withIds(this.#named.get(name));
  }

  unverified(): Reservation[] {
    return this.#withIds(this.#unverified);
  }

  /** Oldest first. */
  alterationsOf(workloadId: string): Reservation[] {
    return this.#withIds(this.#alterations.get(workloadId));
  }

  #withIds(ids: ReadonlySet<string> | undefined): Reservation[] {
    return ids ? [...ids].map((id) => this.reservations.get(id)!) : [];
  }

  #coolRemoval(cooldown: RemovalCooldown): void {
    // Nodes come and go, so the failures whose cooldowns are long over are forgotten.
    for (const { nodeId, until } of this.removalCooldowns.values())
      if (until < cooldown.until - 2 * MAX_REMOVAL_COOLDOWN_SECONDS * 1000)
        this.removalCooldowns.delete(nodeId);
    this.removalCooldowns.set(cooldown.nodeId, cooldown);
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
    const { id, tenant, workload, disks, workloadId } = after;
    if (after.alteration) {
      // It claims neither name nor id: its workload is there already, and keeps what it has until this settles.
      if (after.status === 'SETTLED' && !this.claimsByWorkloadId.has(workloadId!))
        this.#remember(workloadId!, { tenant, workload, disks });
      return isActive(after) ? this.#keep(after) : this.#drop(id);
    }

    if (event.type === 'reservation.held') {
      if (event.nameIsNew && !this.#named.has(workload.name)) {
        this.claimsByName.set(workload.name, id);
      } else this.claimsByName.delete(workload.name);
    } else if (after.status !== 'HELD') this.claimsByName.delete(workload.name);

    const takenId = idTakenBy(event);
    if (takenId !== undefined) {
      this.claimsByWorkloadId.set(takenId, id);
      this.#remember(takenId, undefined);
    }

    if (isActive(after)) return this.#keep(after);

    this.#drop(id);
    if (event.type === 'reservation.expired' && event.disputed && !this.knownAs(workloadId!))
      this.#remember(workloadId!, unclaimed(workload));
    if (workloadId === null || this.claimsByWorkloadId.get(workloadId) !== id) return;
    this.claimsByWorkloadId.delete(workloadId);
    const outlivesIt =
      event.type === 'reservation.settled' ||
      (event.type === 'reservation.expired' && event.workloadExists);
    if (!outlivesIt) return;
    this.#remember(workloadId, { tenant, workload, disks });
    this.lingering.delete(workloadId);
  }

  #indexOf({ alteration, workload, workloadId }: Reservation): [Map<string, Set<string>>, string] {
    return alteration ? [this.#alterations, workloadId!] : [this.#named, workload.name];
  }

  #keep(reservation: Reservation): void {
    const { id } = reservation;
    const before = this.reservations.get(id);
    const [index, key] = this.#indexOf(reservation);
    if (before) this.holdings.addReservation(before, -1);
    else index.set(key, (index.get(key) ?? new Set<string>()).add(id));
    if (isUnverified(reservation)) this.#unverified.add(id);
    else this.#unverified.delete(id);
    this.holdings.addReservation(reservation, 1);
    this.reservations.set(reservation.id, reservation);
    this.#quietUntil = Math.min(this.#quietUntil, reservation.expiresAt ?? Infinity);
  }

  #drop(id: string): void {
    const reservation = this.reservations.get(id)!;
    const [index, key] = this.#indexOf(reservation);
    this.reservations.delete(id);
    this.#unverified.delete(id);
    this.holdings.addReservation(reservation, -1);
    const ids = index.get(key);
    if (ids?.delete(id) && ids.size === 0) index.delete(key);
  }

  #remember(workloadId: string, remembered: Remembered | undefined): void {
    const before = this.remembered.get(workloadId);
    if (before) this.holdings.addRemembered(before, -1);
    if (!remembered) return void this.remembered.delete(workloadId);
    this.holdings.addRemembered(remembered, 1);
    this.remembered.set(workloadId, remembered);
  }
}
