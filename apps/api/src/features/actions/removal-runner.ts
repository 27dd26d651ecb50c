// The stages of a node's removal: cordon it, check again that its work fits, drain it, and hand it to the client. A failure restores the node.
import { automationObstacle, deadlineOfRemoval, endRemoval, lookAgain, nodeNameIn, scheduleOf, siblingsAreCordoned, type Context, type EndStatus, type Home, type LedgerEvent, type Removal, type RemovalStage } from '@berth/engine';
import { BerthError, type Drainer, type DrainOrder } from '@berth/sdk';
import type { Poller } from '../clusters/poller.js';
import { LATE_REQUEST_MS, RemovalRequests } from './removal-requests.js';
import { record, NO_BACKEND, followedUp, type Turn, type Waiting } from './turn.js';

const MAX_LOOK_AGE_MS = 5000;

interface Attempt extends Turn {
  readonly removal: Removal;
  readonly requests: RemovalRequests;
  readonly drainer: Drainer;
  readonly order: () => DrainOrder;
  readonly poller: Poller;
}

function staged(
  { now }: Context,
  { id }: Removal,
  stage: RemovalStage,
  homes?: readonly Home[],
): LedgerEvent {
  return { type: 'removal.staged', actionId: id, stage, stagedAt: now, homes };
}

/** Says whether it recorded anything. A cancel may have come while the backend was being called. */
function whileRunning(
  attempt: Attempt,
  decide: (context: Context, removal: Removal) => LedgerEvent[] | Promise<LedgerEvent[]>,
) {
  return record(attempt, (context) => {
    const removal = context.state.ledger.removals.get(attempt.removal.id);
    return removal?.status === 'RUNNING' ? decide(context, removal) : [];
  });
}

/** Records the stage even after a cancel, so that the restore knows that no request is still on its way. */
function acknowledge(attempt: Attempt, stage: RemovalStage) {
  return record(attempt, (context) => [staged(context, attempt.removal, stage)]);
}

/** Restores the node first, so that it takes work again before anyone learns that the removal has ended. */
async function giveUp(attempt: Attempt, status: EndStatus, reason: string): Promise<void> {
  const { drainer, order, signal, lease } = attempt;
  await lease.confirm();
  const restored = await drainer.restore(order(), signal).then(
    () => attempt.requests.remembered.unanswered.length === 0,
    () => false,
  );
  await whileRunning(attempt, (context, removal) =>
    endRemoval(context, removal, { status, reason, restored }),
  );
}

async function cordon(attempt: Attempt): Promise<Waiting> {
  const { drainer, order, signal } = attempt;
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
    if ('homes' in verdict) return [staged(context, removal, 'requesting', verdict.homes)];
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
  const { drainer, order, signal } = attempt;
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
  const removal = await cluster.writer.submit((transaction) =>
    transaction.context().state.ledger.removals.get(action.id),
  );
  if (!removal || (removal.status !== 'RUNNING' && !removal.followUp)) return;
  const drainer = cluster.backend?.drainer;
  if (!drainer) return NO_BACKEND;

  const { nodeId, decisionId, wasCordoned, requireFit, followUp, stage = 'cordoning' } = removal;
  const requests = new RemovalRequests(action, lease);
  const order = () => ({ nodeId, decisionId, wasCordoned, requireFit, ...requests.remembered });
  const attempt = { ...turn, removal, drainer, requests, order, poller };
  await lease.confirm();
  if (followUp) return followUp === 'restore' ? restore(attempt) : purge(attempt);
  if (stage === 'cordoning') return cordon(attempt);
  return stage === 'cordoned' ? drain(attempt) : follow(attempt);
}
