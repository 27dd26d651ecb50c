import {
  describeEvacuated,
  evacuateInputSchema,
  hasEnded,
  nodeNameIn,
  type EvacuationRecord,
  type MigrationAnswer,
} from '@berth/engine';
import { parseInput } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import type * as Schema from '../../generated/schema.js';
import type { PlanDecision } from '../../store/decision-record.js';
import { Database } from '../../store/postgres/database.js';
import { findActions, type StoredAction } from '../../store/repositories/actions.js';
import { ClusterDirectory, isRemoved } from '../clusters/cluster-directory.js';
import { staleness } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';

type Evacuation = Pick<PlanDecision, 'clusterId' | 'request' | 'actionIds'> & {
  readonly answer: MigrationAnswer;
};

function recordOf({ request, answer }: Evacuation, moves: StoredAction[]): EvacuationRecord {
  const names = new Map(answer.nodes.map((node) => [node.nodeId, nodeNameIn(node)]));
  const nodeIds = answer.emptiedIds ?? parseInput(evacuateInputSchema, request).nodeIds;
  const unmoved = answer.migrations.filter((_, at) => moves[at]?.status !== 'SUCCEEDED');
  return {
    nodes: nodeIds.map((nodeId) => ({ nodeId, nodeName: names.get(nodeId) ?? nodeId })),
    strandedIds: new Set(answer.stranded.map(({ workloadId }) => workloadId)),
    unmovedIds: new Set(unmoved.map(({ workloadId }) => workloadId)),
  };
}

/** Looks at an evacuation's nodes in the cluster's present state. */
@Injectable()
export class Evacuations {
  constructor(
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
  ) {}

  async now(plan: Evacuation): Promise<Schema.Evacuation | undefined> {
    const cluster = await this.directory.find(plan.clusterId);
    if (!cluster || isRemoved(cluster)) return undefined;
    const moves = (await findActions(this.database.sql, plan.actionIds)) as StoredAction[];
    const record = recordOf(plan, moves);
    const look = () =>
      cluster.writer.submit((transaction) => {
        const { row } = transaction;
        const context = transaction.context();
        const stale = staleness(cluster, row, context.now) !== undefined;
        const { observedAt } = row;
        // Without a snapshot every node would pass for gone.
        if (observedAt === null) return undefined;
        return { ...describeEvacuated(context, record), observedAt, stale };
      });

    const seen = await look();
    if (!seen || seen.stale || cluster.pushed) return seen;
    // A guest may have come during the last move, so a plan that has ended is judged by a later read.
    const isOver = moves.every(({ status }) => hasEnded(status));
    if (!isOver || moves.every(({ history }) => history.at(-1)!.at <= seen.observedAt)) return seen;
    await this.poller.pollBriefly(cluster.id);
    return look();
  }
}
