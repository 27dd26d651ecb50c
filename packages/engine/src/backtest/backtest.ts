import type { WorkloadSpec } from '@berth/sdk';
import { Ledger, type LedgerEvent } from '../ledger/ledger.js';
import { decide } from '../decide.js';
import type { PlaceAnswer } from '../questions/place/place.js';
import type { Plugins } from '../plugins/runner.js';
import type { Context } from '../state/context.js';
import { ClusterState } from '../state/cluster-state.js';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import { OtherWorld } from './other-world.js';
import { sampleOf, TrackRecord, type Figures, type Sample } from './record.js';

const MAX_POINTS = 200;

/** A stored placement that asked for its room to be held. */
export interface PastPlacement extends Pick<Context, 'policy' | 'now' | 'tenant'> {
  readonly index: SnapshotIndex;
  readonly observedAt: number;
  readonly workloads: readonly WorkloadSpec[];
  readonly answer: PlaceAnswer;
  /** The holds that followed it in the log, parallel to its placements. */
  readonly holds: readonly LedgerEvent[];
}

export interface BacktestPoint {
  readonly at: number;
  readonly actual: Sample;
  readonly other: Sample;
}

export interface BacktestResult {
  readonly actual: Figures;
  readonly other: Figures;
  /** The requests that the other strategy answered differently. */
  readonly differing: number;
  /** Evenly spaced over the requests. */
  readonly series: readonly BacktestPoint[];
}

const spotOf = (placement: PlaceAnswer['placements'][number] | undefined) =>
  placement && { nodeId: placement.nodeId, disks: placement.disks };

/** Follows a cluster's history twice over: as it was, and with another strategy's choices carried forward. */
export class Backtest {
  #worlds: { actual: ClusterState; other: OtherWorld } | undefined;
  readonly #records = { actual: new TrackRecord(), other: new TrackRecord() };
  #series: BacktestPoint[] = [];
  #stride = 1;
  #count = 0;
  #differing = 0;

  /** `ledger` is as it stood where the history begins. */
  constructor(private readonly ledger: Ledger) {}

  get result(): BacktestResult {
    const { actual, other } = this.#records;
    return {
      actual: actual.figures,
      other: other.figures,
      differing: this.#differing,
      series: this.#series,
    };
  }

  record(event: LedgerEvent): void {
    if (!this.#worlds) return this.ledger.apply(event);
    this.#worlds.actual.record(event);
    this.#worlds.other.record(event);
  }

  async place(past: PastPlacement, plugins: Plugins): Promise<void> {
    const { policy, now, tenant, workloads, holds } = past;
    const { actual, other } = this.#worldsOn(past);
    for (const workload of workloads) other.supersede(tenant, workload);
    const context = { state: other.state, policy, now, tenant };
    const { answer } = (
      await decide('PLACE', context, { ...plugins, fallback: undefined }, { workloads })
    ).result;

    for (const hold of holds) this.record(hold);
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
    this.#records.actual.add(past.answer.outcome, point.actual);
    this.#records.other.add(answer.outcome, point.other);
    this.#plot(point);
  }

  #worldsOn({ index, observedAt }: PastPlacement) {
    if (!this.#worlds) {
      const other = new OtherWorld(index, observedAt, new Ledger(this.ledger.checkpoint()));
      this.#worlds = { actual: new ClusterState(index, observedAt, this.ledger), other };
    } else if (
      this.#worlds.actual.reported !== index ||
      this.#worlds.actual.observedAt !== observedAt
    ) {
      this.#worlds.actual = new ClusterState(index, observedAt, this.ledger);
      this.#worlds.other.takeSnapshot(index, observedAt);
    }
    return this.#worlds;
  }

  #plot(point: BacktestPoint): void {
    if (this.#count++ % this.#stride === 0) this.#series.push(point);
    if (this.#series.length <= MAX_POINTS) return;
    this.#series = this.#series.filter((_, at) => at % 2 === 0);
    this.#stride *= 2;
  }
}
