import type { MigrationInterface, QueryRunner } from 'typeorm';

export class LoadSamples implements MigrationInterface {
  readonly name = 'LoadSamples1799884800000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE load_samples (
        cluster_id text NOT NULL REFERENCES clusters,
        span text NOT NULL,
        at timestamptz NOT NULL,
        cpu double precision NOT NULL,
        memory double precision NOT NULL,
        node_cpu double precision NOT NULL,
        node_memory double precision NOT NULL,
        PRIMARY KEY (cluster_id, span, at)
      );
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('This cannot be undone; restore a backup instead'));
  }
}
