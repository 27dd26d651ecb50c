import { TIE_TOLERANCE } from '@berth/sdk';
import { figureOf, imbalanceOf } from '../imbalance.js';
import type { PlannedMove } from '../ledger/move.js';
import type { ClusterState } from '../state/cluster-state.js';
import { Balance, type Usage } from './balance.js';
import { formatFigure } from './plan.js';
import type { Route, Stale } from './verify.js';

/** Follows the loads through planned moves, to tell whether the next still lowers the imbalance. */
export class Gains {
  readonly #balances = new Map<Usage, Balance>();

  /** The state's load must not have any of `moves` on it yet. */
  constructor(
    private readonly state: ClusterState,
    moves: readonly Pick<PlannedMove, 'lowers'>[],
  ) {
    for (const usage of new Set(moves.flatMap(({ lowers }) => lowers?.usage ?? [])))
      this.#balances.set(usage, new Balance(state, usage, state.ready));
  }

  /** Counts moves as made, unless the snapshot shows so already. */
  add(moves: readonly Route[]): void {
    for (const balance of this.#balances.values()) this.#move(balance, moves);
  }

  /** Why a step that was planned to lower the imbalance no longer would. */
  objectionTo(step: readonly Route[]): Stale | undefined {
    const { lowers } = step[0]!;
    if (!lowers) return undefined;
    const balance = this.#balances.get(lowers.usage)!;
    const figure = () => figureOf(imbalanceOf(this.state.index, balance, lowers), lowers);
    const before = figure();
    const waysBack = this.#move(balance, step);
    const after = figure();
    for (const back of waysBack.reverse()) back();
    if (after < before - TIE_TOLERANCE) return undefined;
    const reason = `${step[0]!.workloadId} would no longer lower the imbalance, which would go from ${formatFigure(before)} to ${formatFigure(after)}.`;
    return { code: 'NO_GAIN', reason };
  }

  #move(balance: Balance, moves: readonly Route[]): (() => void)[] {
    const { index } = this.state;
    return moves.flatMap(({ workloadId, fromNodeId, toNodeId }) => {
      const position = index.unfinishedWorkload(workloadId);
      const [from, to] = [index.nodePosition(fromNodeId), index.nodePosition(toNodeId)];
      if (position === undefined || to === undefined || index.nodeOf[position] !== from) return [];
      return [balance.move([position], from!, to)];
    });
  }
}
