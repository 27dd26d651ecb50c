// Decides which queued steps start now and which are cancelled, and returns that as events. The
// API's runners then carry out what has started.
import type { Violation } from '../constraints/check.js';
import type { Demand } from '../constraints/demand.js';
import { workloadsToLeave } from '../constraints/mobility.js';
import { cancelAction, hasEnded, type Executors, type LiveAction } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Move } from '../ledger/move.js';
import type { Removal } from '../ledger/removal.js';
import { maintenanceUnderWay } from '../plan/downtime.js';
import { latecomersTo } from '../plan/latecomers.js';
import { spreadStaleness } from '../plan/steps.js';
import { inSteps, MoveVerifier } from '../plan/verify-moves.js';
import { removedNode, verifyAtTurn, whyStillNeeded } from '../plan/verify-removals.js';
import type { Filtering } from '../plugins/runner.js';
import { toStored } from '../state/action-charges.js';
import type { Context } from '../state/context.js';
import { maintenanceHold, readyStep } from './maintenance.js';
import { dispatchDiskMoves } from './dispatch-disk-moves.js';
import { endMoves, shownEnding } from './moves.js';
import { dueRemovals, goesAlone, hasFallenShort } from './removal-turns.js';
import { liftNeedlessCooldowns } from './removals.js';
import { hasSlot, isUnderWay } from './slots.js';
import { startAction } from './start.js';
import { nodeNameIn } from '../text/names.js';

const isQueued = ({ status }: LiveAction) => status === 'QUEUED';
const isReady = (action: LiveAction) => isQueued(action) && !action.after?.length;
const stepOf = ({ decisionId, step }: Move) => `${decisionId} ${step}`;

/** A pause or a closed window holds a maintenance's moves, except those whose partner has left. */
function isHeld(context: Context, move: Move): boolean {
  if (move.maintenanceId === undefined || maintenanceHold(context) === undefined) return false;
  return [...context.state.ledger.moves.values()].some(
    (first) => isQueued(first) && !first.follows && stepOf(first) === stepOf(move),
  );
}

/** A queued move is judged by the loads at its turn, so a later move of its plan must not change those first. */
function mustNotOvertake(move: Move, earlier: Move): boolean {
  if (move.decisionId !== earlier.decisionId || earlier.purpose === undefined) return false;
  if (earlier.purpose === 'evacuate' || earlier.purpose === 'scaleIn')
    return move.purpose === undefined && move.toNodeId === earlier.toNodeId;
  return [move.fromNodeId, move.toNodeId].some(
    (nodeId) => nodeId === earlier.fromNodeId || nodeId === earlier.toNodeId,
  );
}

/** Adds to `stale`, by id, the queued actions that wait for a step which has failed, or prepare for none. */
function findBlocked(context: Context, stale = new Map<string, string>()) {
  const { ledger } = context.state;
  const queued = [...ledger.moves.values(), ...ledger.removals.values()].filter(isQueued);
  const hasFailed = (id: string) => {
    const order = ledger.orders.get(id);
    // A move that has succeeded is no longer in any `after`.
    return order ? hasFallenShort(order) : hasEnded(ledger.moves.get(id)?.status ?? 'FAILED');
  };
  for (const { id, after } of queued)
    if (after?.some(hasFailed)) stale.set(id, 'A step that it waits for did not succeed.');
  for (const { id, status, maintenanceId } of ledger.moves.values())
    if (
      status === 'QUEUED' &&
      maintenanceId &&
      maintenanceId !== maintenanceUnderWay(context)?.decisionId
    )
      stale.set(id, 'Its maintenance is over.');
  // Once the first of some partners has left, the others follow whatever has become of the later steps.
  const unbegun = new Set(
    [...ledger.moves.values()].filter((move) => isQueued(move) && !move.follows).map(stepOf),
  );
  const steps = queued.map((action) => ({
    key: action.id,
    after: action.after ?? [],
    prepares: 'step' in action && action.prepares && unbegun.has(stepOf(action)),
  }));
  spreadStaleness(steps, stale);
  return stale;
}

function cancelAll(context: Context, stale: ReadonlyMap<string, string>): LedgerEvent[] {
  if (stale.size === 0) return [];
  return [
    ...[...stale].map(([id, reason]) => cancelAction(context, id, `The step is stale: ${reason}`)),
    ...liftNeedlessCooldowns(context, ({ id }) => stale.has(id)),
  ];
}

/** Cancels what depended on a step that has failed or was cancelled. It needs no fresh snapshot. */
export const cancelBlocked = (context: Context) => cancelAll(context, findBlocked(context));

