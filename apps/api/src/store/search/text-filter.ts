import type { Conditions } from '../postgres/conditions.js';

/** Almost every id has a shorter text in it. */
const PART_OF_ID = /^[\da-f-]{4,}$/i;

/** Keeps the decisions that have the text in their id, or in a name or id of what they are about. */
export function addTextFilter(where: Conditions, clusters: string, text: string): void {
  const part = `lower(${where.bind(text)})`;
  const isVisible = `cluster_id = ANY(ARRAY(SELECT id FROM ${clusters}))`;
  const sources = [
    `SELECT entry_id FROM subjects WHERE ${isVisible} AND is_decision AND strpos(lower(subject), ${part}) > 0`,
    `SELECT entry_id FROM (SELECT * FROM node_names WHERE ${isVisible} AND strpos(lower(name), ${part}) > 0) n
     JOIN subjects s ON (s.cluster_id, s.type, s.subject, s.is_decision) = (n.cluster_id, 'node', n.node_id, true)`,
    ...(PART_OF_ID.test(text)
      ? [`SELECT id FROM decisions WHERE ${isVisible} AND strpos(id::text, ${part}) > 0`]
      : []),
  ];
  // As an array they are found once, and not again for each cluster.
  where.addBound(`t.id = ANY(ARRAY(${sources.join(' UNION ')}))`);
}
