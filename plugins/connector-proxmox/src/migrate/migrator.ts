import type { Migrator } from '@berth/sdk';
import { withDeadline } from '../api/deadline.js';
import type { Failover } from '../api/failover.js';
import type { ProxmoxOptions } from '../options.js';
import type { ClusterReader } from '../read/reader.js';
import { findObstacle } from './obstacle.js';
import { readProgress } from './progress.js';
import { startMigration } from './start.js';

const SURVEY_LIMIT_MS = 45_000;

export function createMigrator(
  failover: Failover,
  reader: ClusterReader,
  options: ProxmoxOptions,
): Migrator {
  return {
    async survey(signal) {
      if (signal.aborted) return;
      await withDeadline(SURVEY_LIMIT_MS, signal, (deadline) =>
        failover
          .run((client) => reader.survey(client, deadline), deadline)
          .catch((error: unknown) => {
            if (!deadline.aborted) throw error;
          }),
      );
    },
    obstacle: (order, signal) => findObstacle(failover, reader, order, signal),
    start: (order, signal) => startMigration(failover, order, options, signal),
    progress: (order, request, signal) =>
      failover.run((client) => readProgress(client, order, request, signal), signal),
  };
}
