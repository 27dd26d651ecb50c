// The progress of a plan's actions as text for people.
import type { StatusChange } from '@berth/client';
import { describeFlavor, nodeNameIn, plural, withNames, type ActionStatus } from '@berth/engine';
import { nameAndId, oneLine } from '../output.js';
import { nounOf } from '../plan/kinds.js';
import {
  actionsOf,
  isDiskMove,
  isLevelling,
  isOrder,
  isRemoval,
  isService,
  type Action,
  type Plan,
} from '../plan/plan.js';

const TIME_WIDTH = '2026-03-01T12:00:00.000Z'.length;
const STATUS_WIDTH = 'AWAITING_CLIENT'.length;

const WORDS: Record<ActionStatus, string> = {
  SUCCEEDED: 'succeeded',
  FAILED: 'failed',
  CANCELLED: 'cancelled',
  RUNNING: 'running',
  AWAITING_CLIENT: 'awaiting the client',
  QUEUED: 'queued',
  PLANNED: 'planned',
};
const FELL_BACK = 'failed and fell back';

export function describeAction(action: Action): string {
  if (isLevelling(action)) return 'levelling';
  if (isService(action))
    return oneLine(`service of ${nameAndId(nodeNameIn(action), action.nodeId)}`);
  if (isRemoval(action)) return oneLine(nameAndId(nodeNameIn(action), action.nodeId));
  if (isOrder(action)) return oneLine(`${action.count} × ${describeFlavor(action)}`);
  const workload = nameAndId(action.workloadName, action.workloadId);
  if (isDiskMove(action))
    return oneLine(`${workload} ${action.diskId} ${action.fromStorageId} -> ${action.toStorageId}`);
  const { fromNodeName, toNodeName, storageMap = [] } = withNames(action);
  const storages = storageMap.map((pair) => `, disks ${pair.fromStorageId} -> ${pair.toStorageId}`);
  return oneLine(`${workload} ${fromNodeName} -> ${toNodeName}${storages.join('')}`);
}

function lineOf(at: string, label: string, text: string): string {
  return oneLine(`${at.padEnd(TIME_WIDTH)}  ${label.padEnd(STATUS_WIDTH)}  ${text}`);
}

function statusLine(action: Action, { at, status, reason }: StatusChange): string {
  return lineOf(at, status, `${describeAction(action)}${reason === null ? '' : `: ${reason}`}`);
}

const followUpOf = (action?: Action) => (action && 'followUp' in action ? action.followUp : null);

/** The server keeps no time for these. */
function followUpLines(action: Action, before: Action | undefined): string[] {
  const note = followUpOf(action);
  if (!note || note === followUpOf(before)) return [];
  return isOrder(action) && action.fallbackId !== null
    ? [lineOf('', 'falling back', `decision ${action.fallbackId}: ${note}`)]
    : [lineOf('', 'afterwards', `${describeAction(action)}: ${note}`)];
}

function waitingLines(action: Action, before: Action | undefined): string[] {
  const { waitingFor } = action;
  if (!waitingFor || waitingFor === before?.waitingFor) return [];
  return [lineOf('', 'waiting', `${describeAction(action)}: ${waitingFor}`)];
}

/** An action's present status, and what followed from it. */
export function latestOn(action: Action): string[] {
  return [statusLine(action, action.history.at(-1)!), ...followUpLines(action, undefined)];
}

/** A line for all that is new since `earlier`. Histories show even the statuses between two polls. */
export function changesSince(earlier: Plan | undefined, plan: Plan): string[] {
  const known = new Map((earlier ? actionsOf(earlier) : []).map((action) => [action.id, action]));
  return actionsOf(plan)
    .flatMap((action) => {
      const before = known.get(action.id);
      const changes = action.history
        .slice(before?.history.length ?? 0)
        .filter(({ status }) => status !== 'PLANNED')
        .map((change) => ({ at: change.at, line: statusLine(action, change) }));
      const notes = [...followUpLines(action, before), ...waitingLines(action, before)];
      return [...changes, ...notes.map((line) => ({ at: action.history.at(-1)!.at, line }))];
    })
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
    .map(({ line }) => line);
}

/** Such as "3 migrations: 2 succeeded, 1 failed." */
export function formatTally(plan: Plan): string {
  if (plan.kind === 'MAINTAIN')
    return Object.entries({ service: plan.services, migration: plan.migrations })
      .filter(([noun, actions]) => noun === 'service' || actions.length > 0)
      .map(([noun, actions]) =>
        tally(
          actions.map(({ status }) => WORDS[status]),
          noun,
        ),
      )
      .join(' ');
  const [actions, noun] = [actionsOf(plan), nounOf(plan)];
  if (actions.length === 0) return `It has no ${noun}s.`;
  const wordOf = (action: Action) =>
    action.status === 'FAILED' && isOrder(action) && action.fallbackId !== null
      ? FELL_BACK
      : WORDS[action.status];
  return tally(actions.map(wordOf), noun);
}

/** The same from the statuses alone. */
export function formatStatuses(statuses: readonly ActionStatus[]): string {
  return tally(
    statuses.map((status) => WORDS[status]),
    'step',
  );
}

function tally(words: readonly string[], noun: string): string {
  const counts = [...Object.values(WORDS), FELL_BACK].flatMap((word) => {
    const { length } = words.filter((one) => one === word);
    return length > 0 ? [`${length} ${word}`] : [];
  });
  return `${plural(words.length, noun)}${words.length > 0 ? ': ' : ''}${counts.join(', ')}.`;
}
