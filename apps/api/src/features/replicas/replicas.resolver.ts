import { BerthError } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import { mention, type Principal } from '../../platform/access/principal.js';
import { Query } from '../../platform/graphql/operations.js';
import { Database } from '../../store/postgres/database.js';
import { runningReplicas } from '../../store/repositories/replicas.js';
import { ANNOUNCE_MS } from './own-replica.js';

/** A replica is listed until it has missed this many announcements. */
const MAX_MISSED = 3;

@Resolver()
export class ReplicasResolver {
  constructor(private readonly database: Database) {}

  @Query('OPERATOR')
  async replicas(principal: Principal) {
    if (principal.clusterIds !== null) {
      const message = `A replica's configuration covers every cluster, and ${mention(principal)} does not.`;
      throw new BerthError('FORBIDDEN', message);
    }
    const running = await runningReplicas(this.database.sql, (MAX_MISSED * ANNOUNCE_MS) / 1000);
    return running
      .map(({ id, host, seenAt, status }) => ({ id, host: host.name, seenAt, ...status! }))
      .sort((a, b) => a.startedAt - b.startedAt);
  }
}
