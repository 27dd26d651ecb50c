import type { MigrationInterface, QueryRunner } from 'typeorm';

export class LeasesAndClaims implements MigrationInterface {
  readonly name = 'LeasesAndClaims1798588800000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE reservations
        ADD COLUMN namesake_ids text[],
        ADD COLUMN claimed_by text,
        ADD COLUMN deadline timestamptz;

      -- The memory that its ledger takes, so that every replica can limit the sum.
      ALTER TABLE clusters
        ADD COLUMN held_ordinary_bytes float8 NOT NULL DEFAULT 0,
        ADD COLUMN held_bulky_bytes float8 NOT NULL DEFAULT 0;

      -- Why the other clusters of a selector lost. It is text, because the entry holds its hash.
      ALTER TABLE decisions ADD COLUMN other_clusters text;

      -- A token that does not see a cluster may use a key that was used there.
      DROP INDEX decisions_by_key;
      CREATE UNIQUE INDEX decisions_by_key ON decisions (coalesce(tenant, ''), idempotency_key, cluster_id)
        WHERE idempotency_key IS NOT NULL;

      CREATE OR REPLACE VIEW audit.events AS
        SELECT id, nullif(cluster_id, '') AS cluster_id, sequence, at, type, actor, decision_id, payload, hash,
          (SELECT other_clusters::json FROM decisions d WHERE d.id = e.id) AS other_clusters
        FROM log_entries e;

      CREATE TABLE leases (
        kind text NOT NULL,
        id text NOT NULL,
        owner uuid NOT NULL,
        expires_at timestamptz NOT NULL,
        yielding boolean NOT NULL,
        PRIMARY KEY (kind, id)
      );

      -- A replica that was killed just before the upgrade may still have a request on its way to a backend.
      INSERT INTO leases SELECT 'action', id, lease_owner, lease_until, false FROM actions
        WHERE lease_owner IS NOT NULL AND lease_until > now();

      ALTER TABLE actions DROP lease_owner, DROP lease_until, ADD next_turn_at timestamptz;
      ALTER TABLE polls DROP owner, DROP renewed_at, DROP lease_until, DROP ailing;
      ALTER TABLE schedules DROP lease_owner, DROP lease_until;
      ALTER TABLE backtests DROP lease_until;

      -- Berth's jobs only pointed at rows of actions, which say themselves what is due. The queue
      -- stays if another program has used it.
      DO $$ BEGIN
        IF to_regclass('graphile_worker._private_tasks') IS NULL THEN RETURN; END IF;
        IF NOT EXISTS (SELECT FROM graphile_worker._private_tasks WHERE identifier NOT IN ('act', 'dispatch'))
        THEN DROP SCHEMA graphile_worker CASCADE; END IF;
      END $$;

      CREATE TABLE replica_hosts (replica uuid PRIMARY KEY, host json NOT NULL, seen_at timestamptz NOT NULL);
      ALTER TABLE actions ADD requests json;
      ALTER TABLE backtests ADD kind text NOT NULL DEFAULT 'PLACE';
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('This cannot be undone; restore a backup instead'));
  }
}
