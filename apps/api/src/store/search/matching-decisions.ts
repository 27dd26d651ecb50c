import type { Principal } from '../../platform/access/principal.js';
import { Conditions } from '../postgres/conditions.js';
import type { Sql } from '../postgres/sql.js';
import { clustersOf } from './search.js';

/** Almost every id has a shorter text in it. */
const PART_OF_ID = /^[\da-f-]{4,}$/i;

/** The ids of the newest decisions that have the text in their id, or in a name or id of what they are about. */
export async function findMatchingDecisions(
  sql: Sql,
  principal: Principal,
  text: string,
  first: number,
): Promise<string[]> {
  const where = new Conditions().add('t.tenant = ?', principal.tenant);
  const part = `lower(${where.bind(text)})`;
  const isVisible = `cluster_id = ANY(ARRAY(SELECT id FROM ${clustersOf(principal, undefined, where)}))`;
  const sources = [
    `SELECT entry_id FROM subjects WHERE ${isVisible} AND is_decision AND strpos(lower(subject), ${part}) > 0`,
    `SELECT entry_id FROM (SELECT * FROM node_names WHERE ${isVisible} AND strpos(lower(name), ${part}) > 0) n
     JOIN subjects s ON (s.cluster_id, s.type, s.subject, s.is_decision) = (n.cluster_id, 'node', n.node_id, true)`,
    ...(PART_OF_ID.test(text)
      ? [`SELECT id FROM decisions WHERE ${isVisible} AND strpos(id::text, ${part}) > 0`]
      : []),
  ];
  // The offset keeps Postgres from walking every decision in order, in the hope of an early match.
  const rows = await sql<{ id: string }>(
    `SELECT t.id FROM (${sources.join(' UNION ')} ORDER BY 1 DESC OFFSET 0) found
     JOIN decisions t ON t.id = found.entry_id WHERE ${String(where)}
     ORDER BY found.entry_id DESC LIMIT ${where.bind(first)}`,
    where.values,
  );
  return rows.map(({ id }) => id);
}
