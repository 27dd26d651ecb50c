import type { MigrationInterface, QueryRunner } from 'typeorm';

interface Undelivered {
  readonly id: string;
  readonly clusterId: string;
  readonly decisionId: string;
  readonly kind: string;
  readonly details: object;
}

export class WebhookOutbox implements MigrationInterface {
  readonly name = 'WebhookOutbox1798934400000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The messages that a webhook has yet to take. The data is text, so that it is sent as it was written.
      CREATE TABLE outbox (
        sequence bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        cluster_id text NOT NULL,
        webhook text NOT NULL,
        id uuid NOT NULL,
        type text NOT NULL,
        subject text NOT NULL,
        at timestamptz NOT NULL,
        data text NOT NULL,
        summary text NOT NULL,
        attempts integer NOT NULL DEFAULT 0,
        next_attempt_at timestamptz NOT NULL,
        failing_since timestamptz,
        problem text
      );
      CREATE INDEX outbox_by_webhook ON outbox (cluster_id, webhook, next_attempt_at, sequence);
      CREATE INDEX outbox_by_subject ON outbox (subject);
    `);

    const undelivered: Undelivered[] = await runner.query(`
      SELECT id, cluster_id AS "clusterId", decision_id AS "decisionId", kind, details FROM actions
      WHERE status = 'AWAITING_CLIENT' AND notify_at IS NOT NULL ORDER BY notify_at, position`);
    for (const { details, ...action } of undelivered) {
      await runner.query(
        `INSERT INTO outbox (cluster_id, webhook, id, type, subject, at, data, summary, attempts, next_attempt_at)
         SELECT cluster_id, 'default', id, 'action.awaiting_client', id, to_timestamp((history #>> '{-1,at}')::float8 / 1000),
           $2, 'The action ' || id || ' was handed to the client.', coalesce(notify_attempts, 0), notify_at
         FROM actions WHERE id = $1`,
        [action.id, JSON.stringify({ ...action, ...details })],
      );
    }
    await runner.query('ALTER TABLE actions DROP notify_at, DROP notify_attempts');
  }

  down(): Promise<void> {
    return Promise.reject(new Error('This cannot be undone; restore a backup instead'));
  }
}
