// Says whether a backtest's strategy did better or worse than what happened.
import type { Figures } from '../api/backtests';
import { gib, number, percent, score } from '../format';

export interface Measure {
  readonly label: string;
  readonly actual: string;
  readonly other: string;
  readonly change: 'Better' | 'Worse' | 'Same' | 'Not comparable';
}

export interface Judgement {
  readonly tested: number;
  readonly verdict:
    'Better' | 'Worse' | 'Mixed' | 'No difference' | 'Strategy failed' | 'Nothing to compare';
  readonly measures: readonly Measure[];
}

/** Lower is better in each. */
type Row = [
  label: string,
  of: (figures: Figures) => number | undefined,
  format: (value: number) => string,
];

const FAILED: Row = ['Failures', ({ failed }) => failed, number];
const REFUSED: Row = ['Requests refused', ({ refused }) => refused, number];
const STRANDED: Row = ['Workloads stranded', ({ plans }) => plans?.stranded, number];

const LOADS: Row[] = [
  ['Mean imbalance', ({ meanImbalance }) => meanImbalance, score],
  ['Peak imbalance', ({ peakImbalance }) => peakImbalance, score],
  ['Final imbalance', ({ finalImbalance }) => finalImbalance, score],
  ['Peak CPU load', ({ peakCpu }) => peakCpu, percent],
  ['Peak memory load', ({ peakMemory }) => peakMemory, percent],
  ['Most nodes used', ({ peakNodesUsed }) => peakNodesUsed, number],
  ['Final nodes used', ({ finalNodesUsed }) => finalNodesUsed, number],
];

function planRows(objective: string | undefined): Row[] {
  const own: Row[] = [
    [`Mean objective (${objective})`, ({ plans }) => plans?.objective?.mean, score],
    [`Final objective (${objective})`, ({ plans }) => plans?.objective?.final, score],
  ];
  return [
    ...(objective === undefined ? [] : own),
    ['Moves', ({ plans }) => plans?.moves, number],
    ['Data copied', ({ plans }) => plans?.copiedGiB, gib],
  ];
}

/** A difference too small to show counts as none. */
function measure([label, of, format]: Row, actual: Figures, other: Figures): Measure {
  const [was, is] = [of(actual), of(other)];
  const shown = (value: number | undefined) => (value === undefined ? 'unknown' : format(value));
  const figures = { label, actual: shown(was), other: shown(is) };
  if (was === undefined || is === undefined) return { ...figures, change: 'Not comparable' };
  if (figures.actual === figures.other) return { ...figures, change: 'Same' };
  return { ...figures, change: is < was ? 'Better' : 'Worse' };
}

function verdictOf(measures: readonly Measure[]): Judgement['verdict'] {
  const has = (change: Measure['change']) => measures.some((one) => one.change === change);
  if (has('Better')) return has('Worse') ? 'Mixed' : 'Better';
  return has('Worse') ? 'Worse' : 'No difference';
}

export function judge(actual: Figures, other: Figures): Judgement {
  const { plans, placed, refused, failed } = actual;
  const tested = plans?.count ?? placed + refused + failed;
  if (tested === 0) return { tested, verdict: 'Nothing to compare', measures: [] };
  if (other.failed === tested) return { tested, verdict: 'Strategy failed', measures: [] };

  const measured = (rows: Row[]) => rows.map((row) => measure(row, actual, other));
  const undone = measured([plans ? STRANDED : REFUSED, FAILED]);
  const rest = measured([...(plans ? planRows(plans.objective?.name) : []), ...LOADS]);
  // A side that leaves more work undone has less load to show, which is no merit.
  const measures = undone.every(({ change }) => change === 'Same')
    ? [...undone, ...rest]
    : [...undone, ...rest.map((one) => ({ ...one, change: 'Not comparable' as const }))];
  return { tested, verdict: verdictOf(measures), measures };
}
