import type { WebhookEvent } from '@berth/host';
import { In, LessThanOrEqual, Not } from 'typeorm';
import { OutboxMessage } from '../entities/outbox-message.entity.js';
import type { Session } from '../postgres/session.js';
import { asMilliseconds, PREPARED, type Sql } from '../postgres/sql.js';

/** Names one webhook's backlog for one cluster. */
export type Backlog = Readonly<Pick<OutboxMessage, 'clusterId' | 'webhook'>>;

export type NewMessage = Backlog &
  Pick<OutboxMessage, 'id' | 'type' | 'subject' | 'at' | 'data' | 'summary'>;

export async function insertMessages(sql: Sql, messages: readonly NewMessage[]): Promise<void> {
  if (messages.length === 0) return;
  await sql(
    `INSERT INTO outbox (cluster_id, webhook, id, type, subject, at, data, summary, next_attempt_at)
     SELECT *, at FROM json_to_recordset($1) AS given
       ("clusterId" text, webhook text, id uuid, type text, subject text, at timestamptz, data text, summary text)`,
    [JSON.stringify(messages)],
    PREPARED,
  );
}

/** Deletes the messages that say that these actions await the client. */
export async function withdrawOffers(sql: Sql, actionIds: readonly string[]): Promise<void> {
  if (actionIds.length === 0) return;
  await sql("DELETE FROM outbox WHERE type = 'action.awaiting_client' AND subject = ANY($1)", [
    actionIds,
  ]);
}

/** The backlogs that have a message due, once for each type of message. */
export function dueBacklogs(sql: Sql, now: number) {
  return sql<Backlog & { type: WebhookEvent }>(
    'SELECT DISTINCT cluster_id AS "clusterId", webhook, type FROM outbox WHERE next_attempt_at <= $1',
    [new Date(now)],
  );
}

/** The subjects of up to `take` messages that are due, the longest due first. */
export async function dueSubjects(
  sql: Session,
  backlog: Backlog,
  {
    types,
    now,
    except,
    take,
  }: { types: WebhookEvent[]; now: number; except: string[]; take: number },
): Promise<Set<string>> {
  if (take === 0) return new Set();
  const due = await sql.repository(OutboxMessage).find({
    select: { sequence: true, subject: true },
    where: {
      ...backlog,
      type: In(types),
      subject: Not(In(except)),
      nextAttemptAt: LessThanOrEqual(new Date(now)),
    },
    order: { nextAttemptAt: 'ASC', sequence: 'ASC' },
    take,
  });
  return new Set(due.map(({ subject }) => subject));
}

export function messagesAbout(
  sql: Session,
  backlog: Backlog,
  types: WebhookEvent[],
  subject: string,
) {
  return sql
    .repository(OutboxMessage)
    .find({ where: { ...backlog, type: In(types), subject }, order: { sequence: 'ASC' } });
}

export async function deleteMessage(sql: Session, sequence: number): Promise<void> {
  await sql.repository(OutboxMessage).delete({ sequence });
}

export async function noteFailure(
  sql: Session,
  sequence: number,
  failure: Pick<OutboxMessage, 'attempts' | 'nextAttemptAt' | 'failingSince' | 'problem'>,
): Promise<void> {
  await sql.repository(OutboxMessage).update({ sequence }, failure);
}

interface BacklogState {
  readonly waiting: number;
  readonly oldestAt: number | null;
  /** When the first of the waiting messages failed, if any has. */
  readonly failingSince: number | null;
  readonly problem: string | null;
}

export async function readBacklog(sql: Sql, backlog: Backlog, types: readonly WebhookEvent[]) {
  const [state] = await sql<BacklogState>(
    `SELECT count(*)::int AS waiting, ${asMilliseconds('min(at)')} AS "oldestAt",
       ${asMilliseconds('min(failing_since)')} AS "failingSince",
       (array_agg(problem ORDER BY failing_since, sequence))[1] AS problem
     FROM outbox WHERE cluster_id = $1 AND webhook = $2 AND type = ANY($3)`,
    [backlog.clusterId, backlog.webhook, types],
  );
  return state!;
}

/**
 * Deletes the messages from before `cutoff`, and all but a backlog's newest `keep` of each type. An
 * offer to the client stays, since it goes when its action ends. Returns how many each backlog lost.
 */
export function trimOutbox(sql: Sql, keep: number, cutoff: number) {
  return sql<Backlog & { dropped: number }>(
    `WITH ranked AS (
       SELECT sequence, at, row_number() OVER (PARTITION BY cluster_id, webhook, type ORDER BY sequence DESC) AS nth
       FROM outbox WHERE type <> 'action.awaiting_client'),
     gone AS (
       DELETE FROM outbox WHERE sequence IN (SELECT sequence FROM ranked WHERE nth > $1 OR at < $2)
       RETURNING cluster_id, webhook)
     SELECT cluster_id AS "clusterId", webhook, count(*)::int AS dropped FROM gone GROUP BY 1, 2`,
    [keep, new Date(cutoff)],
  );
}
