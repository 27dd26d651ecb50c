import { SLACK } from '../constraints/check.js';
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

/** How a run of placement requests went. */
export interface Figures {
  readonly placed: number;
  readonly refused: number;
  /** Those that the strategy or a filter failed on. */
  readonly failed: number;
  readonly meanImbalance: number;
  readonly peakImbalance: number;
  readonly finalImbalance: number;
  readonly peakCpu: number;
  readonly peakMemory: number;
  readonly peakNodesUsed: number;
  readonly finalNodesUsed: number;
}

export class TrackRecord {
  figures: Figures = {
    placed: 0,
    refused: 0,
    failed: 0,
    meanImbalance: 0,
    peakImbalance: 0,
    finalImbalance: 0,
    peakCpu: 0,
    peakMemory: 0,
    peakNodesUsed: 0,
    finalNodesUsed: 0,
  };

  add(outcome: 'DECIDED' | 'NO_FIT' | 'STRATEGY_FAILED', sample: Sample): void {
    const before = this.figures;
    const count = before.placed + before.refused + before.failed + 1;
    this.figures = {
      placed: before.placed + Number(outcome === 'DECIDED'),
      refused: before.refused + Number(outcome === 'NO_FIT'),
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
