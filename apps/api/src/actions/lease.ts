// Only the holder of an action's lease talks to the backend about it. Leases go by the database's clock.
import { randomUUID } from 'node:crypto';
import { BerthError } from '@berth/sdk';
import type { Sql } from '../database/sql.js';
import type { StoredAction } from '../store/action-table.js';
import type { Job } from '../store/jobs.js';

const LEASE = "interval '15 seconds'";
const RENEWAL_MS = 5000;

const NEEDS_WORK = "(status = 'RUNNING' OR follow_up)";

export interface LeasedAction extends Pick<
  StoredAction,
  'id' | 'clusterId' | 'kind' | 'history' | 'waitingFor'
> {
  /** Null until the intent to call the backend is stored. */
  readonly requestedAt: Date | null;
  readonly handle: string | null;
}

export class Lease {
  readonly #owner = randomUUID();
  readonly #lost = new AbortController();
  #renewal: NodeJS.Timeout | undefined;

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
    const [action] = await this.sql<LeasedAction>(
      `UPDATE actions SET lease_owner = $2, lease_until = now() + ${LEASE}
       WHERE id = $1 AND ${NEEDS_WORK} AND (lease_owner IS NULL OR lease_until < now())
       RETURNING id, cluster_id AS "clusterId", kind, history, waiting_for AS "waitingFor",
         requested_at AS "requestedAt", handle`,
      [this.actionId, this.#owner],
    );
    if (action) this.#renewal = setInterval(() => void this.confirm().catch(() => {}), RENEWAL_MS);
    return action;
  }

  /** Renews it, and throws if it is no longer ours. Call it just before each backend call. */
  confirm(sql = this.sql): Promise<void> {
    return this.#update(sql, `lease_until = clock_timestamp() + ${LEASE}`);
  }

  storeIntent(at: number, sql = this.sql): Promise<void> {
    return this.#update(sql, 'requested_at = $3', new Date(at));
  }

  storeHandle(handle: string): Promise<void> {
    return this.#update(this.sql, 'handle = $3', handle);
  }

  /** The time stays, so that the sweeper steps in only if the next job does not. */
  async release(waitingFor: string | undefined): Promise<void> {
    clearInterval(this.#renewal);
    await this.sql(
      `UPDATE actions SET lease_owner = NULL, lease_until = now() + ${LEASE}, waiting_for = $3
       WHERE id = $1 AND lease_owner = $2`,
      [this.actionId, this.#owner, waitingFor],
    );
  }

  async #update(sql: Sql, change: string, ...values: unknown[]): Promise<void> {
    try {
      const held = await sql(
        `UPDATE actions SET ${change} WHERE id = $1 AND lease_owner = $2 AND ${NEEDS_WORK} RETURNING id`,
        [this.actionId, this.#owner, ...values],
      );
      if (held.length === 0)
        throw new BerthError('CONFLICT', 'The lease has passed to another worker');
    } catch (error) {
      this.#lost.abort(error);
      throw error;
    }
  }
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
