// The last stages of a removal, where the connector deletes the machine of a drained node.
import {
  deadlineOfRemoval,
  endRemoval,
  IN_TRANSIT_MS,
  whyTerminationWaits,
  type Context,
  type LedgerEvent,
  type Removal,
} from '@berth/engine';
import type { Terminator } from '@berth/sdk';
import { giveUp, staged, whileRunning, type Attempt } from './removal-attempt.js';
import { REQUEST_LIFETIME_MS, RESEND_AFTER_MS, type Waiting } from './turn.js';

/** The pool takes no order meanwhile, so Berth does not ask for long. */
const PATIENCE_MINUTES = 5;

/** Stores the intent, and then sends it. Nothing is sent if `intend` gives no event. */
async function send(
  attempt: Attempt,
  terminator: Terminator,
  ticket: string,
  intend: (context: Context, removal: Removal) => LedgerEvent[],
) {
  // The expiry is fixed before the intent is stored, so that a paused process cannot send a request after Berth has stopped waiting for it.
  const expiresAt = Date.now() + REQUEST_LIFETIME_MS;
  if (!(await whileRunning(attempt, intend))) return undefined;
  return terminator.send({ ...attempt.termination, expiresAt }, ticket, attempt.signal);
}

/** For a node that the drainer has just shown to be empty. */
export async function beginTermination(attempt: Attempt, terminator: Terminator): Promise<Waiting> {
  const { cluster, termination, signal } = attempt;
  const whyWait = () =>
    cluster.writer.submit((transaction) =>
      whyTerminationWaits(transaction.context(), attempt.removal),
    );
  const waitingFor = await whyWait();
  if (waitingFor !== undefined) return waitingFor;
  const prepared = await terminator.prepare(termination, signal);
  // Another change of Berth's own may have begun meanwhile, and be the cause.
  if ('refused' in prepared)
    return (await whyWait()) ?? giveUp(attempt, 'FAILED', prepared.refused);

  const { ticket } = prepared;
  const refusal = await send(attempt, terminator, ticket, (context, removal) =>
    whyTerminationWaits(context, removal) !== undefined ||
    (removal.automatic && context.state.ledger.pause)
      ? []
      : [
          staged(context, removal, 'terminating', { ticket }),
          {
            type: 'action.started',
            actionId: removal.id,
            status: 'RUNNING',
            reportBy: deadlineOfRemoval(context),
            reason: 'It is drained, and Berth has its machine deleted.',
          },
        ],
  );
  // This was the only request, and it has been answered.
  if (refusal) return giveUp(attempt, 'FAILED', refusal.refused);
}

/** Sends the request again if the node is still empty, and otherwise says why it is given up. */
async function resend(attempt: Attempt, terminator: Terminator): Promise<string | undefined> {
  const { action, removal, drainer, order, runtime, signal } = attempt;
  if (runtime.clock() - action.history.at(-1)!.at >= PATIENCE_MINUTES * 60_000) {
    const cause = action.waitingFor ? `: ${action.waitingFor}` : '';
    return `The backend did not take the termination within ${PATIENCE_MINUTES} minutes${cause}`;
  }
  const drain = await drainer.progress(order(), signal);
  if (drain.state === 'failed') return drain.reason;
  if (drain.state !== 'drained') return 'The node is no longer drained.';
  const refusal = await send(attempt, terminator, removal.ticket!, (context, current) =>
    current.withdrawn === undefined ? [staged(context, current, 'terminating')] : [],
  );
  return refusal?.refused;
}

async function followAbsent(attempt: Attempt, terminator: Terminator): Promise<Waiting> {
  const { stage, stagedAt, refused, withdrawn } = attempt.removal;
  if (stage === 'deleting') return 'the backend to go on deleting its machine';
  const silence = attempt.runtime.clock() - stagedAt!;
  const objection = refused ?? withdrawn;
  if (objection !== undefined) {
    if (silence < IN_TRANSIT_MS) return 'an unanswered request, which may still arrive';
    return giveUp(attempt, refused === undefined ? 'CANCELLED' : 'FAILED', objection);
  }
  const why = silence < RESEND_AFTER_MS ? undefined : await resend(attempt, terminator);
  if (why !== undefined)
    await whileRunning(attempt, (context, removal) => [
      staged(context, removal, 'terminating', { stagedAt: removal.stagedAt, refused: why }),
    ]);
  // The error of the last request is kept, since it says more than that the request is absent.
  return attempt.action.waitingFor ?? undefined;
}

export async function followTermination(
  attempt: Attempt,
  terminator: Terminator,
): Promise<Waiting> {
  const { removal, termination, drainer, signal } = attempt;
  const progress = await terminator.progress(termination, removal.ticket!, signal);
  switch (progress.state) {
    case 'absent':
      return followAbsent(attempt, terminator);
    case 'requested':
      return progress.waitingFor;
    case 'deleting':
      if (removal.stage !== 'deleting')
        await whileRunning(attempt, (context) => [staged(context, removal, 'deleting')]);
      return progress.waitingFor;
    case 'deleted':
      await whileRunning(attempt, (context, current) =>
        endRemoval(context, current, {
          status: 'SUCCEEDED',
          reason: progress.note ?? 'Its machine has been deleted.',
          purges: drainer.purge !== undefined,
        }),
      );
  }
}
