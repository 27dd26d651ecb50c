import {
  ENGINE_REVISION,
  evacuateInputSchema,
  rebalanceInputSchema,
  verifyPlan,
  type EvacuateInput,
  type RebalanceInput,
} from '@berth/engine';
import { parseInput, type z } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { v7 } from 'uuid';
import type { Principal } from '../access/principal.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import { firstDecision, keyOf } from '../decisions/idempotency.js';
import { Runtime } from '../runtime.js';
import { pinSnapshot, saveSnapshot } from '../snapshots/snapshot-table.js';
import type { ClusterTransaction } from '../store/cluster-transaction.js';
import type { Decision, MigrationDecision, MigrationRecord } from '../store/decision-record.js';
import type { Planned, PlanTask } from './plan-task.js';
import { PLAN_DEADLINE_SECONDS, Planner } from './planner.js';

/** On a cluster that keeps changing, the last try is stored as it is: `execute` verifies it anyway. */
const MAX_TRIES = 3;

const SCHEMAS: Record<MigrationRecord['kind'], z.ZodType<RebalanceInput | EvacuateInput>> = {
  REBALANCE: rebalanceInputSchema,
  EVACUATE: evacuateInputSchema,
};

/** Plans migrations: computed with no lock held, then verified and stored under it. */
@Injectable()
export class PlansService {
  constructor(
    private readonly runtime: Runtime,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
    private readonly planner: Planner,
  ) {}

  async plan(
    principal: Principal,
    kind: MigrationRecord['kind'],
    request: unknown,
  ): Promise<Decision> {
    const input = parseInput(SCHEMAS[kind], request);
    const cluster = await this.directory.require(principal, input.clusterId);
    const key = keyOf(input);
    const repeated = (transaction: ClusterTransaction) =>
      firstDecision(transaction, kind, SCHEMAS[kind], input);
    const first = key && (await cluster.writer.submit(repeated, key));
    if (first) return first;
    const plugins = this.runtime.setup.registry.forMigration(cluster.policy, input.strategy);
    await this.poller.pollForPlans(cluster.id);

    for (let tries = 1; ; tries++) {
      const task = await cluster.writer.submit((transaction) => {
        requireFresh(cluster, transaction, principal.name);
        return this.taskFor(cluster, transaction, kind, request);
      });
      const planned = await this.planner.plan(task);
      const decision = await cluster.writer.submit(async (transaction) => {
        const raced = repeated(transaction);
        if (raced) return raced;
        const { head, snapshotHash } = transaction.row;
        if (
          tries < MAX_TRIES &&
          (head.hash !== task.head.hash || snapshotHash !== task.snapshotHash)
        ) {
          const verdicts = await verifyPlan(
            transaction.scene(),
            plugins,
            planned.answer.migrations,
          );
          if (verdicts.some((verdict) => 'reason' in verdict)) return undefined;
        }
        return this.store(transaction, principal.name, task, planned, input.idempotencyKey);
      }, key);
      if (decision) return decision;
    }
  }

  /** The snapshot must be fresh. It is kept for as long as the plan may take, although polls go on. */
  async taskFor(
    cluster: Cluster,
    transaction: ClusterTransaction,
    kind: PlanTask['kind'],
    request: unknown,
  ): Promise<PlanTask> {
    const { head, snapshotHash, observedAt } = transaction.row;
    const { policy, now } = transaction.scene();
    await pinSnapshot(transaction.sql, cluster.id, snapshotHash!, 2 * PLAN_DEADLINE_SECONDS);
    return { clusterId: cluster.id, head, snapshotHash, observedAt, kind, request, policy, now };
  }

  async store(
    transaction: ClusterTransaction,
    actor: string,
    task: PlanTask,
    { strategy, filters, answer, snapshot }: Planned,
    idempotencyKey: string | null = null,
  ): Promise<MigrationDecision> {
    if (snapshot) await saveSnapshot(transaction.sql, task.clusterId, snapshot);
    const { migrations, stranded } = answer;
    const record: MigrationRecord = {
      id: transaction.nextDecisionId(),
      kind: task.kind,
      tenant: null,
      parentId: null,
      idempotencyKey,
      request: task.request,
      strategy,
      filters,
      engineRevision: ENGINE_REVISION,
      policy: task.policy,
      snapshotHash: snapshot?.hash ?? task.snapshotHash!,
      observedAt: task.observedAt!,
      plannedOn: { head: task.head, at: task.now },
      answer,
      actionIds: migrations.map(() => v7()),
    };
    const emptied =
      task.kind === 'EVACUATE' ? parseInput(evacuateInputSchema, task.request).nodeIds : [];
    return transaction.decide(actor, record, {
      workload: [
        ...migrations.flatMap(({ workloadId, workloadName }) => [workloadId, workloadName]),
        ...stranded.map(({ workloadId }) => workloadId),
      ],
      node: [
        ...emptied,
        ...migrations.flatMap(({ fromNodeId, toNodeId }) => [fromNodeId, toNodeId]),
      ],
    });
  }
}
