// The stages of a node's removal: cordon it, check again that its work fits, drain it, and have it terminated. A failure restores the node.
import {
  automationObstacle,
  deadlineOfRemoval,
  isTerminating,
  lookAgain,
  nodeNameIn,
  PAUSED,
  removalsAhead,
  scheduleOf,
  siblingsAreCordoned,
  type RemovalStage,
} from '@berth/engine';
import { BerthError } from '@berth/sdk';
import type { Poller } from '../clusters/poller.js';
import { giveUp, staged, whileRunning, type Attempt } from './removal-attempt.js';
import { LATE_REQUEST_MS, RemovalRequests } from './removal-requests.js';
import { beginTermination, followTermination } from './termination-runner.js';
import { record, NO_BACKEND, followedUp, type Turn, type Waiting } from './turn.js';

const MAX_LOOK_AGE_MS = 5000;

/** Records the stage even after a cancel, so that the restore knows that no request is still on its way. */
function acknowledge(attempt: Attempt, stage: RemovalStage) {
  return record(attempt, (context) => [staged(context, attempt.removal, stage)]);
}

/** A node is not touched, or not drained, if its machine could not be deleted afterwards. */
function obstacleToTermination({ terminator, termination, signal }: Attempt) {
  return terminator?.obstacle(termination, signal);
}

async function cordon(attempt: Attempt): Promise<Waiting> {
  const { drainer, order, signal } = attempt;
  const obstacle = attempt.removal.stage ? undefined : await obstacleToTermination(attempt);
  if (obstacle !== undefined) return giveUp(attempt, 'FAILED', obstacle);
  if (attempt.removal.stage === 'cordoning') await attempt.requests.addUnanswered('cordon');
  else if (
    !(await whileRunning(attempt, (context, removal) => [staged(context, removal, 'cordoning')]))
  )
    return;
  const refusal = await drainer.cordon(order(), signal);
  if (refusal) return giveUp(attempt, 'FAILED', refusal.refused);
  await acknowledge(attempt, 'cordoned');
}

async function drain(attempt: Attempt): Promise<Waiting> {
  const { cluster, drainer, order, signal, runtime, poller } = attempt;
  const cordonedSince = await cluster.writer.submit((transaction) => {
    const context = transaction.context();
    // Room is checked on a reading that is both later than the cordon and recent.
    return (
      siblingsAreCordoned(context, attempt.removal) &&
      Math.max(attempt.removal.stagedAt!, context.now - MAX_LOOK_AGE_MS)
    );
  });
  if (cordonedSince === false) return 'the other nodes of its plan to be cordoned';
  const obstacle = await obstacleToTermination(attempt);
  if (obstacle !== undefined) return giveUp(attempt, 'FAILED', obstacle);
  // A recent snapshot will not do, since a plain poll leaves out what only plans need.
  await poller.pollForPlans(cluster.id);
  const { observedAt, error } = await cluster.writer.submit((transaction) => transaction.row);
  if ((observedAt ?? 0) <= cordonedSince)
    throw new BerthError('STALE_SNAPSHOT', error ?? 'The cluster has not been read again yet.');

  let objection: string | undefined;
  const requesting = await whileRunning(attempt, async (context, removal) => {
    objection = removal.automatic ? automationObstacle(context, scheduleOf(removal)) : undefined;
    if (objection !== undefined) return [];
    const plugins = runtime.setup.registry.pluginsFor('scaleIn', cluster.policy, removal.strategy);
    const verdict = await lookAgain(context, plugins, removal);
    if ('homes' in verdict)
      return [staged(context, removal, 'requesting', { homes: verdict.homes })];
    objection = `It stays, on a second look: ${verdict.reason}`;
    return [];
  });
  if (objection !== undefined) return giveUp(attempt, 'CANCELLED', objection);
  if (!requesting) return;

  const refusal = await drainer.drain(order(), signal);
  if (refusal) return giveUp(attempt, 'FAILED', refusal.refused);
  await acknowledge(attempt, 'draining');
}

