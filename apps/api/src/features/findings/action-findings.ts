// Plans that have failed, or have stopped getting anywhere.
import {
  DAY_MS,
  findingOf,
  groupBy,
  HOUR_MS,
  listed,
  plural,
  workloadNameIn,
  type Finding,
  type Maintenance,
  type SnapshotIndex,
} from '@berth/engine';
import type { Session } from '../../store/postgres/session.js';
import type { StoredAction } from '../../store/repositories/actions.js';
import {
  failedSince,
  succeededFrom,
  unfinishedActions,
} from '../../store/repositories/troubled-actions.js';

/** What the cluster's state says, as it was when the check began. */
interface Seen {
  readonly index: SnapshotIndex;
  readonly now: number;
  readonly maintenance: Maintenance | undefined;
  /** A pause or a closed window holds any maintenance. */
  readonly isHeld: boolean;
}

/** A maintenance that has just been let go on has not changed anything yet. */
const MAINTENANCE_QUIET_SECONDS = 60;

const changedAt = ({ history }: StoredAction) => history.at(-1)!.at;
const byPlan = (actions: StoredAction[]) => [...groupBy(actions, ({ decisionId }) => decisionId)];

/** What a later action must be about in order to make up for this one. */
function subjectOf({ kind, details }: StoredAction): string {
  if (kind === 'MIGRATION') return `${kind} ${details.workloadId}`;
  if (kind === 'DISK_MOVE') return `${kind} ${details.workloadId} ${details.diskId}`;
  if (kind === 'LEVELLING') return kind;
  return `${kind} ${kind === 'NODE_ORDER' ? details.poolId : details.nodeId}`;
}

function describe(index: SnapshotIndex, { kind, details }: StoredAction): string {
  if (kind === 'MIGRATION')
    return `the move of ${details.workloadName} to ${index.nodeNameOf(details.toNodeId, details.toNodeName)}`;
  if (kind === 'LEVELLING') return 'the levelling of the cluster';
  if (kind === 'NODE_SERVICE')
    return `the service of ${index.nodeNameOf(details.nodeId, details.nodeName)}`;
  if (kind === 'DISK_MOVE')
    return `the move of ${workloadNameIn(details)}'s ${details.diskId} to ${details.toStorageId}`;
  return kind === 'NODE_REMOVAL'
    ? `the removal of ${index.nodeNameOf(details.nodeId, details.nodeName)}`
    : `the order of ${plural(details.count, 'node')} for ${details.poolId}`;
}

function subjectsOf(actions: readonly StoredAction[]) {
  const removed = actions.flatMap(({ kind, details }) =>
    kind === 'NODE_REMOVAL' || kind === 'NODE_SERVICE' ? details.nodeId : [],
  );
  const moved = actions.flatMap(({ details }) =>
    'workloadId' in details ? details.workloadId : [],
  );
  return {
    nodeId: removed.length === 1 ? removed[0]! : null,
    workloadIds: [...new Set(moved)],
  };
}

const asSentence = (text: string) => (/[.!?]$/.test(text) ? text : `${text}.`);

/** One for each plan. A failure stands for a day, unless a later action has made up for it. */
export async function failedPlans(
  sql: Session,
  clusterId: string,
  { index, now, maintenance }: Seen,
) {
  // A maintenance tries a failed move again, and one that has halted is a finding of its own.
  const isSeenTo = maintenance && (maintenance.end?.status ?? 'HALTED') === 'HALTED';
  const failed = (await failedSince(sql, clusterId, now - DAY_MS)).filter(
    ({ decisionId }) => !(isSeenTo && maintenance.planIds.includes(decisionId)),
  );
  if (failed.length === 0) return [];
  const [firstPlan] = failed.map(({ decisionId }) => decisionId).sort();
  const succeeded = await succeededFrom(sql, clusterId, firstPlan!);
  const bySubject = groupBy(succeeded, subjectOf);
  const plans = new Set(succeeded.map(({ decisionId }) => decisionId));
  const standing = failed.filter(
    (action) =>
      !plans.has(action.progress.fallbackId ?? '') &&
      !bySubject.get(subjectOf(action))?.some((later) => changedAt(later) > changedAt(action)),
  );
  return byPlan(standing).map(([decisionId, actions]): Finding => {
    const what = listed(actions.map((action) => describe(index, action)));
    const { reason } = actions[0]!.history.at(-1)!;
    const why = reason
      ? ` ${actions.length > 1 ? 'The last one' : 'The reason'}: ${asSentence(reason)}`
      : '';
    return findingOf('ACTION_FAILED', decisionId, {
      severity: 'WARNING',
      decisionId,
      ...subjectsOf(actions),
      message: `${plural(actions.length, 'action')} failed: ${what}.${why}`,
      fix: `Mend the cause and plan again. \`berth explain ${decisionId}\` shows each action.`,
    });
  });
}

/** When a plan last got anywhere, or undefined if it only waits for its turn, its window or a pause. */
function progressOf(plans: Map<string, StoredAction[]>, decisionId: string, seen: Seen) {
  const { maintenance, isHeld } = seen;
  const actions = plans.get(decisionId)!;
  const latest = Math.max(...actions.map(changedAt));
  const isParent = maintenance?.decisionId === decisionId;
  if (!isParent && !maintenance?.planIds.includes(decisionId)) return latest;

  const isBerthsTurn = ({ status, kind }: StoredAction) =>
    status === 'QUEUED' || (status === 'RUNNING' && kind !== 'MIGRATION');
  if (isHeld && actions.every(isBerthsTurn)) return undefined;
  const isToldElsewhere =
    maintenance.end?.status === 'HALTED' || maintenance.planIds.some((id) => plans.has(id));
  return isParent && isToldElsewhere ? undefined : Math.max(latest, maintenance.movedAt ?? 0);
}

/** One for each plan in which no unfinished action has changed its status for an hour. */
export async function stuckPlans(sql: Session, clusterId: string, seen: Seen) {
  const { index, now, maintenance } = seen;
  const plans = new Map(byPlan(await unfinishedActions(sql, clusterId)));
  return [...plans].flatMap(([decisionId, actions]): Finding[] => {
    const hours = Math.floor((now - (progressOf(plans, decisionId, seen) ?? now)) / HOUR_MS);
    if (hours < 1) return [];
    const first = actions.find(({ status }) => status !== 'QUEUED') ?? actions[0]!;
    const { status, followUp, waitingFor } = first;
    const state = followUp ? 'still to be cleared up' : status.toLowerCase().replace('_', ' the ');
    const why = waitingFor ? ` ${asSentence(waitingFor)}` : '';
    const finding = findingOf('ACTION_STUCK', decisionId, {
      severity: 'WARNING',
      decisionId,
      ...subjectsOf(first.kind === 'NODE_SERVICE' ? [first] : actions),
      quietSeconds: maintenance && !maintenance.end ? MAINTENANCE_QUIET_SECONDS : 0,
      message: `A plan has made no progress for over ${plural(hours, 'hour')}: ${describe(index, first)} is ${state}.${why}`,
      fix:
        status === 'AWAITING_CLIENT'
          ? `Carry it out and run \`berth report ${first.id} succeeded\`, or run \`berth cancel ${decisionId}\`.`
          : `${first.kind === 'NODE_SERVICE' ? 'See to what it waits for' : "Look at the backend's task"}, or run \`berth cancel ${decisionId}\`.`,
    });
    return [finding];
  });
}
