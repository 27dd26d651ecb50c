// How migrations end, as events for the ledger.
import { findDisk } from '../state/disks.js';
import { sentences } from '../text/format.js';
import { cancelAction, hasEnded, type EndStatus } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import { isTakenBack, type Move } from '../ledger/move.js';
import type { Context } from '../state/context.js';
import { startCooldown } from './cooldowns.js';
import { HALTED, maintenanceEnded } from './maintenance.js';
import { namedNode, nameField, namesOfMove } from '../text/names.js';

const MAX_FAILURES = 3;

export interface Ending {
  readonly status: EndStatus;
  readonly reason: string | null;
  /** It did not succeed, and yet the workload may have moved. */
  readonly uncertain?: boolean;
  /** The workload ran before, and does not now. */
  readonly leftDown?: boolean;
  /** The disk has moved, and its original could not be deleted. */
  readonly leftOriginal?: boolean;
}

/** A client may push the result before it reports, and then has no cause to push again. */
function isShownDone(context: Context, move: Move): boolean {
  return move.reportBy !== undefined && shownEnding(context, move, null).status === 'SUCCEEDED';
}

/** Lets its workload rest, so that it is not planned again at once. A maintenance's moves start no cooldown. */
function endingOf(
  context: Context,
  move: Move,
  { status, reason, uncertain = false }: Ending,
  planFailures?: number,
): LedgerEvent[] {
  const succeeded = status === 'SUCCEEDED';
  const { workloadId } = move;
  const { workload, target } = namesOfMove(context.state.index, move);
  const subject = { workloadId, ...nameField('workloadName', workloadId, workload) };
  const isOwn = move.maintenanceId !== undefined;
  const outcome = move.disk
    ? `Its disk ${move.disk.diskId} could not be moved to ${move.disk.toStorageId}`
    : `It ${succeeded ? 'moved' : 'could not be moved'} to ${target}`;
  // A disk that has moved changes no node's load, so its workload needs no rest.
  const restSeconds =
    isOwn || (move.disk && succeeded) ? 0 : context.policy.migration.cooldownSeconds;
  return [
    {
      type: 'action.ended',
      actionId: move.id,
      status,
      reason,
      endedAt: context.now,
      staysCharged: succeeded ? !(isOwn && isShownDone(context, move)) : uncertain,
      ...(planFailures !== undefined && { planFailures }),
    },
    ...startCooldown(context, restSeconds, subject, outcome),
  ];
}

/** The client may have begun on what it was offered, so that keeps its room until it is known how it went. */
export function takeBack(context: Context, { id }: Move, reason: string): LedgerEvent {
  return { ...cancelAction(context, id, reason), staysCharged: true };
}

/** Whether a move that was cancelled for this reason was cancelled by a halt of its plan. */
export const isHalt = (reason: string) => reason.startsWith(HALTED);

/** The plan of `cause` halts, and with it the maintenance that it is part of. */
function halt(context: Context, cause: Move, reason: string, spared: readonly Move[]) {
  const cancelled = [...context.state.ledger.moves.values()]
    .filter((move) => move.decisionId === cause.decisionId && !hasEnded(move.status))
    .filter(({ id }) => !spared.some((move) => move.id === id))
    .flatMap((move) =>
      (move.status === 'AWAITING_CLIENT' ? takeBack : cancelMove)(context, move, reason),
    );
  return [...cancelled, ...maintenanceEnded(context, cause.maintenanceId, 'HALTED', reason)];
}

function haltForDown(
  context: Context,
  move: Move,
  spared: readonly Move[],
  detail?: string | null,
) {
  const { index } = context.state;
  const { workload, target } = namesOfMove(index, move);
  const node = namedNode(index, move.toNodeId);
  const down = `${workload} ran before its move to ${target}, and does not now`;
  const reason = sentences(`${HALTED} ${down}.`, detail);
  const events = halt(context, move, reason, spared);
  events.push(...startCooldown(context, context.policy.nodeCooldownSeconds, node, down));
  // Otherwise the schedule's next plan could take another workload down in the same way.
  const pause = `A scheduled move left ${workload} down on ${target}.`;
  if (move.automatic && !context.state.ledger.pause)
    events.push({ type: 'automation.paused', reason: pause });
  return events;
}

