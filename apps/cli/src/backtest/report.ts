import type { Backtest as Stored } from '@berth/client';
import { plural, type BacktestKind, type Figures } from '@berth/engine';
import type { DecisionFlags } from '../decide/flags.js';
import type { Origin } from '../decide/origin.js';
import type { PeriodFlags } from '../history/filter.js';
import { formatTable, oneLine, paragraphs } from '../output.js';
import type { PluginFlags } from '../plugin/added.js';

export interface BacktestFlags extends DecisionFlags, PeriodFlags, PluginFlags {
  readonly cluster: string;
  readonly strategy: string;
  readonly kind?: BacktestKind;
}

type Progress = Pick<Stored, 'status' | 'done' | 'total' | 'failure'>;

/** The part of GraphQL's Backtest that this machine can give too, with no id. */
export interface Backtest extends Origin, Progress, Pick<Stored, 'differing' | 'firstFailure'> {
  readonly kind: BacktestKind;
  readonly actual: Figures | null;
  readonly other: Figures | null;
  readonly series: readonly object[] | null;
}

const NOUNS = { PLACE: 'placement', REBALANCE: 'rebalance', EVACUATE: 'evacuation' };

export const describePeriod = ({ kind, total }: Pick<Backtest, 'kind' | 'total'>) =>
  plural(total, NOUNS[kind]);

/** It changes at each twentieth of the way. */
export const progressOf = (done: number, total: number) =>
  `${5 * Math.floor((20 * done) / Math.max(1, total))}%`;

type Row = [label: string, cell: (figures: Figures) => string];

const figure = (value: number | undefined) => value?.toFixed(3) ?? '-';
const percent = (value: number) => `${(100 * value).toFixed(1)}%`;

const PLACEMENT_ROWS: Row[] = [
  ['Requests placed', ({ placed }) => String(placed)],
  ['Requests refused', ({ refused }) => String(refused)],
];

/** `berth simulate` has these as columns. */
export const PLAN_ROWS: Row[] = [
  ['Moves', ({ plans }) => String(plans!.moves)],
  ['GiB copied', ({ plans }) => plans!.copiedGiB.toFixed(1)],
  ['Objective', ({ plans }) => plans!.objective?.name ?? '-'],
  ['Mean objective', ({ plans }) => figure(plans!.objective?.mean)],
  ['Final objective', ({ plans }) => figure(plans!.objective?.final)],
];

const STRANDED_ROW: Row = ['Workloads stranded', ({ plans }) => String(plans!.stranded)];

const COMMON_ROWS: Row[] = [
  ['Plugin failures', ({ failed }) => String(failed)],
  ['Mean imbalance', ({ meanImbalance }) => figure(meanImbalance)],
  ['Peak imbalance', ({ peakImbalance }) => figure(peakImbalance)],
  ['Final imbalance', ({ finalImbalance }) => figure(finalImbalance)],
  ['Peak CPU load', ({ peakCpu }) => percent(peakCpu)],
  ['Peak memory load', ({ peakMemory }) => percent(peakMemory)],
  ['Most nodes used', ({ peakNodesUsed }) => String(peakNodesUsed)],
  ['Final nodes used', ({ finalNodesUsed }) => String(finalNodesUsed)],
];

const FIGURES = `{
  placed refused failed meanImbalance peakImbalance finalImbalance peakCpu peakMemory peakNodesUsed finalNodesUsed
  plans { count moves copiedGiB stranded objective { name mean final } }
}`;
const SAMPLE = '{ imbalance peakCpu peakMemory nodesUsed }';
export const BACKTEST = `{
  id clusterId kind strategy strategyVersion options from to status done total failure differing firstFailure
  actual ${FIGURES} other ${FIGURES} series { at actual ${SAMPLE} other ${SAMPLE} }
}`;

/** For one that has succeeded. */
export function formatBacktest(backtest: Backtest): string {
  const { kind, strategy, actual, other, differing, firstFailure } = backtest;
  const { plans, placed, refused, failed } = actual!;
  const requests = plans?.count ?? placed + refused + failed;
  if (requests === 0)
    return kind === 'PLACE'
      ? 'No placement in that period asked for a hold, so there is nothing to compare.'
      : `No ${NOUNS[kind]} was planned in that period, so there is nothing to compare.`;
  const rows = [...(plans ? [...PLAN_ROWS, STRANDED_ROW] : PLACEMENT_ROWS), ...COMMON_ROWS].map(
    ([label, cell]) => [label, cell(actual!), cell(other!)],
  );
  const method = plans
    ? `Each plan is made on the cluster as it really was, and both are measured by the objective of ${strategy}.`
    : 'Only placements are decided again, on the requests and use as they were.';
  return paragraphs(
    formatTable([['Measure', 'What happened', strategy], ...rows]),
    firstFailure ? oneLine(`The first failure: ${firstFailure}`) : '',
    `It answers ${differing} of ${plural(requests, 'request')} differently.\n${method}\n` +
      "The method's limits are in docs/how-to/audit.md, under Backtests.",
  );
}
