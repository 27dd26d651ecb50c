import type { MigrationInterface, QueryRunner } from 'typeorm';

export class PushedInventories implements MigrationInterface {
  readonly name = 'PushedInventories1799798400000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- What a patch needs beside the snapshot. A row counts only while its snapshot is the cluster's latest.
      CREATE TABLE pushed_inventories (
        cluster_id text PRIMARY KEY,
        snapshot_hash text NOT NULL,
        version text NOT NULL,
        -- The nodes, storages and templates before Berth filled them in, as gzipped JSON.
        written bytea NOT NULL,
        FOREIGN KEY (cluster_id, snapshot_hash) REFERENCES snapshots ON DELETE CASCADE
      )`);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('This cannot be undone; restore a backup instead'));
  }
}
