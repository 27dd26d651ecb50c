// Runs moves on the state in their order, to tell whether each still holds and what it has to wait for.
import { TIE_TOLERANCE } from '@berth/sdk';
import { violationOf, type Violation } from '../constraints/check.js';
import { hardChecks } from '../constraints/constraints.js';
import { demandAt, membershipsOf, nameOf, put, type Demand } from '../constraints/demand.js';
import { withFilters } from '../constraints/filters.js';
import { hardObstacle } from '../constraints/mobility.js';
import { promisedOnce, underLoadLimit } from '../constraints/safe-limits.js';
import type { Goal, PlannedMove } from '../ledger/move.js';
import { PluginFailure, type Filtering } from '../plugins/runner.js';
import type { Charge } from '../state/charge.js';
import type { Context } from '../state/context.js';
import { disksOn, storageMapOf } from '../state/disks.js';
import { groupOf, type Membership } from '../state/groups.js';
import type { Member } from '../state/member.js';
import { formatFigure } from '../text/format.js';
import { RULES_BY_PURPOSE } from './fit.js';
import { figureFor } from './goal.js';
import { namesOfMove } from '../text/names.js';

/** Partners share a step, and the moves of a step follow one another in a plan. */
export function inSteps<Move>(moves: readonly Move[], stepOf: (move: Move) => unknown): Move[][] {
  const steps = new Map<unknown, Move[]>();
  for (const move of moves)
    if (!steps.get(stepOf(move))?.push(move)) steps.set(stepOf(move), [move]);
  return [...steps.values()];
}

function groupsByZone(memberships: readonly Membership[]): Set<string> {
  return new Set(
    memberships.filter(({ rule }) => rule.strict && rule.scope === 'zone').map(groupOf),
  );
}

