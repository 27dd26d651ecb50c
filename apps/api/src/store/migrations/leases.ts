import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Leases implements MigrationInterface {
  readonly name = 'Leases1798588800000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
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
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('This cannot be undone; restore a backup instead'));
  }
}
