import { messageOf, type Migrator } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import type { Failover } from '../api/failover.js';
import type { ProxmoxOptions } from '../api/options.js';
import { NoQuorumError } from '../read/membership.js';
import type { ClusterReader } from '../read/reader.js';
import { findObstacle } from './obstacle.js';
import { readProgress } from './progress.js';
import { startMigration } from './start.js';
import { guestNameIn } from '../api/guest-name.js';

/** Decides for each call when the next URL may be tried. */
export function createMigrator(
  failover: Failover,
  reader: ClusterReader,
  options: ProxmoxOptions,
): Migrator {
  return {
    async obstacle(order, signal) {
      // A node without quorum makes Berth ask the next URL. It is an obstacle only if no URL answers.
      let noQuorum: string | undefined;
      const look = (client: ApiClient) =>
        findObstacle(client, reader, order, options).catch((error: unknown) => {
          if (error instanceof NoQuorumError) noQuorum = error.message;
          throw error;
        });
      const obstacle = await failover.run(look, signal).catch((error: unknown) => {
        if (noQuorum === undefined || signal.aborted) throw error;
        return noQuorum;
      });
      return obstacle && `guest ${guestNameIn(order)} cannot move: ${obstacle}`;
    },
    async start(order, signal) {
      const outcome = await failover
        .run((client) => startMigration(client, order, options), signal)
        .catch((error: unknown) => ({ refused: `nothing was sent: ${messageOf(error)}` }));
      if ('unknown' in outcome) throw outcome.unknown;
      return outcome;
    },
    progress: (order, request, signal) =>
      failover.run((client) => readProgress(client, order, request), signal),
  };
}
