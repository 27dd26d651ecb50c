import { listed } from '@berth/engine';
import { badInput } from '@berth/sdk';
import type { Principal } from '../../platform/access/principal.js';
import { Conditions } from '../postgres/conditions.js';
import type { Sql } from '../postgres/sql.js';
import { clustersOf } from './search.js';

/** Replaces a node's name in a filter with its id. An id wins, and a name that several nodes have had is refused. */
export async function withNodeId<Filter extends { clusterId?: string; nodeId?: string }>(
  sql: Sql,
  principal: Principal,
  filter: Filter,
): Promise<Filter> {
  if (filter.nodeId === undefined) return filter;
  const statement = new Conditions();
  const given = statement.bind(filter.nodeId);
  const clusterIds = `ARRAY(SELECT id FROM ${clustersOf(principal, filter.clusterId, statement)})`;
  const rows = await sql<{ id: string }>(
    `SELECT DISTINCT node_id AS id FROM node_names WHERE name = ${given} AND cluster_id = ANY(${clusterIds})
       AND NOT EXISTS (SELECT FROM subjects WHERE cluster_id = ANY(${clusterIds}) AND type = 'node' AND subject = ${given})
     ORDER BY id`,
    statement.values,
  );
  if (rows.length <= 1) return { ...filter, nodeId: rows[0]?.id ?? filter.nodeId };
  throw badInput(
    'filter.nodeId',
    `${rows.length} nodes have had the name "${filter.nodeId}"; give one of the ids ${listed(rows.map(({ id }) => id))}`,
  );
}
