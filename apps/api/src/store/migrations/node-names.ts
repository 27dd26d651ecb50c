import type { MigrationInterface, QueryRunner } from 'typeorm';

export class NodeNames implements MigrationInterface {
  readonly name = 'NodeNames1798977600000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The last name of each node that has had one, so that a search finds it by name after it has gone.
      CREATE TABLE node_names (
        cluster_id text NOT NULL,
        node_id text NOT NULL,
        name text NOT NULL,
        PRIMARY KEY (cluster_id, node_id)
      );
      CREATE INDEX node_names_by_name ON node_names (name);
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('This cannot be undone; restore a backup instead'));
  }
}
