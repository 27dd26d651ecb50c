// The parts of a plan's answer that are not its moves.
import type { Loads } from '@berth/sdk';
import { EXAMPLES, type Rejection } from '../fit/explain.js';
import { plural } from '../format.js';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import type { NodeLoad } from './answer.js';
import type { Obstacle } from './mobility.js';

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
  readonly #byCode = new Map<string, { first: Obstacle; ids: string[] }>();

  add(workloadId: string, obstacle: Obstacle): void {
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
