import { decide } from '../decide.js';
import { Ledger, type LedgerCheckpoint, type LedgerEvent } from '../ledger/ledger.js';
import type { Plugins } from '../plugins/runner.js';
import { storedPolicy, type Policy } from '../policy/policy.js';
import type { MigrationAnswer } from '../questions/moves/answer.js';
import type { PlaceAnswer } from '../questions/place/place.js';
import { ClusterState } from '../state/cluster-state.js';
import { SnapshotIndex } from '../state/snapshot-index.js';
import type { HistoryEntry, PastPlacement, PastPlan } from './history.js';
import { OtherWorld } from './other-world.js';
import { comparePlans } from './plans.js';
import { sampleOf, TrackRecord, type Sample } from './record.js';

const MAX_POINTS = 200;

export interface BacktestPoint {
  readonly at: number;
  readonly actual: Sample;
  readonly other: Sample;
}

export type BacktestResult = Backtest['result'];

const spotOf = (placement: PlaceAnswer['placements'][number] | undefined) =>
  placement && { nodeId: placement.nodeId, disks: placement.disks };

const routesOf = ({ outcome, migrations }: MigrationAnswer) =>
  JSON.stringify([outcome, migrations.map((move) => [move.workloadId, move.toNodeId])]);

/**
 * Follows a cluster's history twice over: as it was, and as another strategy would have decided.
 * Its placements are carried forward. Each of its plans is made on the cluster as it really was.
 */
export class Backtest {
  /** How many decisions it has gone through. */
  done = 0;
  readonly #ledgerParts: Partial<LedgerCheckpoint>[] = [];
  #wholeLedger: Ledger | undefined;
  #index!: SnapshotIndex;
  #policy!: Policy;
  #worlds: { actual: ClusterState; other: OtherWorld } | undefined;
  readonly #records = { actual: new TrackRecord(), other: new TrackRecord() };
  #series: BacktestPoint[] = [];
  #stride = 1;
  #count = 0;
  #differing = 0;

  constructor(private readonly pluginsFor: (policy: Policy) => Plugins) {}

  get result() {
    const { actual, other } = this.#records;
    return {
      actual: actual.figures,
      other: other.figures,
      /** The requests that the other strategy answered differently. */
      differing: this.#differing,
      /** Why the other strategy or a filter first failed. */
      firstFailure: other.firstFailure,
      /** Evenly spaced over the requests. */
      series: this.#series as readonly BacktestPoint[],
    };
  }

  async read(entry: HistoryEntry): Promise<void> {
    if ('ledger' in entry) this.#ledgerParts.push(entry.ledger);
    else if ('event' in entry) this.#record(entry.event);
    else if ('snapshot' in entry) this.#index = new SnapshotIndex(entry.snapshot);
    else if ('policy' in entry) this.#policy = storedPolicy(entry.policy);
    else {
      if ('placement' in entry) await this.#place(entry.placement);
      else if ('plan' in entry) await this.#plan(entry.plan);
      this.done++;
    }
  }

  get #ledger(): Ledger {
    const parts = this.#ledgerParts.splice(0);
    return (this.#wholeLedger ??= new Ledger({
      ...(parts[0] as LedgerCheckpoint),
      reservations: parts.flatMap(({ reservations = [] }) => reservations),
      remembered: parts.flatMap(({ remembered = [] }) => remembered),
    }));
  }

  /** A fallback's answer would hide the strategy's failure. */
  #plugins(): Plugins {
    return { ...this.pluginsFor(this.#policy), fallback: undefined };
  }

  #record(event: LedgerEvent): void {
    if (!this.#worlds) return this.#ledger.apply(event);
    this.#worlds.actual.record(event);
    this.#worlds.other.record(event);
  }

  async #plan(past: PastPlan): Promise<void> {
    const { observedAt, now } = past;
    const state = new ClusterState(this.#index, observedAt, this.#ledger);
    const context = { state, policy: this.#policy, now, tenant: null };
    const { actual, other } = await comparePlans(context, past, () => this.#plugins());
    this.#records.actual.addPlan(actual.answer, actual.sample, actual.objective);
    this.#records.other.addPlan(other.answer, other.sample, other.objective);
    this.#differing += Number(routesOf(actual.answer) !== routesOf(other.answer));
    this.#plot({ at: now, actual: actual.sample, other: other.sample });
  }

  async #place(past: PastPlacement): Promise<void> {
    const { now, tenant, totalQuotas, workloads, holds } = past;
    const { actual, other } = this.#worldsOn(past);
    for (const workload of workloads) other.supersede(tenant, workload);
    const context = { state: other.state, policy: this.#policy, now, tenant, totalQuotas };
    const { answer } = (await decide('PLACE', context, this.#plugins(), { workloads })).result;

    for (const hold of holds) this.#record(hold);
    let differs = answer.outcome !== past.answer.outcome;
    workloads.forEach((workload, at) => {
      const [spot, hold] = [spotOf(answer.placements[at]), holds[at]];
      const isSame = JSON.stringify(spot) === JSON.stringify(spotOf(past.answer.placements[at]));
      differs ||= !isSame;
      if (!isSame)
        other.diverge({
          reservationId: hold && 'reservationId' in hold ? hold.reservationId : undefined,
          tenant,
          workload,
          spot,
        });
    });
    this.#differing += Number(differs);

    const point = { at: now, actual: sampleOf(actual), other: sampleOf(other.state) };
    this.#records.actual.addPlacement(past.answer, point.actual);
    this.#records.other.addPlacement(answer, point.other);
    this.#plot(point);
  }

  #worldsOn({ observedAt }: PastPlacement) {
    const [index, known] = [this.#index, this.#worlds];
    if (known?.actual.reported === index && known.actual.observedAt === observedAt) return known;
    known?.other.takeSnapshot(index, observedAt);
    const other =
      known?.other ?? new OtherWorld(index, observedAt, new Ledger(this.#ledger.checkpoint()));
    return (this.#worlds = { actual: new ClusterState(index, observedAt, this.#ledger), other });
  }

  #plot(point: BacktestPoint): void {
    if (this.#count++ % this.#stride === 0) this.#series.push(point);
    if (this.#series.length <= MAX_POINTS) return;
    this.#series = this.#series.filter((_, at) => at % 2 === 0);
    this.#stride *= 2;
  }
}
