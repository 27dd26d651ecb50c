import type { MigrationInterface, QueryRunner } from 'typeorm';

export class BacktestKinds implements MigrationInterface {
  readonly name = 'BacktestKinds1798689600000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query("ALTER TABLE backtests ADD kind text NOT NULL DEFAULT 'PLACE'");
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      "DELETE FROM backtests WHERE kind <> 'PLACE'; ALTER TABLE backtests DROP kind",
    );
  }
}
