import {
  ENGINE_REVISION,
  QUESTIONS,
  stepsOf,
  stillHolds,
  type InputOf,
  type PlanKind,
} from '@berth/engine';
import { parseInput, type z } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { v7 } from 'uuid';
import type { Principal } from '../../platform/access/principal.js';
import { Runtime } from '../../platform/runtime.js';
import type { Decision, Plan, PlanDecision, PlanRecord } from '../../store/decision-record.js';
import type { IdempotencyKey } from '../../store/repositories/decisions.js';
import { logContains } from '../../store/repositories/log-entries.js';
import { policyHashOf } from '../../store/repositories/policies.js';
import { saveSnapshot } from '../../store/repositories/snapshots.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import { firstDecision, keyOf } from '../decisions/idempotency.js';
import type { Planned, PlanTask } from '../planner/plan-task.js';
import { OWN_WORK, pinState, Planner } from '../planner/planner.js';
import { pluginsToVerify } from '../planner/selection.js';
import { subjectsOf } from './subjects.js';

/** On a cluster that keeps changing, the last try is stored as it is: `execute` verifies it anyway. */
const MAX_TRIES = 3;

interface PlanRequest {
  /** With one, a refusal for a stale snapshot is logged. */
  readonly actor?: string;
  /** The key of the token that asks. Left out for a plan that a step needs. */
  readonly owner?: string;
  readonly kind: Plan['kind'];
  readonly request: unknown;
  readonly key?: IdempotencyKey;
}

/** Makes plans: computed with no lock held, then verified and stored under it. */
@Injectable()
export class PlansService {
  constructor(
    private readonly runtime: Runtime,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
    private readonly planner: Planner,
  ) {}

  async plan<Kind extends Plan['kind']>(
    principal: Principal,
    kind: Kind,
    request: unknown,
  ): Promise<{ decision: Decision & { kind: Kind }; isNew?: boolean }> {
    const { method } = QUESTIONS[kind];
    const schema: z.ZodType<InputOf<PlanKind>> = QUESTIONS[kind].schema;
    const input = parseInput(schema, request);
    const cluster = await this.directory.require(principal, input.clusterId);
    const key = keyOf(input);
    const repeated = (transaction: ClusterTransaction) =>
      firstDecision(transaction, principal, kind, schema, input);
    const first = key && (await cluster.writer.submit(repeated, key));
    if (first) return { decision: first };
    this.runtime.setup.registry.pluginsFor(method, cluster.policy, input.strategy);

    const { idempotencyKey } = input;
    return this.ask(
      cluster,
      { actor: principal.name, owner: principal.key, kind, request, key },
      async (transaction, task, planned) => {
        const earlier = repeated(transaction);
        if (earlier) return { decision: earlier };
        const made = await this.store(transaction, principal.name, task, planned, {
          idempotencyKey,
        });
        return { decision: made as Decision & { kind: Kind }, isNew: true };
      },
    );
  }

  /** Reads the backend and plans. `conclude` runs under the lock, on a plan that holds there. */
  async ask<Result>(
    cluster: Cluster,
    { actor, owner = OWN_WORK.steps, kind, request, key }: PlanRequest,
    conclude: (
      transaction: ClusterTransaction,
      task: PlanTask,
      planned: Planned,
    ) => Promise<Result>,
  ): Promise<Result> {
    await this.poller.pollForPlans(cluster.id);
    for (let tries = 1; ; tries++) {
      const task = await cluster.writer.submit((transaction) =>
        this.taskFor(cluster, transaction, kind, request, actor),
      );
      const planned = await this.planner.plan(task, owner);
      const concluded = await cluster.writer.submit(async (transaction) => {
        const { head, snapshotHash } = transaction.row;
        // A plan that was made on entries that are lost could not be replayed.
        const { pause } = transaction.context().state.ledger;
        if (pause?.historyLost && !(await logContains(transaction.sql, cluster.id, task.head)))
          return undefined;
        const mayBeStale =
          tries < MAX_TRIES && (head.hash !== task.head.hash || snapshotHash !== task.snapshotHash);
        if (mayBeStale && !(await this.holds(transaction, { ...planned, request })))
          return undefined;
        return { result: await conclude(transaction, task, planned) };
      }, key);
      if (concluded) return concluded.result;
    }
  }

  /** Whether every action of a plan could still be carried out. */
  async holds(
    transaction: ClusterTransaction,
    plan: Plan & Pick<PlanRecord, 'request' | 'strategy' | 'failedStrategy'>,
  ): Promise<boolean> {
    if (stepsOf(plan.answer).length === 0) return true;
    const context = transaction.context();
    return stillHolds(
      context,
      pluginsToVerify(this.runtime.setup.registry, plan, context.policy),
      plan,
    );
  }

  /** It requires a fresh snapshot. */
  async taskFor(
    cluster: Cluster,
    transaction: ClusterTransaction,
    kind: PlanTask['kind'],
    request: unknown,
    actor?: string,
  ): Promise<PlanTask> {
    requireFresh(cluster, transaction, actor, kind);
    return { ...(await pinState(transaction, cluster.id)), kind, request };
  }

  async store(
    transaction: ClusterTransaction,
    actor: string,
    task: PlanTask,
    planned: Planned,
    { idempotencyKey, parentId }: { idempotencyKey?: string; parentId?: string } = {},
  ): Promise<PlanDecision> {
    const { snapshot, cause: _, triggered: __, ...plan } = planned;
    if (snapshot) await saveSnapshot(transaction.sql, task.clusterId, snapshot);
    const record: PlanRecord = {
      id: transaction.nextDecisionId(),
      tenant: null,
      parentId: parentId ?? null,
      idempotencyKey: idempotencyKey ?? null,
      request: task.request,
      engineRevision: ENGINE_REVISION,
      policyHash: policyHashOf(task.policy),
      snapshotHash: snapshot?.hash ?? task.snapshotHash!,
      observedAt: task.observedAt!,
      plannedOn: { head: task.head, at: task.now },
      ...plan,
      actionIds: stepsOf(plan.answer).map(() => v7()),
    };
    return transaction.appendDecision(actor, record, subjectsOf(plan, task.request));
  }
}
