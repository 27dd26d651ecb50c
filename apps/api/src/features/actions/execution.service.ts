import { setTimeout as sleep } from 'node:timers/promises';
import { cancelAction, cancelPlans, claimService, execute, takeBackIfUnsafe } from '@berth/engine';
import { badInput, BerthError, fields, parseInput, z } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { canSee, type Principal } from '../../platform/access/principal.js';
import { notFound } from '../../platform/errors.js';
import { Runtime } from '../../platform/runtime.js';
import type { PlanDecision } from '../../store/decision-record.js';
import { SCHEDULE_ACTOR, SYSTEM_ACTOR } from '../../store/log.js';
import { Database } from '../../store/postgres/database.js';
import { findActions, hasFollowUp, type StoredAction } from '../../store/repositories/actions.js';
import { closedBy } from '../../store/repositories/decisions.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import { History } from '../decisions/history.js';
import { pluginsToVerify, selectionOf } from '../planner/selection.js';
import { Dispatcher, executorsOf } from './dispatcher.js';
import { checkReport, reportEvents, reportSchema, statusOf } from './reports.js';

const FOLLOW_UP_WAIT_MS = 10_000;
const FOLLOW_UP_LOOK_MS = 50;

const claimSchema = z.object({
  id: z.string(),
  key: fields.identifier,
  takeOver: fields.withDefault(z.boolean(), false),
});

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

  async execute(principal: Principal, decisionId: string): Promise<PlanDecision> {
    const { cluster, decision } = await this.#planOf(principal, decisionId);
    // The backend is read first, so that the plan is verified against its present state.
    if ((await closedBy(this.database.sql, decision.id)) === null)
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
    decision: PlanDecision,
  ) {
    const { id: decisionId, kind } = decision;
    if (!(await transaction.isOpenPlan(decisionId))) return;
    requireFresh(cluster, transaction, actor, kind);
    const strategy = selectionOf(decision, decision.policy);
    const plugins = pluginsToVerify(
      this.runtime.setup.registry,
      decision,
      cluster.policy,
      strategy,
    );
    const events = await execute(transaction.context(), plugins, decision, {
      decisionId,
      actionIds: decision.actionIds,
      automatic: actor === SCHEDULE_ACTOR,
      parentId: decision.parentId,
      executors: executorsOf(cluster),
      strategy,
    });
    transaction.closePlan(actor, { type: 'decision.executed', decisionId });
    transaction.record(actor, events);
    await this.dispatcher.proceed(cluster, transaction);
  }

  async cancel(
    principal: Principal,
    decisionId: string,
    unlessExecuted = false,
  ): Promise<PlanDecision> {
    const { cluster, decision } = await this.#planOf(principal, decisionId);
    const reason = `It was cancelled by ${principal.name}.`;
    await cluster.writer.submit(async (transaction) => {
      if (await this.withdraw(transaction, principal.name, decision, reason)) return;
      if (
        unlessExecuted &&
        (await closedBy(transaction.sql, decision.id)) === 'decision.executed'
      ) {
        const message = 'The plan has been executed in the meantime, so nothing was cancelled.';
        throw new BerthError('CONFLICT', message, 'decisionId');
      }
      // A scale-out's fallbacks are cancelled with it, and so are a maintenance's moves.
      const chain = await transaction.chainFrom(decision.id);
      transaction.record(principal.name, cancelPlans(transaction.context(), chain, reason));
      await this.dispatcher.proceed(cluster, transaction);
    });
    await this.#followUpsOf(decision.actionIds);
    return decision;
  }

  /** Cancels a plan that has not been executed. Returns false for any other. */
  async withdraw(
    transaction: ClusterTransaction,
    actor: string,
    plan: Pick<PlanDecision, 'id' | 'actionIds'>,
    reason: string,
  ) {
    if (!(await transaction.isOpenPlan(plan.id))) return false;
    transaction.closePlan(actor, { type: 'decision.cancelled', decisionId: plan.id });
    transaction.record(
      actor,
      plan.actionIds.map((id) => cancelAction(transaction.context(), id, reason)),
    );
    return true;
  }

  async report(principal: Principal, args: unknown): Promise<StoredAction> {
    const report = parseInput(reportSchema, args);
    const before = await this.#action(principal, report.id);
    checkReport(report, before);
    const { id, clusterId, kind } = before;
    const cluster = await this.directory.require(principal, clusterId);
    await cluster.writer.submit(async (transaction) => {
      transaction.record(principal.name, reportEvents(transaction.context(), cluster, id, report));
      await this.dispatcher.proceed(cluster, transaction);
    });
    // A purge waits for the machine to go, and a service for its node to come back, which takes too long to wait for here.
    const takesLong = kind === 'NODE_REMOVAL' || kind === 'NODE_SERVICE';
    if (!takesLong || report.result !== 'SUCCEEDED') await this.#followUpsOf([id]);

    const action = await this.#action(principal, id);
    if (action.status === statusOf(report)) return action;
    throw new BerthError(
      'CONFLICT',
      `Action ${id} is ${action.status}; only one that is AWAITING_CLIENT can be reported.`,
      'id',
    );
  }

  async claim(principal: Principal, args: unknown): Promise<StoredAction> {
    const { id: given, ...claim } = parseInput(claimSchema, args);
    const { id, clusterId, status, progress } = await this.#action(principal, given);
    const cluster = await this.directory.require(principal, clusterId);
    if (status === 'AWAITING_CLIENT' && progress.claimedBy === undefined) {
      await this.poller.pollForPlans(clusterId);
      await cluster.writer.submit((transaction) => {
        requireFresh(cluster, transaction);
        transaction.record(SYSTEM_ACTOR, takeBackIfUnsafe(transaction.context(), id));
      });
    }
    await cluster.writer.submit((transaction) =>
      transaction.record(
        principal.name,
        claimService(transaction.context(), id, { ...claim, claimedBy: principal.name }),
      ),
    );
    return this.#action(principal, id);
  }

  /** Waits briefly for follow-ups, so that the reply usually shows them done. They go on whether or not anyone waits. */
  async #followUpsOf(actionIds: readonly string[]): Promise<void> {
    const deadline = performance.now() + FOLLOW_UP_WAIT_MS;
    const mayWait = () => performance.now() < deadline && !this.runtime.shutdown.hasBegun;
    while (mayWait() && (await hasFollowUp(this.database.sql, actionIds)))
      await sleep(FOLLOW_UP_LOOK_MS);
  }

  async #action(principal: Principal, id: string): Promise<StoredAction> {
    const [action] = await findActions(this.database.sql, [id]);
    if (action && canSee(principal, action.clusterId)) return action;
    throw notFound('id', 'there is no such action; Query.actions lists them');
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
