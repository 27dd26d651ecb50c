import { sumBy } from '../../collections/collections.js';
import { describeFlavor } from '../../ledger/order.js';
import { listed, plural, sentences } from '../../text/format.js';
import { nodeNameIn } from '../../text/names.js';
import type { ConsolidationAnswer } from './answer.js';
import { formatCost } from './steps.js';

type Parts = Omit<ConsolidationAnswer, 'outcome' | 'summary'>;

function describeSaving({ unit, saving, costBefore, removals, orders, disturbed }: Parts): string {
  const share = `${Math.round((1000 * saving) / costBefore) / 10}%`;
  const ordered = listed(orders.map((order) => `${order.count} × ${describeFlavor(order)}`));
  const come = sumBy(orders, ({ count }) => count);
  return sentences(
    `${plural(removals.length, 'node')} can go: ${listed(removals.map(nodeNameIn))}.`,
    come > 0 && `${plural(come, 'new node')} must be ready first: ${ordered}.`,
    unit === 'PRICE'
      ? `That saves ${formatCost(saving)} of ${formatCost(costBefore)} an hour (${share}), and disturbs ${plural(disturbed, 'workload')}.`
      : `That makes the cluster ${share} smaller, and disturbs ${plural(disturbed, 'workload')}.`,
  );
}

function describeUnpriced({ unit, unpriced }: Parts): string | false {
  if (unit === 'SIZE')
    return 'No flavor has a price, so nodes are compared by size, and the figures are in no currency.';
  const flavorIds = [...new Set(unpriced.flatMap(({ flavorId }) => flavorId ?? []))].sort();
  const nameless = unpriced.filter(({ flavorId }) => flavorId === null).map(nodeNameIn);
  return (
    unpriced.length > 0 &&
    sentences(
      `The figures leave out ${plural(unpriced.length, 'node')} whose price is unknown.`,
      flavorIds.length > 0 && `There is no price for ${listed(flavorIds)}.`,
      nameless.length > 0 && `No flavor is known for ${listed(nameless)}.`,
    )
  );
}

export function conclude(
  parts: Parts,
  whyNoOffers: string | undefined,
): Pick<ConsolidationAnswer, 'outcome' | 'summary'> {
  const { removals, rejections } = parts;
  const find = (wanted: string) => rejections.find(({ code }) => code === wanted);
  const notes = sentences(describeUnpriced(parts), whyNoOffers);
  if (removals.length > 0) {
    const more = find('DISRUPTION_BUDGET') && 'The disruption budget keeps other nodes.';
    return { outcome: 'DECIDED', summary: sentences(describeSaving(parts), more, notes) };
  }
  // The nodes that got furthest say most about why nothing can be done.
  const cooling = find('POOL_COOLDOWN');
  const why = (cooling ?? rejections.at(-1))?.message ?? 'the cluster has no node.';
  return {
    outcome: cooling ? 'COOLING_DOWN' : 'NOTHING_TO_DO',
    summary: sentences(`Nothing can be saved: ${why}`, notes),
  };
}