async function follow(attempt: Attempt): Promise<Waiting> {
  const { drainer, terminator, order, signal } = attempt;
  const progress = await drainer.progress(order(), signal);
  const hasArrived = progress.state === 'draining' || progress.state === 'drained';
  if (attempt.removal.stage === 'requesting' && !hasArrived)
    await attempt.requests.addUnanswered('drain');
  switch (progress.state) {
    case 'draining':
      if (attempt.removal.stage === 'requesting') await acknowledge(attempt, 'draining');
      return progress.waitingFor;
    case 'failed':
      return giveUp(attempt, 'FAILED', progress.reason);
    case 'absent':
      // What was seen before the request is old by now, so it all starts over.
      return cordon(attempt);
    case 'drained':
      if (terminator) {
        if (attempt.removal.stage !== 'drained') await acknowledge(attempt, 'drained');
        return beginTermination(attempt, terminator);
      }
      await whileRunning(attempt, (context, removal) => [
        staged(context, removal, 'drained'),
        {
          type: 'action.started',
          actionId: removal.id,
          status: 'AWAITING_CLIENT',
          reportBy: deadlineOfRemoval(context),
          reason: progress.note,
        },
      ]);
  }
}

async function restore(attempt: Attempt): Promise<Waiting> {
  const { removal, requests, drainer, order, signal } = attempt;
  if (!order().wasRestored) {
    if (removal.stage === 'cordoning') await requests.addUnanswered('cordon');
    if (removal.stage === 'requesting') await requests.addUnanswered('drain');
  }
  const restored = await drainer.restore(order(), signal);
  await requests.noteRestore(restored?.undid);
  const settled = await record(attempt, ({ now }) =>
    requests.remembered.unanswered.length > 0 && now < removal.endedAt! + LATE_REQUEST_MS
      ? []
      : followedUp(removal, `Berth has undone what it did to ${nodeNameIn(removal)}.`),
  );
  return settled ? undefined : 'an unanswered request, which may still arrive';
}

async function purge(attempt: Attempt): Promise<Waiting> {
  const { removal, drainer, order, signal, cluster } = attempt;
  const { timeoutSeconds } = cluster.policy.scaleIn;
  const isDone = await (drainer.purge ?? drainer.readmit)?.(order(), signal);
  const outcome = drainer.purge ? 'is purged' : 'is kept, for its machine to be started again';
  const settled = await record(attempt, ({ now }) => {
    if (isDone) return followedUp(removal, `The record of ${nodeNameIn(removal)} ${outcome}.`);
    const overdue = now >= removal.endedAt! + timeoutSeconds * 1000;
    return overdue || isDone === undefined
      ? followedUp(
          removal,
          `The record of ${nodeNameIn(removal)} is kept: its machine was not seen to go.`,
        )
      : [];
  });
  if (settled) return undefined;
  return `its machine to go, before ${drainer.purge ? 'its record is purged' : 'its cordon is lifted'}`;
}

/** Takes a removal one step further, through its cluster's connector. */
export async function advanceRemoval(turn: Turn, poller: Poller): Promise<Waiting> {
  const { action, cluster, lease } = turn;
  const { removal, aheadIds, pause } = await cluster.writer.submit((transaction) => {
    const context = transaction.context();
    const found = context.state.ledger.removals.get(action.id);
    return {
      removal: found,
      aheadIds: found ? removalsAhead(context, found).map(({ nodeId }) => nodeId) : [],
      pause: found?.automatic && context.state.ledger.pause,
    };
  });
  if (!removal || (removal.status !== 'RUNNING' && !removal.followUp)) return;
  const { drainer, terminator } = cluster.backend ?? {};
  if (!drainer) return NO_BACKEND;

  const { nodeId, decisionId, wasCordoned, requireFit, followUp, stage = 'cordoning' } = removal;
  const requests = new RemovalRequests(action, lease);
  const order = () => ({ nodeId, decisionId, wasCordoned, requireFit, ...requests.remembered });
  const termination = { nodeId, decisionId, aheadIds };
  const attempt = { ...turn, removal, drainer, requests, order, terminator, termination, poller };
  await lease.confirm();
  if (followUp) return followUp === 'restore' ? restore(attempt) : purge(attempt);
  if (isTerminating(removal))
    return terminator ? followTermination(attempt, terminator) : NO_BACKEND;
  // A pause lets a drain go on, unless it would end with a machine being deleted.
  if (terminator && pause) return giveUp(attempt, 'CANCELLED', PAUSED);
  if (stage === 'cordoning') return cordon(attempt);
  return stage === 'cordoned' ? drain(attempt) : follow(attempt);
}
