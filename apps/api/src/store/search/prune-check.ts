import { DAY_MS } from '@berth/engine';
import { BerthError } from '@berth/sdk';
import type { Principal } from '../../platform/access/principal.js';
import { lowestEntryId } from '../log.js';
import { Conditions } from '../postgres/conditions.js';
import type { Sql } from '../postgres/sql.js';
import { clustersOf } from './search.js';

/**
 * Returns a check for a long read, which throws if retention may since have taken entries
 * beyond the cursor, which would leave a gap that nothing shows.
 */
export async function watchCuts(sql: Sql, principal: Principal, clusterId: string | undefined) {
  const statement = new Conditions();
  const text = `SELECT cut.* FROM ${clustersOf(principal, clusterId, statement)} CROSS JOIN LATERAL (
    SELECT id, at, (payload ->> 'retentionDays')::float8 AS days FROM log_entries
    WHERE cluster_id = ANY(ARRAY[c.id]) AND type = 'history.pruned' ORDER BY cluster_id DESC, id DESC LIMIT 1) cut`;
  const lastCuts = () => sql<{ id: string; at: Date; days: number }>(text, statement.values);
  const known = new Set((await lastCuts()).map(({ id }) => id));

  return async (cursor: string): Promise<void> => {
    for (const { id, at, days } of await lastCuts()) {
      const horizon = lowestEntryId(Math.ceil(at.getTime() - days * DAY_MS));
      if (!known.has(id) && cursor.replaceAll('-', '') < horizon)
        throw new BerthError(
          'CONFLICT',
          'Retention has cut the history meanwhile; export it again.',
        );
    }
  };
}
