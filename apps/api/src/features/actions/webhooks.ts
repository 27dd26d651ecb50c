import type { Webhook } from '@berth/host';
import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Webhook as Signer } from 'standardwebhooks';
import { Database } from '../../store/postgres/database.js';
import { Runtime } from '../../platform/runtime.js';
import { ACTION_COLUMNS, type StoredAction } from '../../store/repositories/actions.js';

const SWEEP_MS = 500;
const TIMEOUT_SECONDS = 10;
const MAX_AT_ONCE = 20;
/** In seconds, by the attempts made. It doubles, up to five minutes. */
const PAUSE = 'least(300, 2 ^ least(9, notify_attempts))';

function messageFor({ id, clusterId, decisionId, kind, details, history }: StoredAction): string {
  return JSON.stringify({
    type: 'action.awaiting_client',
    timestamp: new Date(history.at(-1)!.at).toISOString(),
    data: { id, clusterId, decisionId, kind, ...details },
  });
}

/** Tells a cluster's webhook of each action that awaits the client, until it answers 2xx or the action ends. */
@Injectable()
export class Webhooks {
  readonly #busy = new Set<string>();

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
  ) {}

  @Interval(SWEEP_MS)
  sweep(): void {
    for (const { id, webhook } of this.runtime.setup.clusters) {
      if (!webhook || this.#busy.has(id)) continue;
      this.#busy.add(id);
      void this.#notify(id, webhook)
        .catch((error: unknown) =>
          this.runtime.log.debug({ err: error }, 'Webhooks are put off until the next sweep'),
        )
        .finally(() => this.#busy.delete(id));
    }
  }

  async #notify(clusterId: string, webhook: Webhook): Promise<void> {
    const { sql } = this.database;
    const now = () => new Date(this.runtime.clock());
    // Claimed for longer than a call can take, so that no other replica repeats it meanwhile.
    const due = await sql<StoredAction>(
      `UPDATE actions SET notify_at = $2::timestamptz + make_interval(secs => ${2 * TIMEOUT_SECONDS}),
         notify_attempts = coalesce(notify_attempts, 0) + 1
       WHERE id IN (SELECT id FROM actions WHERE cluster_id = $1 AND status = 'AWAITING_CLIENT' AND notify_at <= $2
         ORDER BY notify_at LIMIT ${MAX_AT_ONCE} FOR UPDATE SKIP LOCKED)
       RETURNING ${ACTION_COLUMNS}`,
      [clusterId, now()],
    );
    await Promise.all(
      due.map(async (action) => {
        const problem = await this.#call(webhook, action);
        if (problem)
          this.runtime.log.warn(
            { clusterId, actionId: action.id, problem },
            'The webhook will be called again',
          );
        await sql(
          `UPDATE actions SET notify_at = CASE WHEN $2 THEN $3::timestamptz + make_interval(secs => ${PAUSE}) END
           WHERE id = $1 AND status = 'AWAITING_CLIENT'`,
          [action.id, problem !== undefined, now()],
        );
      }),
    );
  }

  /** Returns what went wrong, in words that cannot hold the URL. */
  async #call({ url, secret }: Webhook, action: StoredAction): Promise<string | undefined> {
    const [body, sentAt] = [messageFor(action), new Date()];
    try {
      const response = await fetch(url.reveal(), {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          'webhook-id': action.id,
          'webhook-timestamp': String(Math.floor(sentAt.getTime() / 1000)),
          'webhook-signature': new Signer(secret.reveal()).sign(action.id, sentAt, body),
        },
        body,
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
      });
      await response.body?.cancel();
      return response.ok ? undefined : `It answered ${response.status}`;
    } catch (error) {
      const { name, cause } = error as Error & { cause?: { code?: string } };
      return `It did not answer (${cause?.code ?? name})`;
    }
  }
}
