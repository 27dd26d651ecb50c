import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Deployment implements MigrationInterface {
  readonly name = 'Deployment1799712000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE clusters ADD deleted_at timestamptz;

      -- Null once the replica has stopped.
      ALTER TABLE replica_hosts ADD status json;

      -- A standby and a restored backup have the same id, by which a replica tells them from another database.
      CREATE TABLE installation (id uuid PRIMARY KEY);
      INSERT INTO installation VALUES (gen_random_uuid());
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('This cannot be undone; restore a backup instead'));
  }
}
