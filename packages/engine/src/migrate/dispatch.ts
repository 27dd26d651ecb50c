import type { Filtering } from '../fit/filters.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Move } from '../ledger/move.js';
import type { Scene } from '../scene.js';
import { Draft } from '../state/draft.js';
import { cancelAction, endMove } from './commands.js';
import { cargoOf, migrantAt } from './migrant.js';
import { Party } from './party.js';
import { checkStep } from './verify.js';

/** For the moves that Berth carries out. A client sets its own pace, unless the policy has limits. */
const DEFAULT_LIMITS = { maxParallel: 3, maxParallelPerNode: 2 };

export type Executor = 'berth' | 'client';

const isUnderWay = ({ status }: Move) => status === 'RUNNING' || status === 'AWAITING_CLIENT';
const arePartners = (a: Move, b: Move) => a.decisionId === b.decisionId && a.step === b.step;

function hasSlot(
  { policy }: Scene,
  executor: Executor,
  underWay: readonly Move[],
  move: Move,
): boolean {
  const usual =
    executor === 'berth' ? DEFAULT_LIMITS : { maxParallel: Infinity, maxParallelPerNode: Infinity };
  const { maxParallel = usual.maxParallel, maxParallelPerNode = usual.maxParallelPerNode } =
    policy.migration;
  const busyWith = (nodeId: string) =>
    underWay.filter(({ fromNodeId, toNodeId }) => fromNodeId === nodeId || toNodeId === nodeId)
      .length;
  return (
    underWay.length < maxParallel &&
    Math.max(busyWith(move.fromNodeId), busyWith(move.toNodeId)) < maxParallelPerNode
  );
}

/** Whether a dispatch could start something, so that the backend need not be read in vain. */
export function hasStartableMove(scene: Scene, executor: Executor): boolean {
  const moves = [...scene.state.ledger.moves.values()];
  const underWay = moves.filter(isUnderWay);
  return moves.some((move) => move.status === 'QUEUED' && hasSlot(scene, executor, underWay, move));
}

/** One pass over the queue, on a draft in which only the moves ahead of each have their room. */
class Dispatch {
  readonly events: LedgerEvent[] = [];
  readonly #underWay: Move[];
  /** Queued or under way, and earlier than the move in hand. */
  readonly #ahead: Move[] = [];

  constructor(
    private readonly scene: Scene,
    private readonly filtering: Filtering,
    private readonly executor: Executor,
    private readonly draft: Draft,
  ) {
    this.#underWay = [...scene.state.ledger.moves.values()].filter(isUnderWay);
  }

  async run(): Promise<void> {
    const { state } = this.scene;
    const moves = [...state.ledger.moves.values()];
    for (const move of moves) {
      if (move.status === 'QUEUED') this.draft.lift(state.chargesOfMove(move.id));
      // It has left, although no snapshot shows that yet.
      if (move.status === 'SUCCEEDED' && this.#nodeOf(move) === move.fromNodeId) {
        this.draft.lift(migrantAt(state, state.index.workloadPosition(move.workloadId)!).charges);
      }
    }
    for (const [at, move] of moves.entries()) {
      if (isUnderWay(move)) this.#ahead.push(move);
      if (move.status !== 'QUEUED') continue;
      const later = moves
        .slice(at + 1)
        .filter((other) => other.status === 'QUEUED' && arePartners(move, other));
      if (await this.#goesOn(move, later)) {
        this.draft.add(state.chargesOfMove(move.id));
        this.#ahead.push(move);
      }
    }
  }

  #nodeOf({ workloadId }: Move): string | undefined {
    const { index, snapshot } = this.scene.state;
    return snapshot.workloads[index.unfinishedWorkload(workloadId) ?? -1]?.nodeId;
  }

  /** Starts it, leaves it queued, or ends it. `later` are its partners further down the queue. */
  async #goesOn(move: Move, later: readonly Move[]): Promise<boolean> {
    const { scene, executor } = this;
    if (this.#nodeOf(move) === move.toNodeId) {
      // A backend may take partners along by itself.
      this.events.push(...endMove(scene, move, { status: 'SUCCEEDED', reason: null }));
      return false;
    }
    if (!hasSlot(scene, executor, this.#underWay, move)) return true;

    // Checked with its partners, so that none leaves unless all can.
    const party = [move, ...later.filter((partner) => this.#nodeOf(partner) !== partner.toNodeId)];
    const checked = await checkStep(scene, this.filtering, party);
    if (checked instanceof Party) {
      const status = executor === 'berth' ? 'RUNNING' : 'AWAITING_CLIENT';
      const cargo = cargoOf(scene.state, checked.members[0]!);
      this.events.push({ type: 'action.started', actionId: move.id, status, cargo });
      this.#underWay.push(move);
      return true;
    }
    const mayClear = (earlier: Move) =>
      earlier.fromNodeId === move.toNodeId || checked.code.startsWith('AFFINITY');
    if (this.#ahead.some(mayClear)) return true;
    this.events.push(cancelAction(scene, move.id, `The step is stale: ${checked.reason}`));
    return false;
  }
}

/**
 * Checks each queued move against the state as it is now. One that holds starts if a slot is free,
 * one that needs an earlier move's room waits for it, and any other is cancelled.
 */
export async function dispatch(
  scene: Scene,
  filtering: Filtering,
  executor: Executor,
): Promise<LedgerEvent[]> {
  const draft = new Draft(scene.state.load);
  try {
    const pass = new Dispatch(scene, filtering, executor, draft);
    await pass.run();
    return pass.events;
  } finally {
    draft.revert();
  }
}
