import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Findings implements MigrationInterface {
  readonly name = 'Findings1799020800000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE checks (
        cluster_id text PRIMARY KEY REFERENCES clusters,
        checked_at timestamptz,
        findings json NOT NULL DEFAULT '[]',
        assessment json
      );

      CREATE TABLE daily_figures (
        cluster_id text NOT NULL REFERENCES clusters,
        day timestamptz NOT NULL,
        peaks json NOT NULL,
        PRIMARY KEY (cluster_id, day)
      );

      CREATE INDEX actions_failed ON actions (cluster_id, ((history -> -1 ->> 'at')::float8))
        WHERE status = 'FAILED';
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('This cannot be undone; restore a backup instead'));
  }
}
