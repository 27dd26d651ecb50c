import type { Objective } from '@berth/sdk';
import { SLACK } from '../constraints/check.js';
import type { MigrationAnswer } from '../questions/moves/answer.js';
import type { PlaceAnswer } from '../questions/place/place.js';
import { imbalance } from '../state/imbalance.js';
import type { ClusterState } from '../state/cluster-state.js';

/** A cluster just after one request. */
export interface Sample {
  /** Blended, with equal weights. */
  readonly imbalance: number;
  /** The busiest ready node's, as used over total. */
  readonly peakCpu: number;
  readonly peakMemory: number;
  /** Ready nodes with anything allocated. */
  readonly nodesUsed: number;
}

export function sampleOf(state: ClusterState): Sample {
  const { index, load, ready } = state;
  let [peakCpu, peakMemory, nodesUsed] = [0, 0, 0];
  for (let node = 0; node < index.nodeCount; node++) {
    if (ready[node] !== 1) continue;
    peakCpu = Math.max(peakCpu, load.usedCpuCores.values[node]! / index.cpuCores[node]!);
    peakMemory = Math.max(peakMemory, load.usedMemoryMiB.values[node]! / index.memoryMiB[node]!);
    nodesUsed += Number(
      load.allocatedMemoryMiB.values[node]! + load.allocatedCpuCores.values[node]! > SLACK,
    );
  }
  return { imbalance: imbalance(state).blended, peakCpu, peakMemory, nodesUsed };
}

/** What a run's rebalances or evacuations add up to. */
export interface PlanFigures {
  readonly count: number;
  readonly moves: number;
  /** Memory and local disk. */
  readonly copiedGiB: number;
  readonly stranded: number;
  /** The strategy's own, or else the imbalance, after each plan. Null when it could never be measured. */
  readonly objective: {
    readonly name: string;
    readonly mean: number;
    readonly final: number;
  } | null;
}

const NO_PLANS: PlanFigures = { count: 0, moves: 0, copiedGiB: 0, stranded: 0, objective: null };

const NO_FIGURES = {
  placed: 0,
  refused: 0,
  /** Those that the strategy or a filter failed on. */
  failed: 0,
  meanImbalance: 0,
  peakImbalance: 0,
  finalImbalance: 0,
  peakCpu: 0,
  peakMemory: 0,
  peakNodesUsed: 0,
  finalNodesUsed: 0,
  /** Null when no plan was asked for. */
  plans: null as PlanFigures | null,
};

/** How a run of requests went. */
export type Figures = Readonly<typeof NO_FIGURES>;

export class TrackRecord {
  figures: Figures = NO_FIGURES;
  firstRefusal: string | null = null;
  firstFailure: string | null = null;
  #samples = 0;
  #objectives = 0;

  addPlacement(answer: PlaceAnswer, sample: Sample): void {
    if (answer.outcome === 'NO_FIT') this.firstRefusal ??= answer.summary;
    const { placed, refused } = this.figures;
    this.#add(answer, sample, {
      placed: placed + Number(answer.outcome === 'DECIDED'),
      refused: refused + Number(answer.outcome === 'NO_FIT'),
    });
  }

  /** `sample` and `objective` are taken with the plan's moves made. */
  addPlan(answer: MigrationAnswer, sample: Sample, objective: Objective | undefined): void {
    const { migrations, stranded } = answer;
    const before = this.figures.plans ?? NO_PLANS;
    const mean = before.objective?.mean ?? 0;
    const plans = {
      count: before.count + 1,
      moves: before.moves + migrations.length,
      copiedGiB: migrations.reduce(
        (sum, { memoryMiB, diskGiB }) => sum + memoryMiB / 1024 + diskGiB,
        before.copiedGiB,
      ),
      stranded: before.stranded + stranded.length,
      objective: objective
        ? {
            name: objective.name,
            mean: mean + (objective.value - mean) / ++this.#objectives,
            final: objective.value,
          }
        : before.objective,
    };
    this.#add(answer, sample, { plans });
  }

  #add(
    { outcome, summary }: PlaceAnswer | MigrationAnswer,
    sample: Sample,
    counts: Partial<Figures>,
  ) {
    if (outcome === 'STRATEGY_FAILED') this.firstFailure ??= summary;
    const before = this.figures;
    const count = ++this.#samples;
    this.figures = {
      ...before,
      ...counts,
      failed: before.failed + Number(outcome === 'STRATEGY_FAILED'),
      meanImbalance: before.meanImbalance + (sample.imbalance - before.meanImbalance) / count,
      peakImbalance: Math.max(before.peakImbalance, sample.imbalance),
      finalImbalance: sample.imbalance,
      peakCpu: Math.max(before.peakCpu, sample.peakCpu),
      peakMemory: Math.max(before.peakMemory, sample.peakMemory),
      peakNodesUsed: Math.max(before.peakNodesUsed, sample.nodesUsed),
      finalNodesUsed: sample.nodesUsed,
    };
  }
}
