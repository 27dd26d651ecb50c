import type { MigrationInterface, QueryRunner } from 'typeorm';

export class TenantClaims implements MigrationInterface {
  readonly name = 'TenantClaims1798578120000';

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
    `);
  }

  down(): Promise<void> {
    return Promise.reject(
      new Error('Undoing this would erase part of the history; restore a backup instead'),
    );
  }
}
