// A cluster's load over time. Each span keeps its own peaks, so a longer one takes no more room.
import { DAY_MS, type ClusterLoad } from '@berth/engine';
import type { Sql } from '../postgres/sql.js';

const SPANS = {
  DAY: { stepMs: 300_000, lengthMs: DAY_MS },
  WEEK: { stepMs: 3_600_000, lengthMs: 7 * DAY_MS },
  QUARTER: { stepMs: DAY_MS, lengthMs: 90 * DAY_MS },
};

export type LoadSpan = keyof typeof SPANS;
export type LoadSample = ClusterLoad & { readonly at: number };

const FIGURES = ['cpu', 'memory', 'node_cpu', 'node_memory'];

/** Oldest first. */
export function readLoadSamples(sql: Sql, clusterId: string, span: LoadSpan, now: number) {
  return sql<ClusterLoad & { at: Date }>(
    `SELECT at, cpu, memory, node_cpu AS "nodeCpu", node_memory AS "nodeMemory" FROM load_samples
     WHERE cluster_id = $1 AND span = $2 AND at >= $3 ORDER BY at`,
    [clusterId, span, new Date(now - SPANS[span].lengthMs)],
  );
}

/** Raises the peaks of the steps that a sample falls in, and drops the steps that have left their span. */
export async function raiseLoadSamples(sql: Sql, clusterId: string, sample: LoadSample) {
  const { at, cpu, memory, nodeCpu, nodeMemory } = sample;
  const spans = Object.values(SPANS);
  await sql(
    `WITH steps AS (SELECT * FROM unnest($2::text[], $3::timestamptz[], $4::timestamptz[]) AS s (span, at, oldest)),
     dropped AS (DELETE FROM load_samples l USING steps s WHERE l.cluster_id = $1 AND l.span = s.span AND l.at < s.oldest)
     INSERT INTO load_samples AS l SELECT $1, span, at, $5, $6, $7, $8 FROM steps
     ON CONFLICT (cluster_id, span, at) DO UPDATE
       SET ${FIGURES.map((name) => `${name} = greatest(l.${name}, excluded.${name})`).join(', ')}
       WHERE ${FIGURES.map((name) => `excluded.${name} > l.${name}`).join(' OR ')}`,
    [
      clusterId,
      Object.keys(SPANS),
      spans.map(({ stepMs }) => new Date(at - (at % stepMs))),
      spans.map(({ lengthMs }) => new Date(at - lengthMs)),
      cpu,
      memory,
      nodeCpu,
      nodeMemory,
    ],
  );
}

export async function deleteLoadSamples(sql: Sql, clusterId: string): Promise<void> {
  await sql('DELETE FROM load_samples WHERE cluster_id = $1', [clusterId]);
}
