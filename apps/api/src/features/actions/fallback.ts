import {
  automationObstacle,
  fallbackQuestion,
  scaleOutInputSchema,
  type Order,
  type Context,
} from '@berth/engine';
import { parseInput } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { SCHEDULE_ACTOR, SYSTEM_ACTOR } from '../../store/log.js';
import { Database } from '../../store/postgres/database.js';
import { findDecisions } from '../../store/repositories/decisions.js';
import { PlansService } from '../plans/plans.service.js';
import { ExecutionService } from './execution.service.js';
import { record, followedUp, type Turn } from './turn.js';

function reasonToStop(context: Context, { automatic, reportBy }: Order): string | undefined {
  if (context.now >= reportBy!) return 'None could be planned in time.';
  return automatic ? automationObstacle(context, 'scaleOut') : undefined;
}

/** Buys an order's shortfall elsewhere, in a child decision that is stored and executed in one commit. */
@Injectable()
export class Fallback {
  constructor(
    private readonly database: Database,
    private readonly plans: PlansService,
    private readonly execution: ExecutionService,
  ) {}

  async run(turn: Turn, order: Order): Promise<void> {
    const { cluster, lease } = turn;
    const isDue = ({ state }: Context) => state.ledger.orders.get(order.id)?.followUp !== undefined;
    const givenUp = await record(turn, (context) => {
      const objection = reasonToStop(context, order);
      return objection !== undefined && isDue(context)
        ? followedUp(order, `It has no fallback. ${objection}`)
        : [];
    });
    if (givenUp) return;

    const [parent] = await findDecisions(this.database.sql, [order.decisionId]);
    const asked = parseInput(scaleOutInputSchema, parent!.request);
    const question = await cluster.writer.submit((transaction) =>
      fallbackQuestion(transaction.context(), order, asked),
    );
    const request = { clusterId: cluster.id, strategy: asked.strategy, ...question };
    const actor = order.automatic ? SCHEDULE_ACTOR : SYSTEM_ACTOR;

    await this.plans.ask(
      cluster,
      { kind: 'SCALE_OUT', request },
      async (transaction, task, planned) => {
        if (!isDue(transaction.context())) return;
        await lease.confirm(transaction.sql);
        const child = await this.plans.store(transaction, actor, task, planned, {
          parentId: order.decisionId,
        });
        if (child.actionIds.length > 0)
          await this.execution.executeIn(cluster, transaction, actor, child);
        transaction.record(SYSTEM_ACTOR, followedUp(order, child.answer.summary, child.id));
      },
    );
  }
}
