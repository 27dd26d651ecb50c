import type { MigrationInterface, QueryRunner } from 'typeorm';

export class TenantUse implements MigrationInterface {
  readonly name = 'TenantUse1799560800000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Once this is set, every commit to the cluster keeps its rows of tenant_use up to date.
      ALTER TABLE clusters ADD COLUMN stores_use boolean NOT NULL DEFAULT false;
      CREATE TABLE tenant_use (
        tenant text NOT NULL,
        cluster_id text NOT NULL,
        used json NOT NULL,
        PRIMARY KEY (tenant, cluster_id)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE tenant_use; ALTER TABLE clusters DROP COLUMN stores_use');
  }
}
