import type { Loads, Measure } from '@berth/sdk';
import { EXAMPLES, type Rejection } from '../../constraints/explain.js';
import type { Violation } from '../../constraints/check.js';
import type { Migration } from '../../plan/steps.js';
import { figureOf, type Imbalance } from '../../state/imbalance.js';
import type { SnapshotIndex } from '../../state/snapshot-index.js';
import { plural } from '../../text/format.js';

/** Used over total, by the plan's basis. */
export interface NodeLoad {
  readonly nodeId: string;
  readonly cpuBefore: number;
  readonly cpuAfter: number;
  readonly memoryBefore: number;
  readonly memoryAfter: number;
}

/** A workload that has to move and cannot. */
export interface Stranded {
  readonly workloadId: string;
  readonly nodeId: string;
  readonly code: string;
  readonly reason: string;
}

/** The figure that a strategy lowers, before and after its plan. */
export interface ObjectiveValue {
  readonly name: string;
  readonly before: number;
  readonly after: number;
}

/** What a rebalance or an evacuation planned and why, as plain JSON. */
export interface MigrationAnswer {
  readonly outcome: 'DECIDED' | 'PARTIAL' | 'NOTHING_TO_DO' | 'NO_FIT' | 'STRATEGY_FAILED';
  readonly summary: string;
  readonly objective: Measure['objective'];
  readonly before: Imbalance;
  readonly after: Imbalance;
  /** Given when the strategy has an objective of its own. */
  readonly ownObjective?: ObjectiveValue;
  readonly nodes: readonly NodeLoad[];
  readonly migrations: readonly Migration[];
  readonly stranded: readonly Stranded[];
  readonly rejections: readonly Rejection[];
}

export function objectiveValueOf(answer: MigrationAnswer): ObjectiveValue {
  const { ownObjective, before, after } = answer;
  return (
    ownObjective ?? {
      name: 'imbalance',
      before: figureOf(before, answer),
      after: figureOf(after, answer),
    }
  );
}

/** For each node whose figures are known. */
export function nodeLoads(
  index: SnapshotIndex,
  before: Omit<Loads, 'counted'>,
  after: Loads,
): NodeLoad[] {
  return index.snapshot.nodes.flatMap(({ id }, node) => {
    const shares = {
      cpuBefore: before.cpuCores[node]! / index.cpuCores[node]!,
      cpuAfter: after.cpuCores[node]! / index.cpuCores[node]!,
      memoryBefore: before.memoryMiB[node]! / index.memoryMiB[node]!,
      memoryAfter: after.memoryMiB[node]! / index.memoryMiB[node]!,
    };
    return Object.values(shares).every(Number.isFinite) ? [{ nodeId: id, ...shares }] : [];
  });
}

/** The workloads that stay, by what holds them. */
export class PassedOver {
  readonly #byCode = new Map<string, { first: Violation; ids: string[] }>();

  add(workloadId: string, obstacle: Violation): void {
    const entry = this.#byCode.get(obstacle.code) ?? { first: obstacle, ids: [] };
    entry.ids.push(workloadId);
    this.#byCode.set(obstacle.code, entry);
  }

  rejections(): Rejection[] {
    return [...this.#byCode].map(([code, { first, ids }]) => ({
      workload: null,
      code,
      count: ids.length,
      message: `${ids[0]} ${first.problem}.${ids.length > 1 ? ` The same rule holds ${plural(ids.length - 1, 'more workload')}.` : ''}`,
      exampleIds: ids.slice(0, EXAMPLES),
    }));
  }
}
