import { isDeepStrictEqual } from 'node:util';
import {
  ClusterState,
  decide,
  ENGINE_REVISION,
  placeInputSchema,
  QUESTIONS,
  requireNode,
  SnapshotIndex,
  stepsOf,
  storedPolicy,
  type PlaceResult,
  type Policy,
  type Selection,
} from '@berth/engine';
import { parseInput } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import type { ReplayStatus } from '../../generated/schema.js';
import { Budget } from '../../platform/budget.js';
import { FairQueue } from '../../platform/fair-queue.js';
import { Pace } from '../../platform/pace.js';
import { paced } from '../../platform/paced.js';
import { Runtime } from '../../platform/runtime.js';
import type { Decision, PlaceDecision, PlanDecision } from '../../store/decision-record.js';
import { Database } from '../../store/postgres/database.js';
import { loadLedger } from '../../store/repositories/checkpoints.js';
import { loadSnapshot } from '../../store/repositories/snapshots.js';
import { taskOf } from '../planner/plan-task.js';
import { Planner } from '../planner/planner.js';
import { selectionOf } from '../planner/selection.js';

interface ReplayOptions {
  /** In place of the decision's own. */
  readonly strategy?: Selection | undefined;
  /** A placement also notes what becomes of this node. */
  readonly whyNotNodeId?: string;
  /** Whose turn on the planning threads a plan takes. */
  readonly owner?: string;
}

export interface Replay {
  readonly status: ReplayStatus;
  /** What differs from the original's code. */
  readonly changes: readonly string[];
  readonly identical?: boolean;
  readonly decision?: Decision;
  readonly result?: PlaceResult;
}

function choicesOf({ kind, answer }: Decision): unknown[] {
  if (kind === 'PLACE')
    return answer.placements.map(({ workload, nodeId, disks }) => [workload, nodeId, disks]);
  return stepsOf(answer).map((step) => {
    if (step.kind === 'NODE_REMOVAL') return step.details.nodeId;
    if (step.kind === 'NODE_SERVICE') return [step.details.nodeId, step.details.expectedMoves];
    if (step.kind === 'LEVELLING') return step.details.expectedMoves;
    if (step.kind === 'DISK_MOVE')
      return [step.details.workloadId, step.details.diskId, step.details.toStorageId];
    if (step.kind === 'MIGRATION') return [step.details.workloadId, step.details.toNodeId];
    const { poolId, flavorId, zone, packing } = step.details;
    return [poolId, flavorId, zone, packing];
  });
}

function areAlike(a: Decision, b: Decision): boolean {
  return a.answer.outcome === b.answer.outcome && isDeepStrictEqual(choicesOf(a), choicesOf(b));
}

