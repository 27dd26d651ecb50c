import {
  afterPlan,
  afterRefusal,
  IN_TRANSIT_MS,
  isService,
  maintainInputSchema,
  nextUnread,
  nextWork,
  stayingOn,
  waitOrHalt,
  type Context,
  type LedgerEvent,
  type MaintenanceStep,
  type MigrationAnswer,
  type Service,
  type Sight,
  type StepWork,
} from '@berth/engine';
import { messageOf, parseInput } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { SYSTEM_ACTOR } from '../../store/log.js';
import { Database } from '../../store/postgres/database.js';
import { findDecisions } from '../../store/repositories/decisions.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import { staleness } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import { PlansService } from '../plans/plans.service.js';
import { Dispatcher } from './dispatcher.js';
import { ExecutionService } from './execution.service.js';
import type { Turn, Waiting } from './turn.js';

type Work<Name> = Extract<StepWork, { do: Name }>;

/** Undefined once there is nothing left to do for it. */
function stepIn({ state }: Context, { action }: Turn): MaintenanceStep | undefined {
  const step = state.ledger.maintenanceSteps.get(action.id);
  return step?.status === 'RUNNING' || step?.followUp ? step : undefined;
}

/** Does what the engine says is next for a step of a maintenance. Each act is decided again under the lock that records it. */
@Injectable()
export class MaintenanceRunner {
  constructor(
    private readonly database: Database,
    private readonly poller: Poller,
    private readonly plans: PlansService,
    private readonly execution: ExecutionService,
    private readonly dispatcher: Dispatcher,
  ) {}

  async advance(turn: Turn): Promise<Waiting> {
    const begun = await this.#decide(turn, nextUnread);
    if (!begun) return;
    if (begun.work) return begun.work.do === 'wait' ? begun.work.reason : undefined;

    const sight = await this.#look(turn, begun.step);
    const next = () => this.#decide(turn, (context, step) => nextWork(context, step, sight));
    let decided = await next();
    // What has been recorded, such as a cordon, often lets the next thing follow on the same snapshot.
    while (decided?.work?.do === 'record' && decided.step.status === begun.step.status)
      decided = await next();

    const { step, work } = decided ?? {};
    if (work?.do === 'wait') return work.reason;
    if (work?.do === 'plan') return this.#plan(turn, sight, work);
    if (work?.do === 'power') return this.#setPower(turn, step as Service, work);
    return work?.do === 'confirm' ? this.#confirm(turn, sight, step as Service) : undefined;
  }

  /** Work that is only a matter of events is recorded at once. */
  #decide(turn: Turn, decide: (context: Context, step: MaintenanceStep) => StepWork | undefined) {
    return turn.cluster.writer.submit(async (transaction) => {
      const step = stepIn(transaction.context(), turn);
      if (!step) return undefined;
      const work = decide(transaction.context(), step);
      if (work?.do === 'record') await this.#record(turn, transaction, work.events);
      return { step, work };
    });
  }

  async #record(turn: Turn, transaction: ClusterTransaction, events: readonly LedgerEvent[]) {
    await turn.lease.confirm(transaction.sql);
    transaction.record(SYSTEM_ACTOR, events);
    await this.dispatcher.proceed(turn.cluster, transaction);
  }

  async #look({ cluster, runtime, signal }: Turn, step: MaintenanceStep): Promise<Sight> {
    const { maintainer } = cluster.backend ?? {};
    const known = { isPushed: cluster.pushed, hasPower: maintainer !== undefined };
    const since = cluster.pushed ? 0 : runtime.clock();
    await this.poller.pollForPlans(cluster.id);
    const unread = await cluster.writer.submit((transaction) => {
      const { row } = transaction;
      const stale = staleness(cluster, row, transaction.context().now)?.message;
      const isOld = (row.observedAt ?? 0) < since;
      return stale ?? (isOld ? (row.error ?? 'The cluster has not been read again.') : undefined);
    });
    if (unread !== undefined || !maintainer || !isService(step) || step.status !== 'SUCCEEDED')
      return { ...known, unread };
    return maintainer.recovery(step.nodeId, signal).then(
      (recovery) => ({ ...known, recovery }),
      (error: unknown) => ({ ...known, unread: messageOf(error) }),
    );
  }

  /** The child decision is stored and executed in one commit with the step's note of it, so no crash plans it twice. */
  async #plan(turn: Turn, sight: Sight, work: Work<'plan'>): Promise<void> {
    const { cluster, action, lease } = turn;
    const [parent] = await findDecisions(this.database.sql, [action.decisionId]);
    const { strategy } = parseInput(maintainInputSchema, parent!.request);
    const request = { clusterId: cluster.id, strategy, ...work.request };

    await this.plans.ask(cluster, { kind: work.kind, request }, async (transaction, task, made) => {
      const step = stepIn(transaction.context(), turn);
      if (!step || nextWork(transaction.context(), step, sight).do !== 'plan') return;
      await lease.confirm(transaction.sql);
      // Executing is refused on a stale snapshot, and what was recorded before that would be kept.
      if (staleness(cluster, transaction.row, transaction.context().now)) return;

      const child = await this.plans.store(transaction, SYSTEM_ACTOR, task, made, {
        parentId: action.decisionId,
      });
      const answer = child.answer as MigrationAnswer;
      const { events, executes } = afterPlan(transaction.context(), step, sight, child.id, answer);
      transaction.record(SYSTEM_ACTOR, events);
      if (executes) await this.execution.executeIn(cluster, transaction, SYSTEM_ACTOR, child);
      else await this.execution.withdraw(transaction, SYSTEM_ACTOR, child, answer.summary);
    });
  }

  /** A snapshot can be seconds behind, so the backend is asked just before anything is taken down. */
  async #confirm(turn: Turn, sight: Sight, service: Service): Promise<Waiting> {
    const stayingIds = stayingOn(service).map(({ workloadId }) => workloadId);
    const obstacle = await turn.cluster.backend?.maintainer
      ?.obstacle({ nodeId: service.nodeId, stayingIds }, turn.signal)
      .catch((error: unknown) => `The backend could not be asked: ${messageOf(error)}`);
    await this.#decide(turn, (context, step) => {
      if (obstacle !== undefined) return waitOrHalt(context, step, obstacle);
      const work = nextWork(context, step, sight);
      return work.do === 'confirm' ? { ...work, do: 'record' } : undefined;
    });
    return obstacle;
  }

  async #setPower(turn: Turn, service: Service, work: Work<'power'>): Promise<Waiting> {
    const { action, cluster, lease, signal, runtime } = turn;
    const { maintainer } = cluster.backend ?? {};
    const sentAt = action.requestedAt?.getTime() ?? 0;
    const mayArrive = runtime.clock() - sentAt < IN_TRANSIT_MS;
    // The handle is the state that was asked for, once the backend has answered each request.
    const { state } = work.orders[0]!;
    if (!maintainer || action.handle === state || mayArrive) return work.reason;

    await lease.store({ requestedAt: new Date(runtime.clock()) });
    const refusals: string[] = [];
    for (const order of work.orders) {
      await lease.confirm();
      const refusal = await maintainer.setPower(order, signal);
      if (refusal) refusals.push(refusal.refused);
      // One that cannot be started must not keep the others down.
      if (refusal && state === 'stopped') break;
    }
    if (refusals.length === 0) return lease.store({ handle: state }).then(() => work.reason);
    await this.#decide(turn, (context, step) =>
      step.status === service.status
        ? { do: 'record', events: afterRefusal(context, step as Service, refusals.join('; ')) }
        : undefined,
    );
  }
}
