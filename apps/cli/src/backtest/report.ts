import { plural, type Figures } from '@berth/engine';
import { formatTable, paragraphs } from '../output.js';

export interface Backtest {
  readonly id: string;
  readonly strategy: string;
  readonly status: 'QUEUED' | 'RUNNING' | 'SUCCEEDED' | 'FAILED' | 'CANCELLED';
  readonly done: number;
  readonly total: number;
  readonly failure: string | null;
  readonly actual: Figures | null;
  readonly other: Figures | null;
  readonly differing: number | null;
}

const figure = (value: number) => value.toFixed(3);
const percent = (value: number) => `${(100 * value).toFixed(1)}%`;

const ROWS: Record<keyof Figures, [label: string, format: (value: number) => string]> = {
  placed: ['Requests placed', String],
  refused: ['Requests refused', String],
  failed: ['Plugin failures', String],
  meanImbalance: ['Mean imbalance', figure],
  peakImbalance: ['Peak imbalance', figure],
  finalImbalance: ['Final imbalance', figure],
  peakCpu: ['Peak CPU load', percent],
  peakMemory: ['Peak memory load', percent],
  peakNodesUsed: ['Most nodes used', String],
  finalNodesUsed: ['Final nodes used', String],
};

const FIGURES = `{ ${Object.keys(ROWS).join(' ')} }`;
const SAMPLE = '{ imbalance peakCpu peakMemory nodesUsed }';
export const BACKTEST = `{
  id clusterId strategy strategyVersion options from to status done total failure differing
  actual ${FIGURES} other ${FIGURES} series { at actual ${SAMPLE} other ${SAMPLE} }
}`;

/** For one that has succeeded. */
export function formatBacktest({ strategy, actual, other, differing }: Backtest): string {
  const requests = actual!.placed + actual!.refused + actual!.failed;
  if (requests === 0)
    return 'No placement in that period asked for a hold, so there is nothing to compare.';
  const rows = Object.entries(ROWS).map(([field, [label, format]]) => [
    label,
    ...[actual!, other!].map((figures) => format(figures[field as keyof Figures])),
  ]);
  return paragraphs(
    formatTable([['Measure', 'What happened', strategy], ...rows]),
    `It answers ${differing} of ${plural(requests, 'request')} differently.\n` +
      'Only placements are decided again, on the requests and use as they were.\n' +
      "The method's limits are in docs/audit.md, under Backtests.",
  );
}
