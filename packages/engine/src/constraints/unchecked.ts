import { compareIds } from '@berth/sdk';
import { append } from '../collections/collections.js';
import { EXAMPLES } from './explain.js';
import { listed } from '../text/format.js';
import { namesField } from '../text/names.js';

/** A constraint that a plan could not take into account. */
export interface Unchecked {
  readonly constraint: string;
  readonly count: number;
  readonly exampleIds: readonly string[];
  readonly exampleNames?: readonly string[];
}

const MAX_UNCHECKED = 100;

/** From each workload's id and constraints. The commonest comes first. */
export function uncheckedOf(
  workloads: Iterable<readonly [string, readonly string[]]>,
  nameOf = (id: string) => id,
): Unchecked[] {
  const holders = new Map<string, string[]>();
  for (const [id, constraints] of workloads)
    for (const constraint of new Set(constraints)) append(holders, constraint, id);
  return [...holders]
    .sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareIds(a, b))
    .slice(0, MAX_UNCHECKED)
    .map(([constraint, ids]) => {
      const exampleIds = ids.sort(compareIds).slice(0, EXAMPLES);
      const names = namesField('exampleNames', exampleIds, exampleIds.map(nameOf));
      return { constraint, count: ids.length, exampleIds, ...names };
    });
}

/** A sentence for a summary, or none. */
export function describeUnchecked(unchecked: readonly Unchecked[]): string {
  return unchecked.length === 0
    ? ''
    : `Not checked: ${listed(unchecked.map(({ constraint }) => constraint))}.`;
}