/** Whether a dispatch could start something, so that the backend need not be read in vain. */
export function hasReadyStep(context: Context, executors: Executors): boolean {
  const { moves } = context.state.ledger;
  const underWay = [...moves.values()].filter(isUnderWay);
  return (
    [...moves.values()].some(
      (move) =>
        isReady(move) && !isHeld(context, move) && hasSlot(context, executors, underWay, move),
    ) ||
    dueRemovals(context, executors).length > 0 ||
    readyStep(context) !== undefined
  );
}

/** One pass over the queue. It makes the moves on the state in their order, for the caller to undo. */
class Dispatch {
  readonly #verifier: MoveVerifier<Move>;
  readonly #moves: readonly Move[];
  readonly #underWay: Move[];
  /** The earlier steps that stay queued. */
  readonly #waiting: Move[] = [];
  readonly #stale: Map<string, string>;
  readonly #started: (LedgerEvent & { actionId: string })[] = [];

  constructor(
    private readonly context: Context,
    private readonly filtering: Filtering,
    private readonly executors: Executors,
  ) {
    this.#verifier = new MoveVerifier(context, filtering);
    const moves = [...context.state.ledger.moves.values()];
    this.#moves = moves.filter(({ disk }) => !disk);
    this.#underWay = moves.filter(isUnderWay);
    this.#stale = findBlocked(context);
  }

  async run(): Promise<LedgerEvent[]> {
    const { context } = this;
    const { state } = context;
    const queued = this.#moves.filter(isQueued);
    for (const { id } of queued) state.lift(state.chargesOf(id));
    for (const move of this.#moves) if (!isQueued(move)) this.#assumeOutcome(move);

    // A backend may take partners along by itself.
    const firsts = new Map(queued.toReversed().map((move) => [move.workloadId, move]));
    const there = new Set(
      queued.filter((move) => firsts.get(move.workloadId) === move && this.#isOnTarget(move)),
    );
    const arrived = [...there].filter((move) => !this.#isStillStarting(move));
    const endings = endMoves(
      context,
      arrived.map((move) => [move, shownEnding(context, move, null)]),
    );
    const ended = new Set(endings.map((event) => 'actionId' in event && event.actionId));

    const open = queued.filter((move) => !there.has(move) && !ended.has(move.id));
    for (const step of inSteps(open, stepOf)) await this.#decide(step);
    await this.#startRemovals();
    const next = readyStep(context);
    if (next) this.#started.push({ type: 'action.started', actionId: next.id, status: 'RUNNING' });

    const stale = findBlocked(context, this.#stale);
    for (const id of ended) if (id) stale.delete(id);
    return [
      ...endings,
      ...cancelAll(context, stale),
      ...this.#started.filter(({ actionId }) => !stale.has(actionId)),
    ];
  }

  /** Counts a move that has begun as made. One whose outcome is unknown keeps its room on both nodes. */
  #assumeOutcome(move: Move): void {
    const { state } = this.context;
    if (!isUnderWay(move) && move.status !== 'SUCCEEDED') return;
    const charges = state.chargesOf(move.id);
    const demand = this.#verifier.demandOf([move]);
    if (!('code' in demand)) {
      state.lift(charges);
      // A snapshot that was read after its success, and shows it on its source, contradicts that.
      this.#verifier.make(
        [move],
        demand,
        move.status === 'SUCCEEDED' && state.observedAt <= move.endedAt!,
      );
    } else if (this.#isOnTarget(move)) {
      state.lift(charges);
      if (isUnderWay(move)) this.#verifier.leaveOpen(move, charges);
    }
  }

  #isOnTarget({ workloadId, toNodeId }: Move): boolean {
    const { state } = this.context;
    const position = state.index.unfinishedWorkload(workloadId);
    if (position === undefined) return false;
    const target = state.index.nodePosition(toNodeId);
    return state.index.nodeOf[position] === target && state.nodeOf(position) === target;
  }

  /** It is on its target and does not run yet, but the backend is still at work on it. */
  #isStillStarting({ workloadId, wasRunning }: Move): boolean {
    const { state, lock } = this.context.state.index.shownAs(workloadId)!;
    return (
      wasRunning === true && state !== 'running' && (lock !== undefined || state === 'pending')
    );
  }

