import type { MigrationInterface, QueryRunner } from 'typeorm';

export class TokenExpiry implements MigrationInterface {
  readonly name = 'TokenExpiry1799542923000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      'ALTER TABLE api_tokens ADD COLUMN expires_at timestamptz, ADD COLUMN last_used_at timestamptz',
    );
  }

  down(): Promise<void> {
    return Promise.reject(new Error('This cannot be undone; restore a backup instead'));
  }
}
