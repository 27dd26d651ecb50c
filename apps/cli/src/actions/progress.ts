// The progress of a plan's actions as text for people.
import { plural, type ActionStatus } from '@berth/engine';
import { oneLine } from '../output.js';
import type { Action, Plan, StatusChange } from '../plan/plan.js';

const WORDS: Record<ActionStatus, string> = {
  SUCCEEDED: 'succeeded',
  FAILED: 'failed',
  CANCELLED: 'cancelled',
  RUNNING: 'running',
  AWAITING_CLIENT: 'awaiting the client',
  QUEUED: 'queued',
  PLANNED: 'planned',
};

function lineOf(action: Action, { at, status, reason }: StatusChange): string {
  const { workloadId, workloadName, fromNodeId, toNodeId } = action;
  const workload = workloadName === workloadId ? workloadId : `${workloadId} (${workloadName})`;
  const move = `${workload} ${fromNodeId} -> ${toNodeId}`;
  const why = reason === null ? '' : `: ${reason}`;
  return oneLine(`${at}  ${status.padEnd('AWAITING_CLIENT'.length)}  ${move}${why}`);
}

/** A line for each status taken since `earlier`. Histories show even those between two polls. */
export function changesSince(earlier: Plan | undefined, { migrations }: Plan): string[] {
  return migrations
    .flatMap((action, position) =>
      action.history
        .slice(earlier?.migrations[position]?.history.length ?? 0)
        .filter(({ status }) => status !== 'PLANNED')
        .map((change) => ({ action, change })),
    )
    .sort((a, b) => Date.parse(a.change.at) - Date.parse(b.change.at))
    .map(({ action, change }) => lineOf(action, change));
}

/** Such as "3 migrations: 2 succeeded, 1 failed." */
export function formatTally({ migrations }: Plan): string {
  if (migrations.length === 0) return 'It has no migrations.';
  const counts = Object.entries(WORDS).flatMap(([counted, word]) => {
    const { length } = migrations.filter(({ status }) => status === counted);
    return length > 0 ? [`${length} ${word}`] : [];
  });
  return `${plural(migrations.length, 'migration')}: ${counts.join(', ')}.`;
}
