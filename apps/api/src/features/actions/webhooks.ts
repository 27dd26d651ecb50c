import type { Webhook } from '@berth/host';
import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Webhook as Signer } from 'standardwebhooks';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import type { ActionRow } from '../../store/entities/action.entity.js';
import { Leases } from '../../store/leases/leases.js';
import { Database } from '../../store/postgres/database.js';
import { actionsToNotify, noteNotification } from '../../store/repositories/action-work.js';

const SWEEP_MS = 500;
const TIMEOUT_SECONDS = 10;
const MAX_AT_ONCE = 20;
const MAX_PAUSE_SECONDS = 300;

function messageFor({ id, clusterId, decisionId, kind, details, history }: ActionRow): string {
  return JSON.stringify({
    type: 'action.awaiting_client',
    timestamp: new Date(history.at(-1)!.at).toISOString(),
    data: { id, clusterId, decisionId, kind, ...details },
  });
}

/** Tells a cluster's webhook of each action that awaits the client, until it answers 2xx or the action ends. */
@Injectable()
export class Webhooks {
  readonly #deliveries = new SingleFlight();

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly leases: Leases,
  ) {}

  @Interval(SWEEP_MS)
  sweep(): void {
    const putOff = (err: unknown) => this.runtime.log.debug({ err }, 'A webhook call is put off');
    for (const { id, webhook } of this.runtime.setup.clusters)
      if (webhook) this.#deliveries.start(id, () => this.#notify(id, webhook).catch(putOff));
  }

  async #notify(clusterId: string, webhook: Webhook): Promise<void> {
    const due = (most: number) =>
      actionsToNotify(this.database.sql, clusterId, this.runtime.clock(), most);
    if ((await due(1)).length === 0) return;
    await this.leases.run('webhook', clusterId, async () => {
      await Promise.all((await due(MAX_AT_ONCE)).map((action) => this.#attempt(webhook, action)));
    });
  }

  async #attempt(webhook: Webhook, action: ActionRow): Promise<void> {
    const { id: actionId, clusterId } = action;
    const problem = await this.#call(webhook, action);
    if (problem)
      this.runtime.log.warn({ clusterId, actionId, problem }, 'The webhook will be called again');
    const notifyAttempts = (action.notifyAttempts ?? 0) + 1;
    const pauseSeconds = Math.min(MAX_PAUSE_SECONDS, 2 ** notifyAttempts);
    const notifyAt = problem ? new Date(this.runtime.clock() + pauseSeconds * 1000) : null;
    await noteNotification(this.database.sql, actionId, { notifyAt, notifyAttempts });
  }

  /** Returns what went wrong, in words that cannot hold the URL. */
  async #call({ url, secret }: Webhook, action: ActionRow): Promise<string | undefined> {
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