/** Leaves its moves on the state, for the caller to undo. */
export class MoveVerifier<Move extends PlannedMove & { readonly follows?: boolean }> {
  /** The moves that are made on the state and may yet fail, each with what it takes on its source until then. */
  readonly #open: {
    move: Move;
    charges: readonly Charge[];
    groups: Set<string>;
    zoned: Set<string>;
    zone: number | undefined;
  }[] = [];

  constructor(
    private readonly context: Context,
    private readonly filtering: Filtering,
  ) {}

  /** The demand of a step whose workloads are where it expects them, or why there is none. */
  demandOf(step: readonly Move[]): Demand | Violation {
    const { state } = this.context;
    const positions: number[] = [];
    for (const move of step) {
      const names = () => namesOfMove(state.index, move);
      const position = state.index.unfinishedWorkload(move.workloadId);
      if (position === undefined) return { code: 'GONE', problem: `${names().workload} is gone` };
      const node = state.nodeOf(position)!;
      if (state.index.nodeId(node) !== move.fromNodeId)
        return {
          code: 'MOVED',
          problem: `${names().workload} is now on ${state.index.nodeName(node)}`,
        };
      if (state.index.nodePosition(move.toNodeId) === undefined)
        return { code: 'GONE', problem: `${names().target} is gone` };
      positions.push(position);
    }
    return demandAt(state, positions);
  }

  /** Why a step does not hold once all the moves before it have succeeded. The problem is a whole clause. */
  async objectionTo(step: readonly Move[], demand: Demand): Promise<Violation | undefined> {
    const { context } = this;
    const { toNodeId, purpose, lowers, follows } = step[0]!;
    const { index } = context.state;
    const target = index.nodePosition(toNodeId)!;
    for (const { position } of demand.members) {
      const held = hardObstacle(context, position!);
      if (held)
        return { code: held.code, problem: `${index.workloadName(position!)} ${held.problem}` };
    }
    try {
      const checks = hardChecks(context, await withFilters(context, this.filtering, demand));
      if (purpose && !follows) checks.push(...RULES_BY_PURPOSE[purpose].lasting(context, demand));
      const failed = violationOf(checks, target);
      if (failed)
        return { code: failed.code, problem: `${index.nodeName(target)} ${failed.problem}` };
    } catch (error) {
      if (!(error instanceof PluginFailure)) throw error;
      return { code: 'FILTERED', problem: error.message.replace(/\.$/, '') };
    }
    const remapped = step.find(
      (move, at) => !this.#keepsStorageMap(move, demand.members[at]!, target),
    );
    if (remapped) {
      const names = namesOfMove(index, remapped);
      return {
        code: 'STORAGE_CHANGED',
        problem: `${names.workload}'s disks would now go to other storages on ${names.target}`,
      };
    }
    return lowers && !follows ? this.#lackOfGain(demand, target, lowers) : undefined;
  }

  /** The earlier moves that must succeed before a step can start. */
  async awaitedBy(step: readonly Move[], demand: Demand): Promise<Move[]> {
    const { state } = this.context;
    const { toNodeId, step: number } = step[0]!;
    // A move may have been planned on a partner's arrival, or on the counts that an earlier one leaves.
    const joined = demand.memberships.filter(({ rule }) => rule.strict && rule.mode !== 'apart');
    const zone = state.index.zoneOf[state.index.nodePosition(toNodeId)!];
    const zoned = groupsByZone(demand.memberships);
    const awaited: Move[] = [];
    const rivals = this.#open.filter((open) => {
      const { move, groups } = open;
      const isOwn = step.some(({ workloadId }) => workloadId === move.workloadId);
      if (isOwn || (move.step !== number && joined.some((one) => groups.has(groupOf(one))))) {
        awaited.push(move);
        return false;
      }
      if (move.fromNodeId === toNodeId) return true;
      // From another node, only a strict rule by zone can be in the way.
      if (zoned.size + open.zoned.size === 0 || open.zone !== zone) return false;
      return demand.memberships
        .map(groupOf)
        .some((group) => open.zoned.has(group) || (zoned.has(group) && groups.has(group)));
    });
    if (rivals.length === 0) return awaited;

    // Each rival is put back on its source as well. It is awaited if the step cannot bear that.
    const usual = await this.#failedCodes(demand, toNodeId);
    await state.trying(async () => {
      for (const { move, charges } of rivals) {
        const { mark } = state;
        state.add(charges);
        const failed = await this.#failedCodes(demand, toNodeId);
        if (failed.every((code) => usual.includes(code))) continue;
        state.undoTo(mark);
        awaited.push(move);
      }
    });
    return awaited;
  }

  /** Makes a step on the state. Unless it `hasSucceeded`, later ones may have to wait for it. */
  make(step: readonly Move[], demand: Demand, hasSucceeded = false): void {
    const { state } = this.context;
    step.forEach((move, at) => {
      const freed = state.put(demand.members[at]!, state.index.nodePosition(move.toNodeId)!);
      if (!hasSucceeded) this.leaveOpen(move, freed);
    });
  }

  /** Notes a move that may yet fail, with what it takes on its source. */
  leaveOpen(move: Move, charges: readonly Charge[]): void {
    const { index } = this.context.state;
    const memberships = membershipsOf(charges);
    const zone = index.zoneOf[index.nodePosition(move.fromNodeId) ?? -1];
    this.#open.push({
      move,
      charges,
      groups: new Set(memberships.map(groupOf)),
      zoned: groupsByZone(memberships),
      zone,
    });
  }

  /** The moves off a node that may yet fail. */
  leaving(nodeId: string): Move[] {
    return this.#open.map(({ move }) => move).filter(({ fromNodeId }) => fromNodeId === nodeId);
  }

  async #failedCodes(unfiltered: Demand, nodeId: string): Promise<string[]> {
    const { context } = this;
    const node = context.state.index.nodePosition(nodeId)!;
    const demand = await withFilters(context, this.filtering, unfiltered).catch(
      (error: unknown) => {
        if (error instanceof PluginFailure) return unfiltered;
        throw error;
      },
    );
    return [hardChecks, promisedOnce, underLoadLimit]
      .flatMap((constraint) => constraint(context, demand))
      .filter((check) => !check.passes(node))
      .map(({ code }) => code);
  }

  /** The room was checked where the disks would go now, and the backend is told where they were planned to go. */
  #keepsStorageMap({ storageMap = [] }: Move, member: Member, target: number): boolean {
    const { state } = this.context;
    const arriving = disksOn(state.index, target, member.spec.kind, member.charges[0]!.disks);
    const now = storageMapOf(state.index, state.chargesNow(member)[0]!.disks, arriving);
    return JSON.stringify(now) === JSON.stringify(storageMap);
  }

  #lackOfGain(demand: Demand, target: number, goal: Goal): Violation | undefined {
    const { state } = this.context;
    const figure = () => figureFor(state, goal);
    const [before, after] = [figure(), state.peek(() => (put(state, demand, target), figure()))];
    if (after < before - TIE_TOLERANCE) return undefined;
    const effect =
      goal.objective === 'peak'
        ? 'highest loads'
        : `imbalance, which would go from ${formatFigure(before)} to ${formatFigure(after)}`;
    return {
      code: 'NO_GAIN',
      problem: `${nameOf(state, demand)} would no longer lower the ${effect}`,
    };
  }
}
