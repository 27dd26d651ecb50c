import type { MigrationInterface, QueryRunner } from 'typeorm';

export class RemovalRequests implements MigrationInterface {
  readonly name = 'RemovalRequests1798578060000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE actions ADD COLUMN requests json');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE actions DROP COLUMN requests');
  }
}
