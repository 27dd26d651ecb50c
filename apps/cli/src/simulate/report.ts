import { plural, type Choice } from '@berth/engine';
import { formatTable, oneLine, paragraphs } from '../output.js';
import { MAX_FAILURES, type Run } from './run.js';

export interface Simulation {
  /** Null for a recorded stream. */
  readonly seed: number | null;
  readonly nodes: number;
  readonly arrivals: number;
  readonly strategies: readonly (Choice & Run & { readonly label: string })[];
}

const HEAD = [
  'Strategy',
  'Placed',
  'Refused',
  'Mean imbalance',
  'Final imbalance',
  'Peak CPU',
  'Peak memory',
  'Peak nodes',
  'Final nodes',
];

const percent = (share: number) => `${Math.round(share * 100)}%`;

export function formatSimulation({ seed, nodes, arrivals, strategies }: Simulation): string {
  const rows = strategies.map((run) =>
    run.stopped
      ? [run.label, ...HEAD.slice(1).map(() => '-')]
      : [
          run.label,
          String(run.placed),
          String(run.refused),
          run.meanImbalance.toFixed(3),
          run.finalImbalance.toFixed(3),
          percent(run.peakCpu),
          percent(run.peakMemory),
          String(run.peakNodesUsed),
          String(run.finalNodesUsed),
        ],
  );
  const notes = strategies.flatMap(
    ({ label, failed, stopped, firstFailure, firstRefusal, placed }) => {
      const fate = stopped
        ? `was stopped after ${MAX_FAILURES} failures`
        : `failed on ${plural(failed, 'arrival')}`;
      if (firstFailure) return [`${label} ${fate}. The first: ${firstFailure}`];
      return placed === 0 ? [`${label} placed nothing. The first refusal: ${firstRefusal}`] : [];
    },
  );
  return paragraphs(
    `${plural(arrivals, 'arrival')} on ${plural(nodes, 'node')}, ${seed === null ? 'as recorded' : `from seed ${seed}`}.`,
    formatTable([HEAD, ...rows]),
    notes.map(oneLine).join('\n'),
  );
}
