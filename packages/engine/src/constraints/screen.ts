import { SLACK, type Check } from './check.js';
import { LimitCheck } from './limits.js';

export interface PassedOver {
  readonly check: Check;
  readonly nodes: readonly number[];
}

export interface Screening {
  /** Ascending, and so in the order of their ids. */
  readonly kept: Int32Array;
  readonly passedOver: readonly PassedOver[];
}

/** Moves the nodes that pass to the front of `nodes`, and returns the others. */
function sift(nodes: Int32Array, count: number, check: Check): number[] {
  if (check instanceof LimitCheck) return siftByLimit(nodes, count, check);
  const failed: number[] = [];
  if (check.passesEverywhere?.()) return failed;
  let kept = 0;
  for (let position = 0; position < count; position++) {
    const node = nodes[position]!;
    if (check.passes(node)) nodes[kept++] = node;
    else failed.push(node);
  }
  return failed;
}

/** The same with the arithmetic written out, which makes it several times quicker. */
function siftByLimit(nodes: Int32Array, count: number, check: LimitCheck): number[] {
  const {
    need,
    limit: { total, reserve, ratio, taken },
  } = check;
  const slack = SLACK;
  const failed: number[] = [];
  let kept = 0;
  for (let position = 0; position < count; position++) {
    const node = nodes[position]!;
    if (need - ((total[node]! - reserve) * ratio - taken[node]!) <= slack) nodes[kept++] = node;
    else failed.push(node);
  }
  return failed;
}

/** Keeps the nodes that pass every check. */
export function screen(nodeCount: number, checks: readonly Check[]): Screening {
  const nodes = new Int32Array(nodeCount);
  for (let node = 0; node < nodeCount; node++) nodes[node] = node;
  return screenAmong(nodes, checks);
}

/** The same for some nodes, whose array it reuses. */
export function screenAmong(nodes: Int32Array, checks: readonly Check[]): Screening {
  const passedOver: PassedOver[] = [];
  let count = nodes.length;
  for (const check of checks) {
    const failed = sift(nodes, count, check);
    count -= failed.length;
    if (failed.length > 0) passedOver.push({ check, nodes: failed });
  }
  return { kept: nodes.subarray(0, count), passedOver };
}

/** Applies each preference that leaves at least one node. */
export function narrow(candidates: Int32Array, preferences: readonly Check[]): Screening {
  let kept = candidates;
  const passedOver: PassedOver[] = [];
  for (const check of preferences) {
    const nodes = kept.slice();
    const failed = sift(nodes, nodes.length, check);
    if (failed.length === 0 || failed.length === nodes.length) continue;
    kept = nodes.subarray(0, nodes.length - failed.length);
    passedOver.push({ check, nodes: failed });
  }
  return { kept, passedOver };
}
