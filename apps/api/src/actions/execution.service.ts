import {
  cancelAction,
  cancelMoves,
  cordon,
  endMove,
  evacuateInputSchema,
  queueMoves,
} from '@berth/engine';
import { badInput, BerthError, fields, parseInput, z } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { canSee, type Principal } from '../access/principal.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import { Database } from '../database/database.js';
import { History } from '../decisions/history.js';
import { Runtime } from '../runtime.js';
import { findActions, type StoredAction } from '../store/action-table.js';
import type { ClusterTransaction } from '../store/cluster-transaction.js';
import type { MigrationDecision } from '../store/decision-record.js';
import { isOpenPlan } from '../store/decision-table.js';
import { SCHEDULE_ACTOR } from '../store/log.js';
import { Dispatcher } from './dispatcher.js';

const reportSchema = z.object({
  id: z.string(),
  result: z.enum(['SUCCEEDED', 'FAILED', 'OUT_OF_CAPACITY']),
  reason: fields.optional(fields.note),
  delivered: z.null('counts new nodes, so leave it out for a migration').optional(),
});

const USUAL_REASONS = {
  SUCCEEDED: null,
  FAILED: 'The client reported a failure.',
  OUT_OF_CAPACITY: 'The client reported that the target had no room.',
};

/** What clients ask of plans and their actions. */
@Injectable()
export class ExecutionService {
  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
    private readonly history: History,
    private readonly dispatcher: Dispatcher,
  ) {}

  async execute(principal: Principal, decisionId: string): Promise<MigrationDecision> {
    const { cluster, decision } = await this.#planOf(principal, decisionId);
    // So that the plan is verified against the backend as it is now.
    if (await isOpenPlan(this.database.sql, decision.id))
      await this.poller.pollForPlans(cluster.id);
    await cluster.writer.submit((transaction) =>
      this.executeIn(cluster, transaction, principal.name, decision),
    );
    return decision;
  }

  async executeIn(
    cluster: Cluster,
    transaction: ClusterTransaction,
    actor: string,
    decision: MigrationDecision,
  ) {
    const { id: decisionId, kind, request, answer, actionIds } = decision;
    if (!(await isOpenPlan(transaction.sql, decisionId))) return;
    requireFresh(cluster, transaction, actor);
    await transaction.closePlan(actor, { type: 'decision.executed', decisionId });

    const scene = transaction.scene();
    const emptied = kind === 'EVACUATE' ? parseInput(evacuateInputSchema, request).nodeIds : [];
    for (const nodeId of emptied) {
      const open =
        scene.state.index.nodePosition(nodeId) !== undefined &&
        !scene.state.ledger.cordons.has(nodeId);
      if (open)
        transaction.record(actor, cordon(scene, nodeId, `evacuated by decision ${decisionId}`));
    }
    const moves = answer.migrations.map((migration, position) => ({
      ...migration,
      id: actionIds[position]!,
    }));
    const filtering = this.runtime.setup.registry.filteringFor(cluster.policy);
    const automatic = actor === SCHEDULE_ACTOR;
    transaction.record(actor, await queueMoves(scene, filtering, { decisionId, automatic, moves }));
    await this.dispatcher.proceed(cluster, transaction);
  }

  async cancel(principal: Principal, decisionId: string): Promise<MigrationDecision> {
    const { cluster, decision } = await this.#planOf(principal, decisionId);
    const reason = `It was cancelled by ${principal.name}.`;
    await cluster.writer.submit(async (transaction) => {
      if (await this.withdraw(transaction, principal.name, decision, reason)) return;
      transaction.record(
        principal.name,
        cancelMoves(transaction.scene(), decision.actionIds, reason),
      );
      await this.dispatcher.proceed(cluster, transaction);
    });
    return decision;
  }

  /** Cancels a plan that has not been executed. Returns false for any other. */
  async withdraw(
    transaction: ClusterTransaction,
    actor: string,
    plan: Pick<MigrationDecision, 'id' | 'actionIds'>,
    reason: string,
  ) {
    if (!(await isOpenPlan(transaction.sql, plan.id))) return false;
    await transaction.closePlan(actor, { type: 'decision.cancelled', decisionId: plan.id });
    transaction.record(
      actor,
      plan.actionIds.map((id) => cancelAction(transaction.scene(), id, reason)),
    );
    return true;
  }

  async report(principal: Principal, args: unknown): Promise<StoredAction> {
    const { id: givenId, result, reason: given } = parseInput(reportSchema, args);
    const reason = given ?? USUAL_REASONS[result];
    const status = result === 'SUCCEEDED' ? result : 'FAILED';
    const { id, clusterId } = await this.#action(principal, givenId);
    const cluster = await this.directory.require(principal, clusterId);
    await cluster.writer.submit(async (transaction) => {
      const scene = transaction.scene();
      const move = scene.state.ledger.moves.get(id);
      if (move?.status !== 'AWAITING_CLIENT') return;
      transaction.record(principal.name, endMove(scene, move, { status, reason }));
      await this.dispatcher.proceed(cluster, transaction);
    });

    const action = await this.#action(principal, id);
    if (action.status === status) return action;
    throw new BerthError(
      'CONFLICT',
      `Action ${id} is ${action.status}; only one that is AWAITING_CLIENT can be reported.`,
      'id',
    );
  }

  async #action(principal: Principal, id: string): Promise<StoredAction> {
    const [action] = await findActions(this.database.sql, [id]);
    if (action && canSee(principal, action.clusterId)) return action;
    throw new BerthError(
      'NOT_FOUND',
      'id: there is no such action; Query.actions lists them',
      'id',
    );
  }

  async #planOf(principal: Principal, decisionId: string) {
    const decision = await this.history.require(principal, decisionId);
    if (decision.kind === 'PLACE') {
      throw badInput(
        'decisionId',
        'a placement has no actions; confirm or release its reservations',
      );
    }
    if (decision.answer.outcome === 'STRATEGY_FAILED') {
      throw new BerthError(
        'CONFLICT',
        'decisionId: its strategy failed, so there is no plan; plan again',
        'decisionId',
      );
    }
    return { decision, cluster: await this.directory.require(principal, decision.clusterId) };
  }
}
