import type { Migrator } from '@berth/sdk';
import type { Failover } from '../api/failover.js';
import type { ProxmoxOptions } from '../api/options.js';
import type { ClusterReader } from '../read/reader.js';
import { findObstacle } from './obstacle.js';
import { readProgress } from './progress.js';
import { startMigration } from './start.js';

export function createMigrator(
  failover: Failover,
  reader: ClusterReader,
  options: ProxmoxOptions,
): Migrator {
  return {
    obstacle: (order, signal) => findObstacle(failover, reader, order, options, signal),
    start: (order, signal) => startMigration(failover, order, options, signal),
    progress: (order, request, signal) =>
      failover.run((client) => readProgress(client, order, request), signal),
  };
}
