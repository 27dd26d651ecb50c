import type { Loads, Measure } from '@berth/sdk';
import { EXAMPLES, type Rejection } from '../../constraints/explain.js';
import type { Violation } from '../../constraints/check.js';
import type { Migration } from '../../plan/steps.js';
import { figureOf, type Imbalance } from '../../state/imbalance.js';
import type { ResourceLoad } from '../../state/peak.js';
import type { SnapshotIndex } from '../../state/snapshot-index.js';
import { plural } from '../../text/format.js';
import {
  namedNode,
  namesField,
  workloadNameIn,
  type NamedNode,
  type NamedWorkload,
} from '../../text/names.js';

/** Used over total, by the plan's basis. */
export interface NodeLoad extends NamedNode {
  readonly cpuBefore: number;
  readonly cpuAfter: number;
  readonly memoryBefore: number;
  readonly memoryAfter: number;
}

/** A workload that has to move and cannot. */
export interface Stranded extends NamedWorkload, NamedNode {
  readonly code: string;
  readonly reason: string;
}

/** The figure that a strategy lowers, before and after its plan. */
export interface ObjectiveValue {
  readonly name: string;
  readonly before: number;
  readonly after: number;
}

/** The highest load of any ready node. */
export interface Peak {
  readonly before: ResourceLoad;
  readonly after: ResourceLoad;
  /** For a rebalance: no plan within `maxMigrations` leaves a lower peak. */
  readonly lowerBound?: number;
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
  /** Given when the strategy lowers the peak. */
  readonly peak?: Peak;
  /** The ids of the nodes that an evacuation empties. Given when its request has a name for any. */
  readonly emptiedIds?: readonly string[];
  readonly nodes: readonly NodeLoad[];
  readonly migrations: readonly Migration[];
  readonly stranded: readonly Stranded[];
  readonly rejections: readonly Rejection[];
}

export function objectiveValueOf(answer: MigrationAnswer): ObjectiveValue {
  const { ownObjective, peak, before, after } = answer;
  if (peak) return { name: 'peak load', before: peak.before.load, after: peak.after.load };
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
  const loads: NodeLoad[] = [];
  index.snapshot.nodes.forEach(({ id }, node) => {
    const cpuBefore = before.cpuCores[node]! / index.cpuCores[node]!;
    const cpuAfter = after.cpuCores[node]! / index.cpuCores[node]!;
    const memoryBefore = before.memoryMiB[node]! / index.memoryMiB[node]!;
    const memoryAfter = after.memoryMiB[node]! / index.memoryMiB[node]!;
    if (![cpuBefore, cpuAfter, memoryBefore, memoryAfter].every(Number.isFinite)) return;
    // After a spread, each would have a hidden class of its own.
    loads.push(
      Object.assign(namedNode(index, id), { cpuBefore, cpuAfter, memoryBefore, memoryAfter }),
    );
  });
  return loads;
}

/** The workloads that stay, by what holds them. */
export class PassedOver {
  readonly #byCode = new Map<
    string,
    { first: Violation; count: number; examples: NamedWorkload[] }
  >();

  constructor(private readonly index: SnapshotIndex) {}

  /** `name` is for a workload that the snapshot does not have. */
  add(workloadId: string, obstacle: Violation, name?: string): void {
    const entry = this.#byCode.get(obstacle.code) ?? { first: obstacle, count: 0, examples: [] };
    if (entry.count++ < EXAMPLES)
      entry.examples.push({
        workloadId,
        workloadName: name ?? this.index.workloadNameOf(workloadId),
      });
    this.#byCode.set(obstacle.code, entry);
  }

  rejections(): Rejection[] {
    return [...this.#byCode].map(([code, { first, count, examples }]) => {
      const exampleIds = examples.map(({ workloadId }) => workloadId);
      const names = examples.map(workloadNameIn);
      return {
        workload: null,
        code,
        count,
        message: `${names[0]} ${first.problem}.${count > 1 ? ` The same rule holds ${plural(count - 1, 'more workload')}.` : ''}`,
        exampleIds,
        ...namesField('exampleNames', exampleIds, names),
      };
    });
  }
}
