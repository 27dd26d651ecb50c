import {
  messageOf,
  type MigrationProgress,
  type MigrationRequest,
  type Migrator,
} from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import type { Failover } from '../api/failover.js';
import type { ProxmoxOptions } from '../api/options.js';
import { NoQuorumError } from '../read/membership.js';
import type { ClusterReader } from '../read/reader.js';
import { findObstacle } from './obstacle.js';
import { readProgress } from './progress.js';
import type { Sent } from './start-task.js';
import { startMigration } from './start.js';
import { guestNameIn } from '../api/guest-name.js';

/** One kind of move, on one URL. */
interface Calls<Order> {
  /** Opens the sentence about an obstacle. */
  subject(order: Order): string;
  obstacle(client: ApiClient, order: Order): Promise<string | undefined>;
  start(client: ApiClient, order: Order): Promise<Sent>;
  progress(client: ApiClient, order: Order, request: MigrationRequest): Promise<MigrationProgress>;
}

/** Decides for each call when the next URL may be tried. */
export function withFailover<Order>(failover: Failover, calls: Calls<Order>): Migrator<Order> {
  return {
    async obstacle(order, signal) {
      // A node without quorum makes Berth ask the next URL. It is an obstacle only if no URL answers.
      let noQuorum: string | undefined;
      const look = (client: ApiClient) =>
        calls.obstacle(client, order).catch((error: unknown) => {
          if (error instanceof NoQuorumError) noQuorum = error.message;
          throw error;
        });
      const obstacle = await failover.run(look, signal).catch((error: unknown) => {
        if (noQuorum === undefined || signal.aborted) throw error;
        return noQuorum;
      });
      return obstacle && `${calls.subject(order)} cannot move: ${obstacle}`;
    },
    async start(order, signal) {
      const outcome = await failover
        .run((client) => calls.start(client, order), signal)
        .catch((error: unknown) => ({ refused: `nothing was sent: ${messageOf(error)}` }));
      if ('unknown' in outcome) throw outcome.unknown;
      return outcome;
    },
    progress: (order, request, signal) =>
      failover.run((client) => calls.progress(client, order, request), signal),
  };
}

export function createMigrator(
  failover: Failover,
  reader: ClusterReader,
  options: ProxmoxOptions,
): Migrator {
  return withFailover(failover, {
    subject: (order) => `guest ${guestNameIn(order)}`,
    obstacle: (client, order) => findObstacle(client, reader, order, options),
    start: (client, order) => startMigration(client, order, options),
    progress: readProgress,
  });
}