/** Runs stored decisions again. It reads only history, so it takes no lock and delays no writer. */
@Injectable()
export class Replayer {
  /** Neighbouring decisions mostly share their snapshot. */
  #lastSnapshot: { hash: string; index: SnapshotIndex } | undefined;
  /** One at a time: each holds a whole cluster in memory. */
  readonly #inTurn = new FairQueue({ total: 1, perOwner: 1 });
  readonly #waiting = new Budget({
    what: 'replays are already waiting',
    ownerKind: 'cluster',
    perOwner: 1000,
    total: 2000,
  });

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly planner: Planner,
  ) {}

  /** With `otherStrategy`, the decision's own strategy need not be there. */
  codeOf(decision: Decision, otherStrategy = false): Pick<Replay, 'status' | 'changes'> {
    const { strategies, filters } = this.runtime.setup.registry;
    const { method } = QUESTIONS[decision.kind];
    const versions = [
      ...(otherStrategy ? [] : [decision.strategy]).map(({ name, version }) => [
        `The strategy "${name}"`,
        version,
        typeof method === 'string' ? strategies.versionOf(name) : method.version,
      ]),
      ...decision.filters.map(({ name, version }) => [
        `The filter "${name}"`,
        version,
        filters.versionOf(name),
      ]),
      ['The engine', `revision ${decision.engineRevision}`, `revision ${ENGINE_REVISION}`],
    ].filter(([, stored, loaded]) => stored !== loaded);
    const changes = versions.map(
      ([what, stored, loaded]) =>
        `${what} was ${stored}, and is ${loaded === undefined ? 'no longer loaded' : `now ${loaded}`}.`,
    );
    if (versions.some(([, , loaded]) => loaded === undefined))
      return { status: 'PLUGIN_MISSING', changes };
    return { status: versions.length > 0 ? 'VERSION_CHANGED' : 'REPLAYED', changes };
  }

  async replay(original: Decision, options: ReplayOptions = {}): Promise<Replay> {
    const { strategy, whyNotNodeId, owner } = options;
    const code = this.codeOf(original, strategy !== undefined);
    const { status } = code;
    if (status === 'PLUGIN_MISSING') return code;
    // A strategy's failure may not happen again, so the stored decision is returned as it is.
    if (original.answer.outcome === 'STRATEGY_FAILED' && !strategy && status === 'REPLAYED') {
      return { ...code, identical: true, decision: original };
    }

    const policy = storedPolicy(original.policy);
    const selection = strategy ?? selectionOf(original, policy);
    const rerun = await (original.kind === 'PLACE'
      ? this.#place(original, policy, selection, whyNotNodeId)
      : this.#plan(original, policy, selection, owner));
    return {
      ...code,
      identical: areAlike(rerun.decision, original),
      ...rerun,
      decision: {
        ...rerun.decision,
        failedStrategy: strategy ? undefined : original.failedStrategy,
      },
    };
  }

  async #plan(original: PlanDecision, policy: Policy, selection: Selection, owner?: string) {
    const task = { ...taskOf(original), policy, strategy: selection };
    return { decision: { ...original, ...(await this.planner.plan(task, owner)) } };
  }

  async #place(
    original: PlaceDecision,
    policy: Policy,
    selection: Selection,
    whyNotNodeId?: string,
  ) {
    const input = parseInput(placeInputSchema, original.request);
    const plugins = this.runtime.setup.registry.pluginsFor('place', policy, selection);
    const result = await this.#whenFree(original, async () => {
      const state = await this.#stateBefore(original);
      const context = {
        state,
        whyNotNode: whyNotNodeId === undefined ? undefined : requireNode({ state }, whyNotNodeId),
        policy,
        now: original.createdAt,
        tenant: original.tenant,
        totalQuotas: original.totalQuotas,
        templatesByName: input.clusterSelector !== undefined,
      };
      const alone = paced({ ...plugins, fallback: undefined }, new Pace(original.clusterId));
      return (await decide('PLACE', context, alone, input)).result;
    });

    const { strategy, filters } = plugins;
    return {
      result,
      decision: {
        ...original,
        strategy,
        filters,
        answer: result.answer,
        reservationIds: [],
        holds: [],
      },
    };
  }

  /** The snapshot that a decision was made on. */
  indexOf(decision: Decision): Promise<SnapshotIndex> {
    return this.#whenFree(decision, () => this.#load(decision));
  }

  /** Clusters take turns. */
  #whenFree<Result>({ clusterId }: Decision, work: () => Promise<Result>): Promise<Result> {
    return this.#inTurn.run({ owner: clusterId, budget: this.#waiting }, work);
  }

  async #load({ clusterId, snapshotHash: hash }: Decision): Promise<SnapshotIndex> {
    if (this.#lastSnapshot?.hash !== hash) {
      const index = new SnapshotIndex(await loadSnapshot(this.database.sql, clusterId, hash));
      this.#lastSnapshot = { hash, index };
    }
    return this.#lastSnapshot.index;
  }

  async #stateBefore(decision: Decision) {
    const { clusterId, observedAt, sequence } = decision;
    return new ClusterState(
      await this.#load(decision),
      observedAt,
      await loadLedger(this.database.sql, clusterId, sequence - 1),
    );
  }
}
