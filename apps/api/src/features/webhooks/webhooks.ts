import { DAY_MS, type ClusterState } from '@berth/engine';
import type { Webhook, WebhookEvent } from '@berth/host';
import { Injectable } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import { Sweep } from '../../platform/sweep.js';
import { Database } from '../../store/postgres/database.js';
import type { Session } from '../../store/postgres/session.js';
import { together } from '../../store/postgres/together.js';
import {
  insertMessages,
  readBacklog,
  trimOutbox,
  withdrawOffers,
  type NewMessage,
} from '../../store/repositories/outbox.js';
import type { Changes } from '../../store/writer/changes.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import {
  findingMessage,
  MESSAGES_OF,
  type AnnouncedFinding,
  type FindingEvent,
  type Message,
} from './messages.js';
import { subscribersTo, webhooksOf } from './subscriptions.js';

/** It is for each type of event, so that a flood of decisions cannot push out a finding. */
const MAX_WAITING = 10_000;
const MAX_AGE_MS = 3 * DAY_MS;
const TRIM_MS = 5000;
/** A receiver that restarts is back within this time. */
const TROUBLE_AFTER_MS = 30_000;

/** A webhook that has not been taking its messages. */
export interface Trouble {
  readonly name: string;
  readonly since: number;
  readonly waiting: number;
  /** A sentence without its full stop, such as "It answered 503". It never holds the URL. */
  readonly problem: string;
}

/** A line stays one line whatever a name holds, and Postgres cannot store a NUL or half a surrogate pair. */
const asLine = (text: string) => text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu, ' ');

function rowsFor(
  clusterId: string,
  type: WebhookEvent,
  webhooks: readonly Webhook[],
  messages: () => Message[],
): NewMessage[] {
  const names = subscribersTo(type, webhooks);
  if (names.length === 0) return [];
  return messages().flatMap(({ id, at, data, lines }) => {
    const row = {
      clusterId,
      id,
      type,
      subject: data.id,
      at: new Date(at),
      data: JSON.stringify(data),
      summary: lines.map(asLine).join('\n'),
    };
    return names.map((webhook) => ({ ...row, webhook }));
  });
}

/** Keeps the outbox: a message is stored in the commit that it tells of, and `Deliveries` sends it. */
@Injectable()
export class Webhooks {
  constructor(
    readonly runtime: Runtime,
    private readonly database: Database,
    directory: ClusterDirectory,
  ) {
    directory.beforeCommit.push((sql, changes, state) => this.#record(sql, changes, state));
  }

  /** Call it in the transaction that opens or closes the finding. */
  async announce(
    sql: Session,
    clusterId: string,
    type: FindingEvent,
    finding: AnnouncedFinding,
  ): Promise<void> {
    const { setup, clock } = this.runtime;
    const messages = () => [findingMessage(type, finding, clock())];
    await insertMessages(sql, rowsFor(clusterId, type, webhooksOf(setup, clusterId), messages));
  }

  /** The cluster's webhooks that have been failing for more than a moment, or have fallen far behind. */
  async troubles(clusterId: string): Promise<Trouble[]> {
    const troubles: Trouble[] = [];
    for (const { name, events } of webhooksOf(this.runtime.setup, clusterId)) {
      const backlog = await readBacklog(this.database.sql, { clusterId, webhook: name }, events);
      const { waiting, failingSince, oldestAt } = backlog;
      const isFailing =
        failingSince !== null && this.runtime.clock() - failingSince >= TROUBLE_AFTER_MS;
      // In a flood, messages are dropped before any of them has failed for long.
      if (!isFailing && waiting < MAX_WAITING / 2) continue;
      const problem = backlog.problem ?? 'It takes messages more slowly than they come';
      troubles.push({ name, since: failingSince ?? oldestAt!, waiting, problem });
    }
    return troubles;
  }

  @Sweep(TRIM_MS)
  async trim(): Promise<void> {
    const { log, failures, clock } = this.runtime;
    for (const loss of await trimOutbox(this.database.sql, MAX_WAITING, clock() - MAX_AGE_MS)) {
      failures.drops.inc({ cluster: loss.clusterId, webhook: loss.webhook }, loss.dropped);
      log.warn(loss, "A webhook's oldest messages were dropped");
    }
  }

  /** It sends no statement for a placement that nobody has subscribed to. */
  async #record(sql: Session, changes: Changes, state: ClusterState): Promise<void> {
    const { clusterId, actions } = changes;
    const webhooks = webhooksOf(this.runtime.setup, clusterId);
    const rows = Object.entries(MESSAGES_OF).flatMap(([type, messagesOf]) =>
      rowsFor(clusterId, type as WebhookEvent, webhooks, () => messagesOf(changes, state)),
    );
    const noLongerOffered = actions
      .filter(({ history }) =>
        history.slice(0, -1).some(({ status }) => status === 'AWAITING_CLIENT'),
      )
      .map(({ id }) => id);
    await together(withdrawOffers(sql, noLongerOffered), insertMessages(sql, rows));
  }
}
