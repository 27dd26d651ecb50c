// Only the holder of an action's lease talks to the backend about it. Leases go by the database's clock.
import { randomUUID } from 'node:crypto';
import { BerthError, type DrainOrder } from '@berth/sdk';
import type { Sql } from '../../store/postgres/sql.js';
import type { StoredAction } from '../../store/repositories/actions.js';
import type { Job } from '../../store/repositories/jobs.js';

const LEASE_MS = 15_000;
const LEASE = `interval '${LEASE_MS} milliseconds'`;
const RENEWAL_MS = 5000;

const NEEDS_WORK = "(status = 'RUNNING' OR follow_up)";

const lapsed = () => new BerthError('CONFLICT', 'The lease has passed to another worker');
const unrenewed = (cause: unknown) =>
  new BerthError('CONFLICT', 'The lease could not be renewed', undefined, { cause });

/** What a removal knows of its requests to the backend. */
export type StoredRequests = Required<Pick<DrainOrder, 'unanswered' | 'wasRestored'>>;

export interface LeasedAction extends Pick<
  StoredAction,
  'id' | 'clusterId' | 'kind' | 'history' | 'waitingFor'
> {
  /** Null until the intent to call the backend is stored. */
  readonly requestedAt: Date | null;
  readonly handle: string | null;
  /** Unlike the two above, it outlasts a change of status. */
  readonly requests: StoredRequests | null;
}

export class Lease {
  readonly #owner = randomUUID();
  readonly #lost = new AbortController();
  #renewal: NodeJS.Timeout | undefined;
  #expiry: NodeJS.Timeout | undefined;
  /** On the monotonic timer, which also runs while the process is paused. */
  #heldUntil = -Infinity;

  constructor(
    private readonly sql: Sql,
    private readonly actionId: string,
  ) {}

  /** Aborts once the lease cannot be shown to be ours. */
  get signal(): AbortSignal {
    return this.#lost.signal;
  }

  /** Undefined when the action needs nothing of Berth, or someone else holds it. */
  async take(): Promise<LeasedAction | undefined> {
    const askedAt = performance.now();
    const [action] = await this.sql<LeasedAction>(
      `UPDATE actions SET lease_owner = $2, lease_until = now() + ${LEASE}
       WHERE id = $1 AND ${NEEDS_WORK} AND (lease_owner IS NULL OR lease_until < now())
       RETURNING id, cluster_id AS "clusterId", kind, history, waiting_for AS "waitingFor",
         requested_at AS "requestedAt", handle, requests`,
      [this.actionId, this.#owner],
    );
    if (!action) return undefined;
    this.#extendFrom(askedAt);
    this.#renewal = setInterval(() => void this.confirm().catch(() => {}), RENEWAL_MS);
    return action;
  }

  /** Renews it, and throws if it is no longer ours. Call it just before each backend call. */
  async confirm(sql = this.sql): Promise<void> {
    const askedAt = performance.now();
    await this.#update(sql, `lease_until = clock_timestamp() + ${LEASE}`);
    this.#extendFrom(askedAt);
    this.requireHeld();
  }

  /** What Postgres confirmed before a pause may be read only after it, when another has taken over. */
  requireHeld(): void {
    if (performance.now() >= this.#heldUntil) this.#lost.abort(lapsed());
    this.signal.throwIfAborted();
  }

  storeIntent(at: number, sql = this.sql): Promise<void> {
    return this.#update(sql, 'requested_at = $3', new Date(at));
  }

  storeHandle(handle: string): Promise<void> {
    return this.#update(this.sql, 'handle = $3', handle);
  }

  storeRequests(requests: StoredRequests): Promise<void> {
    return this.#update(this.sql, 'requests = $3', JSON.stringify(requests));
  }

  /** The time stays, so that the sweeper steps in only if the next job does not. */
  async release(waitingFor: string | undefined): Promise<void> {
    clearInterval(this.#renewal);
    clearTimeout(this.#expiry);
    this.#lost.abort(lapsed());
    await this.sql(
      `UPDATE actions SET lease_owner = NULL, lease_until = now() + ${LEASE}, waiting_for = $3
       WHERE id = $1 AND lease_owner = $2`,
      [this.actionId, this.#owner, waitingFor],
    );
  }

  #extendFrom(askedAt: number): void {
    if (this.signal.aborted) return;
    this.#heldUntil = Math.max(this.#heldUntil, askedAt + LEASE_MS);
    clearTimeout(this.#expiry);
    this.#expiry = setTimeout(
      () => this.#lost.abort(lapsed()),
      this.#heldUntil - performance.now(),
    );
  }

  async #update(sql: Sql, change: string, ...values: unknown[]): Promise<void> {
    try {
      const held = await sql(
        `UPDATE actions SET ${change} WHERE id = $1 AND lease_owner = $2 AND ${NEEDS_WORK} RETURNING id`,
        [this.actionId, this.#owner, ...values],
      );
      if (held.length === 0) throw lapsed();
    } catch (error) {
      // The reason is thrown again later, where an outage would fail all that wait on the cluster.
      this.#lost.abort(unrenewed(error));
      throw error;
    }
  }
}

/** Undefined when the action needs nothing of Berth. */
export async function clusterNeedingWork(sql: Sql, actionId: string): Promise<string | undefined> {
  const [row] = await sql<{ cluster_id: string }>(
    `SELECT cluster_id FROM actions WHERE id = $1 AND ${NEEDS_WORK}`,
    [actionId],
  );
  return row?.cluster_id;
}

/** The jobs for actions that nobody is following, and for clusters with a queue or an overdue report. */
export function neglectedJobs(sql: Sql): Promise<Job[]> {
  return sql<Job>(
    `SELECT 'act' AS task, id::text FROM actions
     WHERE ${NEEDS_WORK} AND (lease_until IS NULL OR lease_until < now())
     UNION SELECT 'dispatch', cluster_id FROM actions
     WHERE status = 'QUEUED' OR (status = 'AWAITING_CLIENT' AND report_by < now())`,
  );
}
