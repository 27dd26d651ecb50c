import type { MigrationInterface, QueryRunner } from 'typeorm';

export class DiskMoves implements MigrationInterface {
  readonly name = 'DiskMoves1799452800000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE VIEW audit.disk_moves AS
      SELECT id, decision_id, cluster_id, status,
        to_timestamp((history #>> '{-1,at}')::float8 / 1000) AS changed_at,
        history #>> '{-1,reason}' AS reason,
        details ->> 'workloadId' AS workload_id,
        details ->> 'nodeId' AS node_id,
        details ->> 'diskId' AS disk_id,
        (details ->> 'sizeGiB')::float8 AS size_gib,
        details ->> 'fromStorageId' AS from_storage_id,
        details ->> 'toStorageId' AS to_storage_id
      FROM actions WHERE kind = 'DISK_MOVE';
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP VIEW audit.disk_moves');
  }
}
