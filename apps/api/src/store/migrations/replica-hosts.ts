import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ReplicaHosts implements MigrationInterface {
  readonly name = 'ReplicaHosts1798578000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      'CREATE TABLE replica_hosts (replica uuid PRIMARY KEY, host json NOT NULL, seen_at timestamptz NOT NULL)',
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE replica_hosts');
  }
}
