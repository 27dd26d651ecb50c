import type { DiskMover } from '@berth/sdk';
import type { Failover } from '../api/failover.js';
import { guestNameIn } from '../api/guest-name.js';
import type { ProxmoxOptions } from '../api/options.js';
import { withFailover } from '../migrate/migrator.js';
import { findDiskObstacle } from './obstacle.js';
import { readDiskProgress } from './progress.js';
import { startDiskMove } from './start.js';

export function createDiskMover(failover: Failover, options: ProxmoxOptions): DiskMover {
  return withFailover(failover, {
    subject: (order) => `${order.diskId} of guest ${guestNameIn(order)}`,
    obstacle: findDiskObstacle,
    start: (client, order) => startDiskMove(client, order, options),
    progress: readDiskProgress,
  });
}
