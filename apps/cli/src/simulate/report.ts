import { plural, type Choice } from '@berth/engine';
import { PLAN_ROWS } from '../backtest/report.js';
import { formatTable, oneLine, paragraphs } from '../output.js';
import { MAX_FAILURES, type Run } from './run.js';

export interface Simulation {
  /** Null for a recorded stream. */
  readonly seed: number | null;
  readonly nodes: number;
  readonly arrivals: number;
  /** Null when placement is compared. */
  readonly rebalancing: { readonly everySeconds: number; readonly placer: Choice } | null;
  readonly strategies: readonly (Choice & Run & { readonly label: string })[];
}

const percent = (share: number) => `${Math.round(share * 100)}%`;

const COLUMNS: typeof PLAN_ROWS = [
  ['Placed', ({ placed }) => String(placed)],
  ['Refused', ({ refused }) => String(refused)],
  ['Mean imbalance', ({ meanImbalance }) => meanImbalance.toFixed(3)],
  ['Final imbalance', ({ finalImbalance }) => finalImbalance.toFixed(3)],
  ['Peak CPU', ({ peakCpu }) => percent(peakCpu)],
  ['Peak memory', ({ peakMemory }) => percent(peakMemory)],
  ['Peak nodes', ({ peakNodesUsed }) => String(peakNodesUsed)],
  ['Final nodes', ({ finalNodesUsed }) => String(finalNodesUsed)],
];

export function formatSimulation({
  seed,
  nodes,
  arrivals,
  rebalancing,
  strategies,
}: Simulation): string {
  const table = (columns: typeof COLUMNS) =>
    formatTable([
      ['Strategy', ...columns.map(([label]) => label)],
      ...strategies.map((run) => [
        run.label,
        ...columns.map(([, cell]) => (run.stopped ? '-' : cell(run))),
      ]),
    ]);
  const notes = strategies.flatMap(
    ({ label, failed, stopped, firstFailure, firstRefusal, placed }) => {
      const fate = stopped
        ? `was stopped after ${MAX_FAILURES} failures`
        : `failed on ${plural(failed, rebalancing ? 'request' : 'arrival')}`;
      if (firstFailure) return [`${label} ${fate}. The first: ${firstFailure}`];
      return placed === 0 ? [`${label} placed nothing. The first refusal: ${firstRefusal}`] : [];
    },
  );
  return paragraphs(
    `${plural(arrivals, 'arrival')} on ${plural(nodes, 'node')}, ${seed === null ? 'as recorded' : `from seed ${seed}`}.`,
    table(COLUMNS),
    ...(rebalancing
      ? [
          `Placed by ${rebalancing.placer.name}, and rebalanced every ${rebalancing.everySeconds} s and at the end.`,
          table(PLAN_ROWS),
        ]
      : []),
    notes.map(oneLine).join('\n'),
  );
}