  /** Starts a step, leaves it queued, or finds it stale. Partners are judged together, so that none leaves unless all can. */
  async #decide(step: readonly Move[]): Promise<void> {
    const [first] = step as [Move];
    const giveUp = (reason: string) => step.forEach(({ id }) => this.#stale.set(id, reason));
    const blocked = [...step.map(({ id }) => id), ...(first.after ?? [])]
      .map((id) => this.#stale.get(id))
      .find(Boolean);
    if (blocked) return giveUp(blocked);
    const demand = this.#verifier.demandOf(step);
    if ('code' in demand) return giveUp(`${demand.problem}.`);

    if (
      isReady(first) &&
      !isHeld(this.context, first) &&
      this.#hasSlot(first) &&
      !this.#waiting.some((earlier) => mustNotOvertake(first, earlier))
    ) {
      const objection = await this.#verifier.objectionTo(step, demand);
      if (objection && !this.#mayBeTemporary(objection, first))
        return giveUp(`${objection.problem}.`);
      // The state may have changed since `after` was derived, so that is done again.
      if (!objection && (await this.#verifier.awaitedBy(step, demand)).length === 0)
        this.#start(step, demand);
    }
    if (!this.#underWay.includes(first)) this.#waiting.push(first);
    this.#verifier.make(step, demand);
  }

  /** Whether an objection could be gone once the outcome of another move is known. */
  #mayBeTemporary({ code }: Violation, move: Move): boolean {
    const { state, now } = this.context;
    if (code !== 'LOCKED')
      return this.#moves.some(
        (other) =>
          hasEnded(other.status) &&
          other.status !== 'SUCCEEDED' &&
          other.fromNodeId === move.toNodeId,
      );
    // A backend locks a workload that it takes along with its partner, and a lock can outlast a move.
    const hasJustMoved = (state.ledger.workloadCooldowns.get(move.workloadId)?.until ?? 0) > now;
    return (
      hasJustMoved ||
      this.#moves.some(
        (other) =>
          !isQueued(other) &&
          (stepOf(other) === stepOf(move) || other.workloadId === move.workloadId),
      )
    );
  }

  #hasSlot(move: Move): boolean {
    return hasSlot(this.context, this.executors, this.#underWay, move);
  }

  #start(step: readonly Move[], { members }: Demand): void {
    const { context } = this;
    for (const [at, move] of step.entries()) {
      if (!this.#hasSlot(move)) return;
      const { charges, workload } = members[at]!;
      this.#underWay.push(move);
      this.#started.push({
        ...startAction(context, this.executors, 'MIGRATION', move.id),
        cargo: charges.map((charge) => toStored(context.state.index, charge)),
        wasRunning: workload!.state === 'running',
      });
    }
  }

  async #startRemovals(): Promise<void> {
    const { context, executors } = this;
    const due = dueRemovals(context, executors);
    const together = due.filter((removal) => !goesAlone(context, executors, removal));
    for (const removal of due) if (!together.includes(removal) && this.#remove(removal)) break;
    for (const removal of together) if (!removal.consolidates) this.#remove(removal);
    // One plan in a pass, since two could count on the same room.
    const own = together.filter(({ consolidates }) => consolidates);
    if (own.length > 0)
      await this.#replace(own.filter(({ decisionId }) => decisionId === own[0]!.decisionId));
  }

  /** Starts the removals whose work still fits, now that their plan's new nodes have come. */
  async #replace(removals: readonly Removal[]): Promise<void> {
    const { context, executors } = this;
    const verdicts = await verifyAtTurn(context, this.filtering, removals);
    for (const [at, verdict] of verdicts.entries()) {
      const { id } = removals[at]!;
      if ('reason' in verdict) this.#stale.set(id, verdict.reason);
      else
        this.#started.push({ ...startAction(context, executors, 'NODE_REMOVAL', id), ...verdict });
    }
  }

  /** A node is handed over only once a snapshot shows it empty. Says whether it was. */
  #remove(removal: Removal): boolean {
    const { context } = this;
    const { id, nodeId, decisionId } = removal;
    const node = removedNode(context, removal);
    const knownIds = this.#moves
      .filter((move) => move.decisionId === decisionId)
      .map(({ workloadId }) => workloadId);
    const reason =
      node === undefined
        ? `${nodeNameIn(removal)} is gone.`
        : latecomersTo(context, { nodeIds: [nodeId], knownIds });
    if (reason !== undefined) this.#stale.set(id, reason);
    if (reason !== undefined || workloadsToLeave(context, node!).length > 0) return false;
    const kept = whyStillNeeded(context, removal, node!);
    if (kept === undefined)
      this.#started.push(startAction(context, this.executors, 'NODE_REMOVAL', id));
    else this.#stale.set(id, `${nodeNameIn(removal)} ${kept}.`);
    return kept === undefined;
  }
}

/** Checks each step that is ready against the state as it is now, and starts it if a slot is free. */
export async function dispatch(
  context: Context,
  filtering: Filtering,
  executors: Executors,
): Promise<LedgerEvent[]> {
  const events = await context.state.trying(() =>
    new Dispatch(context, filtering, executors).run(),
  );
  return [...events, ...dispatchDiskMoves(context, executors, events)];
}
