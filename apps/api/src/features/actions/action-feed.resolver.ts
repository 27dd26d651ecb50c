import { hasEnded } from '@berth/engine';
import { badInput, fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import { Authenticator } from '../../platform/access/authenticator.js';
import type { Principal } from '../../platform/access/principal.js';
import { Budget } from '../../platform/budget.js';
import { Overloaded } from '../../platform/errors.js';
import type { RequestContext } from '../../platform/graphql/context.js';
import { Subscription } from '../../platform/graphql/operations.js';
import { Pace } from '../../platform/pace.js';
import { Database } from '../../store/postgres/database.js';
import { isOutage } from '../../store/postgres/sql.js';
import { findActions, findSteps, type StoredAction } from '../../store/repositories/actions.js';
import { findCluster } from '../../store/repositories/clusters.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { actionView, type ActionView } from '../decisions/action.view.js';
import { History } from '../decisions/history.js';
import { ActionWatch, type News } from './action-watch.js';

const scopeSchema = z.object({
  clusterId: fields.optional(fields.identifier),
  decisionId: fields.optional(z.string()),
});

interface Scope {
  readonly clusterId: string;
  /** One plan's actions. Left out, all of the cluster's. */
  readonly actionIds?: readonly string[];
  /** The plan gains steps as it goes on. */
  readonly grows?: boolean;
}

/** Streams status changes by following the log, so it sees every replica's and outlasts an outage. */
@Resolver()
export class ActionFeedResolver {
  readonly #subscriptions = new Budget({
    what: 'subscriptions are already open',
    perOwner: 200,
    total: 2000,
    retryAfterSeconds: 5,
  });
  readonly #pace = new Pace('subscriptions');

  constructor(
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly history: History,
    private readonly authenticator: Authenticator,
    private readonly watch: ActionWatch,
  ) {}

  @Subscription('AUDITOR')
  async actionChanged(principal: Principal, args: unknown, context: RequestContext) {
    const scope = await this.#scopeOf(principal, args);
    const from = (await findCluster(this.database.sql, scope.clusterId))!.headSequence;
    const closed = new AbortController();
    closed.signal.addEventListener('abort', this.#subscriptions.take(principal.key));
    const changes = this.#follow(context, scope, from, closed);
    const stream: AsyncIterableIterator<ActionView> = {
      next: () => changes.next(),
      // A generator that has nothing to yield would never notice being returned from.
      return() {
        closed.abort();
        return changes.return(undefined);
      },
      [Symbol.asyncIterator]: () => stream,
    };
    return stream;
  }

  async #scopeOf(principal: Principal, args: unknown): Promise<Scope> {
    const { clusterId, decisionId } = parseInput(scopeSchema, args);
    if (clusterId !== undefined && decisionId === undefined) {
      return { clusterId: (await this.directory.require(principal, clusterId)).id };
    }
    if (clusterId !== undefined || decisionId === undefined)
      throw badInput('decisionId', 'give either it or clusterId');
    const decision = await this.history.require(principal, decisionId);
    return {
      clusterId: decision.clusterId,
      actionIds: decision.kind === 'PLACE' ? [] : decision.actionIds,
      grows: decision.kind === 'MAINTAIN',
    };
  }

  async *#follow(
    { authorization, principal }: RequestContext,
    { clusterId, actionIds, grows }: Scope,
    from: number,
    closed: AbortController,
  ) {
    const sql = this.database.sqlFor(principal);
    const authenticate = this.authenticator.watch(authorization, principal);
    /** Per action, how much of its history has been sent. */
    const sent = new Map<string, number>();
    const open = new Set(actionIds);
    let [sequence, pending] = [from, actionIds ?? []];
    if (actionIds?.length === 0) return closed.abort();
    let isFirst = true;
    try {
      while (!closed.signal.aborted) {
        try {
          // A plan's actions are sent as they stand, without waiting for a change.
          const { through, changes, isRecheckDue }: News = isFirst
            ? { through: from, changes: [], isRecheckDue: false }
            : await this.watch.next(clusterId, sequence);
          isFirst = false;
          const isQuiet =
            pending.length === 0 && !changes.some((id) => grows || !actionIds || open.has(id));
          // A token that has been revoked ends its subscriptions, and gets nothing more.
          if (isRecheckDue || !isQuiet) await authenticate();
          if (isQuiet) {
            sequence = through;
            continue;
          }
          if (grows) {
            const ids = (await findSteps(this.database.sql, actionIds!)).map(({ id }) => id);
            pending = ids.filter((id) => !sent.has(id));
            for (const id of pending) open.add(id);
          }
          const wanted = changes.filter((id) => !actionIds || open.has(id));
          const actions = await findActions(sql, [...new Set([...pending, ...wanted])]);
          [sequence, pending] = [through, []];
          for (const action of actions as StoredAction[]) {
            const news = wanted.filter((id) => id === action.id).length;
            const start = sent.get(action.id) ?? action.history.length - Math.max(1, news);
            for (let count = start + 1; count <= action.history.length; count++) {
              await this.#pace.rest();
              yield actionView({
                ...action,
                status: action.history[count - 1]!.status,
                history: action.history.slice(0, count),
              });
            }
            sent.set(action.id, action.history.length);
            if (hasEnded(action.status)) open.delete(action.id);
          }
          if (actionIds && open.size === 0) return;
        } catch (error) {
          if (!isOutage(error) && !(error instanceof Overloaded)) throw error;
        }
      }
    } finally {
      closed.abort();
    }
  }
}