/** The source is as full as before, so a schedule would go on to copy one disk after another. */
function haltForOriginal(
  context: Context,
  move: Move,
  spared: readonly Move[],
  detail: string | null,
) {
  const { workload } = namesOfMove(context.state.index, move);
  const what = `left the original of ${workload}'s ${move.disk!.diskId} on ${move.disk!.fromStorageId}`;
  const events = halt(context, move, sentences(`${HALTED} a move ${what}.`, detail), spared);
  if (move.automatic && !context.state.ledger.pause)
    events.push({ type: 'automation.paused', reason: `A scheduled move ${what}.` });
  return events;
}

/** Ends moves that were started. After a few failures, or one that left a workload down or a disk doubled, a plan halts. */
export function endMoves(
  context: Context,
  endings: readonly (readonly [Move, Ending])[],
): LedgerEvent[] {
  const ended = endings.map(([move]) => move);
  const failures = new Map<string, number>();
  const halts = new Map<string, LedgerEvent[]>();
  const events = endings.flatMap(([move, ending]) => {
    if (ending.status !== 'FAILED') return endingOf(context, move, ending);
    const { id, decisionId } = move;
    const before = failures.get(decisionId) ?? context.state.ledger.moves.get(id)?.planFailures;
    const count = (before ?? 0) + 1;
    failures.set(decisionId, count);
    if (ending.leftDown) halts.set(decisionId, haltForDown(context, move, ended, ending.reason));
    else if (ending.leftOriginal && move.disk)
      halts.set(decisionId, haltForOriginal(context, move, ended, ending.reason));
    else if (count >= MAX_FAILURES && !halts.has(decisionId)) {
      const reason = `${HALTED} ${count} of its moves failed.`;
      halts.set(decisionId, halt(context, move, sentences(reason, ending.reason), ended));
    }
    return endingOf(context, move, ending, count);
  });
  return [...events, ...[...halts.values()].flat()];
}

export const endMove = (context: Context, move: Move, ending: Ending) =>
  endMoves(context, [[move, ending]]);

export function isDiskOnTarget({ state }: Context, { workloadId, disk }: Move): boolean {
  return findDisk(state.index.shownAs(workloadId), disk!.diskId)?.storage === disk!.toStorageId;
}

/** How a move that nobody has followed went, by what the snapshot shows of its workload. */
export function shownEnding(context: Context, move: Move, reason: string | null): Ending {
  if (move.disk)
    return isDiskOnTarget(context, move)
      ? { status: 'SUCCEEDED', reason }
      : { status: 'FAILED', reason, uncertain: true };
  const { state } = context;
  const workload = state.index.shownAs(move.workloadId);
  if (workload?.nodeId !== move.toNodeId) return { status: 'FAILED', reason, uncertain: true };
  if (!move.wasRunning || workload.state === 'running') return { status: 'SUCCEEDED', reason };
  const names = namesOfMove(state.index, move);
  const down = `${names.workload} is on ${names.target}, but it ran before and does not now.`;
  return { status: 'FAILED', reason: sentences(reason, down), leftDown: true };
}

/** Halts the plans of the moves that a client has reported done, and that a later snapshot shows stopped. */
export function haltOnFalseSuccess(context: Context, observed: readonly Move[]): LedgerEvent[] {
  const down = observed.filter(({ status, reportBy, wasRunning, workloadId, toNodeId }) => {
    const workload = context.state.index.shownAs(workloadId);
    const isDown = workload?.nodeId === toNodeId && workload.state === 'stopped';
    return status === 'SUCCEEDED' && reportBy !== undefined && wasRunning && isDown;
  });
  const byPlan = new Map(down.map((move) => [move.decisionId, move]));
  return [...byPlan.values()].flatMap((move) => haltForDown(context, move, []));
}

/** Cancels what has not begun. A running move goes on if it has been requested, and is never requested anew. */
export function cancelMove(context: Context, move: Move, reason: string): LedgerEvent[] {
  const { id: actionId, status, withdrawn } = move;
  if (isTakenBack(move)) return [{ type: 'action.observed', actionId }];
  if (hasEnded(status) || withdrawn !== undefined) return [];
  if (status === 'RUNNING') return [{ type: 'action.withdrawn', actionId, reason }];
  return [cancelAction(context, actionId, reason)];
}

/** Ends the moves that a client has not reported in time, by what the snapshot shows. */
export function endUnreported(context: Context): LedgerEvent[] {
  const overdue = [...context.state.ledger.moves.values()].filter(
    ({ status, reportBy = Infinity }) => status === 'AWAITING_CLIENT' && context.now >= reportBy,
  );
  const reason = 'The client did not report it in time.';
  return endMoves(
    context,
    overdue.map((move) => [move, shownEnding(context, move, reason)]),
  );
}
