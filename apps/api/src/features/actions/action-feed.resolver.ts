import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded } from '@berth/engine';
import { badInput, fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import { Authenticator } from '../../platform/access/authenticator.js';
import type { Principal } from '../../platform/access/principal.js';
import { overloaded } from '../../platform/errors.js';
import type { RequestContext } from '../../platform/graphql/context.js';
import { Subscription } from '../../platform/graphql/operations.js';
import { Database } from '../../store/postgres/database.js';
import { isOutage } from '../../store/postgres/sql.js';
import { findActions, findSteps, type StoredAction } from '../../store/repositories/actions.js';
import { findCluster } from '../../store/repositories/clusters.js';
import { readChangedActions } from '../../store/repositories/log-entries.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { actionView, type ActionView } from '../decisions/action.view.js';
import { History } from '../decisions/history.js';

const LOOK_EVERY_MS = 250;
const MAX_SUBSCRIPTIONS = 200;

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
  #subscriptions = 0;

  constructor(
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly history: History,
    private readonly authenticator: Authenticator,
  ) {}

  @Subscription('AUDITOR')
  async actionChanged(principal: Principal, args: unknown, context: RequestContext) {
    const scope = await this.#scopeOf(principal, args);
    const from = (await findCluster(this.database.sql, scope.clusterId))!.headSequence;
    // The limit is checked after the last await, or a burst of subscriptions would all pass before any was counted.
    if (this.#subscriptions >= MAX_SUBSCRIPTIONS) {
      throw overloaded(`${MAX_SUBSCRIPTIONS} subscriptions are already open; close some.`);
    }
    const closed = new AbortController();
    const changes = this.#follow(context, scope, from, closed.signal);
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
    closed: AbortSignal,
  ) {
    const { sql } = this.database;
    const authenticate = this.authenticator.watch(authorization, principal);
    /** Per action, how much of its history has been sent. */
    const sent = new Map<string, number>();
    const open = new Set(actionIds);
    let [sequence, pending] = [from, actionIds ?? []];
    this.#subscriptions++;
    try {
      while (!closed.aborted) {
        try {
          // A token that has expired or been revoked ends its subscriptions.
          await authenticate();
          const through = (await findCluster(sql, clusterId))!.headSequence;
          const changes = await readChangedActions(sql, clusterId, sequence, through);
          if (grows && (changes.length > 0 || pending.length > 0)) {
            const ids = (await findSteps(sql, actionIds!)).map(({ id }) => id);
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
          if (!isOutage(error)) throw error;
        }
        await sleep(LOOK_EVERY_MS);
      }
    } finally {
      this.#subscriptions--;
    }
  }
}
