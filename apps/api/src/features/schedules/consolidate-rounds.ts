import {
  beginConsolidating,
  concludeSurvey,
  isChanging,
  withShrinking,
  type ConsolidateMemory,
} from '@berth/engine';
import { Injectable } from '@nestjs/common';
import type { Plan } from '../../store/decision-record.js';
import type { Cluster } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import { Planner } from '../planner/planner.js';
import { PlansService } from '../plans/plans.service.js';
import { failureOf, pack, unpack, type Round, type RoundResult } from './round.js';
import { ScheduledPlans } from './scheduled-plans.js';

type Answer = Extract<Plan, { kind: 'CONSOLIDATE' }>['answer'];

/** One round of scheduled consolidation. Its survey is not stored. */
@Injectable()
export class ConsolidateRounds {
  constructor(
    private readonly poller: Poller,
    private readonly plans: PlansService,
    private readonly planner: Planner,
    private readonly scheduledPlans: ScheduledPlans,
  ) {}

  async run(cluster: Cluster, round: Round): Promise<RoundResult> {
    const withoutPlan = (memory: ConsolidateMemory, summary: string, failure?: string) =>
      this.scheduledPlans.review(cluster, round, { memory: pack(memory), summary, failure }, () =>
        Boolean(memory.unneeded?.length),
      );
    // A plain poll leaves out what keeps a node, on some backends.
    await this.poller.pollForPlans(cluster.id);
    const begun = await cluster.writer.submit((transaction) => {
      requireFresh(cluster, transaction);
      return beginConsolidating(transaction.context(), unpack<ConsolidateMemory>(round));
    });
    if (!begun.request) return withoutPlan(begun.memory, begun.summary);

    const survey = await this.#ask(cluster, begun.request);
    const { memory, request, summary } = await cluster.writer.submit((transaction) =>
      concludeSurvey(transaction.context(), begun.memory, survey.answer),
    );
    if (!request) return withoutPlan(memory, summary, failureOf(survey.answer));

    const { task, planned, answer } = await this.#ask(cluster, request);
    if (answer.removals.length === 0) return withoutPlan(memory, answer.summary, failureOf(answer));
    return this.scheduledPlans.propose(cluster, round, {
      task,
      planned,
      isBusy: isChanging,
      carried: { memory: pack(memory) },
      onStart: (context) => ({
        memory: pack({ ...memory, growth: withShrinking(context, memory.growth, answer) }),
      }),
    });
  }

  async #ask(cluster: Cluster, request: object) {
    const task = await cluster.writer.submit((transaction) =>
      this.plans.taskFor(cluster, transaction, 'CONSOLIDATE', {
        clusterId: cluster.id,
        ...request,
      }),
    );
    const planned = await this.planner.plan(task);
    return { task, planned, answer: planned.answer as Answer };
  }
}
