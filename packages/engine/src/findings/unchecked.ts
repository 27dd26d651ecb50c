import { uncheckedOf } from '../constraints/unchecked.js';
import type { Context } from '../state/context.js';
import { needsHome } from '../state/snapshot-index.js';
import { listed, plural } from '../text/format.js';
import { SETTLING_SECONDS } from './conditions.js';
import { findingOf, type Finding } from './finding.js';

/** One for the whole cluster. It is a warning while such a workload waits, since no node may help it. */
export function uncheckedConstraints({ state: { snapshot, index } }: Context): Finding[] {
  const waiting = snapshot.pending.filter(({ unchecked }) => unchecked?.length);
  const running = snapshot.workloads.filter((one) => one.unchecked?.length && needsHome(one));
  const all = [...waiting.map((one) => ({ ...one, id: one.name })), ...running];
  if (all.length === 0) return [];
  const constraints = uncheckedOf(
    all.map(({ id, unchecked }) => [id, unchecked!]),
    (id) => index.workloadNameOf(id),
  ).map(({ constraint, count, exampleIds, exampleNames = exampleIds }) => {
    const more = count > 1 ? ` and ${count - 1} more` : '';
    return `${constraint} (${exampleNames[0]}${more})`;
  });
  const finding = findingOf('CONSTRAINTS_UNCHECKED', '', {
    severity: waiting.length > 0 ? 'WARNING' : 'INFO',
    workloadIds: all.map(({ id }) => id),
    message: `Berth cannot tell for certain where ${plural(all.length, 'workload')} would fit, because it does not check ${listed(constraints)}.`,
    fix: 'Give Berth what it lacks, where the message names that. Until then a scale-in keeps their nodes, and a node that is bought for one may not take it.',
    quietSeconds: SETTLING_SECONDS,
  });
  return [finding];
}
