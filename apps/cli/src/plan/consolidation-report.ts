// A consolidation as text for people.
import { listed, nodeNameIn } from '@berth/engine';
import { byName, sortedRows } from '../by-name.js';
import { formatRejections } from '../decide/rejections.js';
import { formatUnchecked } from '../decide/unchecked.js';
import { formatShortTable, formatTable, oneLine, paragraphs } from '../output.js';
import { formatMoves } from './migration-report.js';
import type { ConsolidationPlan } from './plan.js';
import { formatHomes, formatRemovals } from './scale-in-report.js';
import { formatOrders, formatPacking } from './scale-out-report.js';

/** A twelfth of a year, as the clouds' own calculators count. */
const HOURS_A_MONTH = 730;

const amountsWith = (maximumFractionDigits: number) =>
  new Intl.NumberFormat('en-US', { minimumFractionDigits: 2, maximumFractionDigits });

/** Sizes are in no currency, so they make no bill. */
export function formatBill({ unit, costBefore, costAfter, saving }: ConsolidationPlan): string {
  if (unit !== 'PRICE' || costBefore === 0) return '';
  const row = (label: string, hours: number, digits: number) => [
    label,
    ...[costBefore, costAfter, saving].map((cost) => amountsWith(digits).format(cost * hours)),
  ];
  return formatTable([
    ['Cost', 'Now', 'After', 'Saving'],
    row('An hour', 1, 4),
    row('A month', HOURS_A_MONTH, 2),
  ]);
}

export function formatUnpriced({ unpriced }: ConsolidationPlan): string {
  const names = new Map<string, string[]>();
  for (const node of unpriced) {
    const flavor = node.flavorId ?? '(no flavor)';
    if (!names.has(flavor)) names.set(flavor, []);
    names.get(flavor)!.push(nodeNameIn(node));
  }
  const rows = [...names].map(([flavor, nodes]) => [flavor, listed(byName(nodes))]);
  return formatShortTable(['No price for', 'Kept, and not counted'], sortedRows(rows), 'flavor');
}

export function formatConsolidation(plan: ConsolidationPlan): string {
  return paragraphs(
    oneLine(plan.summary),
    formatBill(plan),
    formatOrders(plan),
    formatPacking(plan),
    formatRemovals(plan),
    plan.migrations.length > 0 ? formatMoves(plan) : formatHomes(plan),
    formatRejections(plan.rejections, 'Nodes'),
    formatUnpriced(plan),
    formatUnchecked(plan.unchecked),
  );
}
