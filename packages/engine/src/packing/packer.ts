import { compareIds } from '@berth/sdk';
import { allOf, passesAll, type Check, type Constraint } from '../constraints/check.js';
import { groupChecks, hardChecks } from '../constraints/constraints.js';
import { idOf, nodeOf, put, withoutGroups, type Demand } from '../constraints/demand.js';
import type { Limit } from '../constraints/limits.js';
import { hardLimits } from '../constraints/resources.js';
import { hasSpread, inPasses } from '../constraints/spread.js';
import type { Context } from '../state/context.js';
import { Finder } from './finder.js';

/** Steps that a search may still take. Effort is counted, never timed, so that it replays. */
export interface Budget {
  steps: number;
}

/** Puts demands on nodes by first fit. Its changes are the state's, and are undone there. */
export class Packer {
  readonly #finder: Finder;
  readonly #constraints: Constraint;
  readonly #checks = new Map<Demand, readonly Check[]>();

  /** `nodes` are in the order in which they are filled. `further` binds on top of the hard constraints. */
  constructor(
    readonly context: Context,
    readonly nodes: readonly number[],
    further?: Constraint,
    /** The limits on sums that `further` sets, which let a search pass over full nodes. */
    furtherLimits: readonly Limit[] = [],
  ) {
    this.#constraints = further ? allOf(hardChecks, further) : hardChecks;
    this.#finder = new Finder(context, nodes, [...hardLimits(context), ...furtherLimits]);
  }

  checks(demand: Demand): readonly Check[] {
    const { context } = this;
    const isMember = demand.memberships.length > 0;
    let checks = this.#checks.get(demand);
    if (!checks) {
      checks = this.#constraints(context, isMember ? withoutGroups(demand) : demand);
      this.#checks.set(demand, checks);
    }
    // The rules that bind a group's member change as others come and go, so those are never kept.
    return isMember ? checks.concat(groupChecks(context, demand)) : checks;
  }

  /** Frees what was kept of the demands so far. */
  forget(): void {
    this.#checks.clear();
  }

  fits(demand: Demand, node: number): boolean {
    return this.#finder.has(node) && passesAll(this.checks(demand), node);
  }

  /** The first node, or the first after `after`, that takes the demand. */
  find(demand: Demand, after?: number): number | undefined {
    return this.#finder.first(demand, this.checks(demand), after);
  }

  /** Puts each demand on the node that is named for it, or else none anywhere. */
  putEach(demands: readonly Demand[], nodeFor: (demand: Demand) => number | undefined): boolean {
    const { state } = this.context;
    const { mark } = state;
    const attempt = (demand: Demand) => {
      const node = nodeFor(demand);
      if (node === undefined || !this.fits(demand, node)) return false;
      put(state, demand, node);
      return true;
    };
    const isDone = demands.some(hasSpread)
      ? inPasses(demands, hasSpread, attempt).length === 0
      : demands.every(attempt);
    if (!isDone) state.undoTo(mark);
    return isDone;
  }

  /**
   * Puts all of the demands somewhere, or none. Where first fit fails it tries other nodes for the
   * earlier ones, for as long as the budget lasts. Returns the demand that it got stuck on, if any.
   */
  putAll(demands: readonly Demand[], budget: Budget): Demand | undefined {
    const { state } = this.context;
    // The search below keeps to the order, and a member of a spread group may have to wait for a later one.
    const hasOrder = demands.length > 1 && demands.some(hasSpread);
    if (hasOrder && this.putEach(demands, (demand) => this.find(demand))) return undefined;
    const marks = [state.mark];
    let [next, furthest] = [0, 0];
    let after: number | undefined;
    while (next < demands.length) {
      const node = this.find(demands[next]!, after);
      if (node !== undefined) {
        put(state, demands[next]!, node);
        marks[++next] = state.mark;
        after = undefined;
        furthest = Math.max(furthest, next);
      } else if (next === 0 || budget.steps <= 0) {
        state.undoTo(marks[0]!);
        return demands[furthest];
      } else {
        budget.steps--;
        after = nodeOf(state, demands[--next]!);
        state.undoTo(marks[next]!);
      }
    }
    return undefined;
  }
}

/** By the sum of their shares of `whole`, and then by id. */
export function largestFirst(
  demands: readonly Demand[],
  whole: { cpuCores: number; memoryMiB: number },
): Demand[] {
  return demands
    .map((demand) => {
      const { allocatedCpuCores, allocatedMemoryMiB } = demand.need;
      return {
        demand,
        share: allocatedCpuCores / whole.cpuCores + allocatedMemoryMiB / whole.memoryMiB,
      };
    })
    .sort((a, b) => b.share - a.share || compareIds(idOf(a.demand), idOf(b.demand)))
    .map(({ demand }) => demand);
}
