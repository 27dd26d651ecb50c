import { SPARE_NODES } from '../failover/spare-nodes.js';
import type { Filtering } from '../fit/filters.js';
import { cancelAction, type Executor } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Move } from '../ledger/move.js';
import type { Context } from '../context.js';
import { Draft } from '../state/draft.js';
import { moveCharges } from '../state/move-charges.js';
import { endMoves, shownEnding } from './commands.js';
import { Gains } from './gain.js';
import { cargoOf, departureOf, migrantAt } from './migrant.js';
import { Party } from './party.js';
import { hasSlot, isUnderWay } from './slots.js';
import { checkStep, type Stale } from './verify.js';

const LACK_OF_ROOM = /^INSUFFICIENT_(MEMORY|EXTRA|STORAGE)$|_CEILING$|_LOAD_LIMIT$/;

const arePartners = (a: Move, b: Move) => a.decisionId === b.decisionId && a.step === b.step;

/** Whether what stands in a move's way could be gone once an earlier one is through. */
function mayClear(earlier: Move, move: Move, { code }: Stale): boolean {
  if (LACK_OF_ROOM.test(code)) return earlier.fromNodeId === move.toNodeId;
  // A backend locks a workload that it takes along with its partner.
  if (code === 'LOCKED') return arePartners(earlier, move);
  return code.startsWith('AFFINITY') || code === 'FILTERED' || code === SPARE_NODES;
}

/** One pass over the queue, on a draft in which only the moves ahead of each have their room. */
class Dispatch {
  readonly events: LedgerEvent[] = [];
  readonly #underWay: Move[];
  readonly #gains: Gains;
  /** Earlier than the move in hand, with an outcome that no snapshot has shown yet. */
  readonly #ahead: Move[] = [];
  /** Those that wait or were cancelled with an earlier partner. */
  readonly #decided = new Set<Move>();

  constructor(
    private readonly context: Context,
    private readonly filtering: Filtering,
    private readonly executor: Executor,
    private readonly draft: Draft,
  ) {
    const { state } = context;
    const moves = [...state.ledger.moves.values()];
    this.#underWay = moves.filter(isUnderWay);
    draft.lift(moves.flatMap(({ id }) => state.chargesOf(id)));
    this.#gains = new Gains(state, moves);
    draft.revert();
    this.#gains.add(moves.filter((move) => isUnderWay(move) || move.status === 'SUCCEEDED'));
  }

  async run(): Promise<void> {
    const { state } = this.context;
    const moves = [...state.ledger.moves.values()];
    for (const move of moves) {
      if (move.status === 'QUEUED') this.draft.lift(state.chargesOf(move.id));
      if (move.status === 'SUCCEEDED') this.#freeSource(move);
    }
    // A backend may take partners along by itself.
    const arrived = moves.filter(
      (move) =>
        move.status === 'QUEUED' && this.#nodeOf(move) === move.toNodeId && !this.#isArriving(move),
    );
    this.events.push(
      ...endMoves(
        this.context,
        arrived.map((move) => [move, shownEnding(this.context, move, null)]),
      ),
    );
    const ended = new Set(this.events.map((event) => 'actionId' in event && event.actionId));
    for (const [at, move] of moves.entries()) {
      if (ended.has(move.id)) continue;
      if (move.status !== 'QUEUED') this.#ahead.push(move);
      else if (!this.#decided.has(move)) await this.#decide(move, moves, at);
    }
  }

  /** It has left, unless a snapshot read since says otherwise. */
  #freeSource(move: Move): void {
    const { state } = this.context;
    const nodeId = this.#nodeOf(move);
    if (nodeId === move.toNodeId) this.draft.lift(state.chargesOf(move.id));
    if (nodeId === move.fromNodeId && state.observedAt <= move.endedAt!) {
      const migrant = migrantAt(state, state.index.workloadPosition(move.workloadId)!);
      this.draft.lift(departureOf(state, migrant));
    }
  }

  #nodeOf({ workloadId }: Move): string | undefined {
    const { index, snapshot } = this.context.state;
    return snapshot.workloads[index.unfinishedWorkload(workloadId) ?? -1]?.nodeId;
  }

  /** It is on its target and does not run yet, but the backend is still at work on it. */
  #isArriving({ workloadId, wasRunning }: Move): boolean {
    const { index, snapshot } = this.context.state;
    const { state, lock } = snapshot.workloads[index.unfinishedWorkload(workloadId)!]!;
    return (
      wasRunning === true && state !== 'running' && (lock !== undefined || state === 'pending')
    );
  }

  /** Starts it, leaves it queued, or ends it. */
  async #decide(move: Move, queue: readonly Move[], at: number): Promise<void> {
    const { context, executor } = this;
    if (this.#nodeOf(move) === move.toNodeId) return;
    if (!hasSlot(context, executor, this.#underWay, move)) return this.#keepRoom(move);

    // Checked with its partners, so that none leaves unless all can.
    const party = queue
      .slice(at)
      .filter((other) => other.status === 'QUEUED' && arePartners(move, other))
      .filter((partner) => this.#nodeOf(partner) !== partner.toNodeId);
    const fitting = await checkStep(context, this.filtering, party);
    const checked = (fitting instanceof Party && this.#gains.objectionTo(party)) || fitting;
    if (checked instanceof Party) {
      const status = executor === 'berth' ? 'RUNNING' : 'AWAITING_CLIENT';
      const [migrant] = checked.members;
      const cargo = cargoOf(context.state, migrant!);
      const wasRunning = migrant!.workload.state === 'running';
      const reportBy =
        executor === 'client'
          ? context.now + context.policy.migration.timeoutSeconds * 1000
          : undefined;
      this.events.push({
        type: 'action.started',
        actionId: move.id,
        status,
        cargo,
        wasRunning,
        reportBy,
      });
      this.#underWay.push(move);
      return this.#keepRoom({ ...move, cargo });
    }
    const waits = this.#ahead.some((earlier) => mayClear(earlier, move, checked));
    for (const member of party) {
      this.#decided.add(member);
      if (waits) this.#keepRoom(member);
      else
        this.events.push(cancelAction(context, member.id, `The step is stale: ${checked.reason}`));
    }
  }

  #keepRoom(move: Move): void {
    this.draft.add(moveCharges(this.context.state.index, move));
    this.#gains.add([move]);
    this.#ahead.push(move);
  }
}

/**
 * Checks each queued move against the state as it is now. One that holds starts if a slot is free,
 * one that needs an earlier move's room waits for it, and any other is cancelled.
 */
export async function dispatch(
  context: Context,
  filtering: Filtering,
  executor: Executor,
): Promise<LedgerEvent[]> {
  const draft = new Draft(context.state.load);
  try {
    const pass = new Dispatch(context, filtering, executor, draft);
    await pass.run();
    return pass.events;
  } finally {
    draft.revert();
  }
}
