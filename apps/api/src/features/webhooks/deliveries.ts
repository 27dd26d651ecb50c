import { setTimeout as sleep } from 'node:timers/promises';
import type { Webhook } from '@berth/host';
import { Injectable } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { Sweep } from '../../platform/sweep.js';
import { within } from '../../platform/within.js';
import type { OutboxMessage } from '../../store/entities/outbox-message.entity.js';
import type { Lease } from '../../store/leases/lease.js';
import { Leases } from '../../store/leases/leases.js';
import { Database } from '../../store/postgres/database.js';
import {
  deleteMessage,
  dueBacklogs,
  dueSubjects,
  messagesAbout,
  noteFailure,
  type Backlog,
} from '../../store/repositories/outbox.js';
import { post } from './post.js';
import { webhooksOf } from './subscriptions.js';

const SWEEP_MS = 500;
/** A chat shows messages as they arrive, so it gets them one by one. */
const CALLS_AT_ONCE: Record<Webhook['format'], number> = { json: 20, slack: 1 };
const MAX_PAUSE_SECONDS = 300;
/** Without it, a long backlog for a receiver that refuses at once would keep a core busy. */
const REST_AFTER_FAILURE_MS = 1000;

/** Sends what is in the outbox. Each backlog has a lease of its own, so that no receiver waits for another. */
@Injectable()
export class Deliveries {
  readonly #running = new SingleFlight();

  constructor(
    readonly runtime: Runtime,
    private readonly database: Database,
    private readonly leases: Leases,
  ) {}

  @Sweep(SWEEP_MS)
  async sweep(): Promise<void> {
    const { setup, clock } = this.runtime;
    if (setup.webhooks.length === 0 && !setup.clusters.some(({ webhook }) => webhook)) return;
    for (const { type, ...backlog } of await dueBacklogs(this.database.sql, clock())) {
      if (!this.#webhookOf(backlog)?.events.includes(type)) continue;
      const id = `${backlog.webhook} ${backlog.clusterId}`;
      this.#running.start(id, () =>
        this.leases.run('webhook', id, (lease) => this.#drain(backlog, lease)).catch(this.#putOff),
      );
    }
  }

  readonly #putOff = (err: unknown) => this.runtime.log.debug({ err }, 'A webhook call is put off');

  /** It is looked up for every call, since a reload may have changed or removed it. */
  #webhookOf({ clusterId, webhook }: Backlog): Webhook | undefined {
    return webhooksOf(this.runtime.setup, clusterId).find(({ name }) => name === webhook);
  }

  /** A call that ends is replaced at once, so that one which hangs does not keep the others waiting. */
  async #drain(backlog: Backlog, lease: Lease): Promise<void> {
    const calls = new Map<string, Promise<unknown>>();
    try {
      for (let webhook; lease.isHeld && (webhook = this.#webhookOf(backlog));) {
        const subjects = await dueSubjects(this.database.sql, backlog, {
          types: webhook.events,
          now: this.runtime.clock(),
          except: [...calls.keys()],
          take: Math.max(0, CALLS_AT_ONCE[webhook.format] - calls.size),
        });
        for (const subject of subjects) {
          const call = this.#send(backlog, webhook, subject, lease).catch((error: unknown) => {
            this.#putOff(error);
            return sleep(REST_AFTER_FAILURE_MS);
          });
          calls.set(
            subject,
            call.finally(() => calls.delete(subject)),
          );
        }
        if (calls.size === 0) return;
        await within(SWEEP_MS, Promise.race(calls.values()));
      }
    } finally {
      await Promise.all(calls.values());
    }
  }

  /** A finding's opening is tried before its closing even if it is not due, and does not stop it if it fails. */
  async #send(backlog: Backlog, webhook: Webhook, subject: string, lease: Lease): Promise<void> {
    const { sql } = this.database;
    let hasFailed = false;
    for (const message of await messagesAbout(sql, backlog, webhook.events, subject)) {
      if (!lease.isHeld) return;
      const problem = await post(webhook, message);
      hasFailed ||= problem !== undefined;
      await (problem ? this.#retryLater(message, problem) : deleteMessage(sql, message.sequence));
    }
    if (hasFailed) await sleep(REST_AFTER_FAILURE_MS);
  }

  async #retryLater(message: OutboxMessage, problem: string): Promise<void> {
    const { log, failures, clock } = this.runtime;
    const { clusterId, webhook, type, id: messageId } = message;
    failures.deliveries.inc({ cluster: clusterId, webhook });
    if (problem !== message.problem)
      log.warn(
        { clusterId, webhook, type, messageId, problem },
        'The webhook will be called again',
      );
    const attempts = message.attempts + 1;
    await noteFailure(this.database.sql, message.sequence, {
      attempts,
      problem,
      failingSince: message.failingSince ?? new Date(clock()),
      nextAttemptAt: new Date(clock() + Math.min(MAX_PAUSE_SECONDS, 2 ** attempts) * 1000),
    });
  }
}
