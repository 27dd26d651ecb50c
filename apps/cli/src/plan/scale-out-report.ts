// A scale-out as text for people.
import { describeFlavor, listed, type FlavorRef, type FlavorVerdict } from '@berth/engine';
import { byName, sortedRows } from '../by-name.js';
import { formatRejections } from '../decide/rejections.js';
import { formatUnchecked } from '../decide/unchecked.js';
import { formatShortTable, MAX_SHOWN, oneLine, paragraphs, withoutSubject } from '../output.js';
import type { ScaleOutPlan } from './plan.js';

const FLAVOR_HEAD = ['Pool', 'Flavor', 'Zone'];
const flavorCells = ({ poolId, flavorId, zone }: FlavorRef) => [poolId, flavorId, zone ?? '-'];

export function formatOrders({ orders }: Pick<ScaleOutPlan, 'orders'>): string {
  const isPriced = orders.some(({ cost }) => cost !== null);
  const ifPriced = (cell: string) => (isPriced ? [cell] : []);
  const rows = orders.map((order, position) => [
    String(position + 1),
    ...flavorCells(order),
    String(order.count),
    ...ifPriced(String(order.cost ?? '-')),
    withoutSubject(describeFlavor(order), order.rationale),
  ]);
  return formatShortTable(
    ['Order', ...FLAVOR_HEAD, 'Nodes', ...ifPriced('Cost/hour'), 'Why'],
    rows,
    'order',
  );
}

/** Nodes that were ordered by name have no packing. */
export function formatPacking({ orders }: Pick<ScaleOutPlan, 'orders'>): string {
  const rows = orders.flatMap(({ packing }, order) =>
    packing.flatMap((names, node) =>
      names.length > 0 ? [[String(order + 1), String(node + 1), listed(byName(names))]] : [],
    ),
  );
  return formatShortTable(['Order', 'Node', 'Workloads'], rows, 'node');
}

function verdictsOf({ flavors }: ScaleOutPlan): string {
  const verdictRow = (verdict: FlavorVerdict) => [
    ...flavorCells(verdict),
    verdict.code,
    withoutSubject(describeFlavor(verdict), verdict.reason),
  ];
  const rows = flavors.filter(({ code }) => code !== 'ORDERED').map(verdictRow);
  return formatShortTable([...FLAVOR_HEAD, 'Not ordered', 'Why'], sortedRows(rows), 'flavor');
}

function setAsideOf({ setAside }: ScaleOutPlan): string {
  const rows = setAside.map(({ workload, nodeId, nodeName = nodeId, orderId }) => [
    workload,
    nodeName ?? `a node of order ${orderId}`,
  ]);
  return formatShortTable(['Set aside', 'Has room on'], sortedRows(rows), 'workload');
}

function unhousedOf({ unhoused }: ScaleOutPlan): string {
  const rows = unhoused.map(({ workload, code, reason }) => [workload, code, reason]);
  return formatShortTable(['Unhoused', 'Code', 'Why'], sortedRows(rows), 'workload');
}

/** The rejections sum up the flavors and the unhoused, so they add something only to a cut list. */
function passedOverOf({ flavors, unhoused, rejections }: ScaleOutPlan): string {
  const wasCut = Math.max(flavors.length, unhoused.length) > MAX_SHOWN;
  return wasCut ? formatRejections(rejections, 'Count') : '';
}

export function formatScaleOut(plan: ScaleOutPlan): string {
  const tables = [formatOrders, formatPacking, verdictsOf, setAsideOf, unhousedOf, passedOverOf];
  return paragraphs(
    oneLine(plan.summary),
    ...tables.map((table) => table(plan)),
    formatUnchecked(plan.unchecked),
  );
}
