/** What BI tools read. Later migrations may add columns to these, and never take one away. */
export const INITIAL_VIEWS = `
  CREATE SCHEMA audit;

  CREATE VIEW audit.events AS
    SELECT id, nullif(cluster_id, '') AS cluster_id, sequence, at, type, actor, decision_id, payload, hash
    FROM log_entries;

  CREATE VIEW audit.decisions AS
    SELECT d.id, d.cluster_id, d.sequence, d.created_at, d.kind, d.outcome, d.strategy,
      e.payload #>> '{strategy,version}' AS strategy_version, d.actor, d.tenant, d.parent_id,
      coalesce(d.closed_by = 'decision.executed', false) AS executed,
      e.payload #>> '{answer,summary}' AS summary, d.snapshot_hash
    FROM decisions d JOIN log_entries e ON e.id = d.id;

  CREATE VIEW audit.placements AS
    SELECT d.id AS decision_id, d.cluster_id, d.created_at, d.strategy, d.actor, d.tenant,
      p.placement ->> 'workload' AS workload, p.placement ->> 'nodeId' AS node_id,
      (p.placement ->> 'score')::float8 AS score, (p.placement ->> 'candidateCount')::int AS candidate_count,
      (e.payload #>> ARRAY['request', 'workloads', (p.nth - 1)::text, 'cpuCores'])::float8 AS cpu_cores,
      (e.payload #>> ARRAY['request', 'workloads', (p.nth - 1)::text, 'memoryMiB'])::float8 AS memory_mib,
      r.id AS reservation_id, r.status AS reservation_status, r.workload_id
    FROM decisions d JOIN log_entries e ON e.id = d.id
    CROSS JOIN json_array_elements(e.payload #> '{answer,placements}') WITH ORDINALITY AS p (placement, nth)
    LEFT JOIN reservations r ON r.id = (e.payload #>> ARRAY['reservationIds', (p.nth - 1)::text])::uuid
    WHERE d.kind = 'PLACE';

  CREATE VIEW audit.actions AS
    SELECT id, decision_id, cluster_id, kind, status,
      to_timestamp((history #>> '{0,at}')::float8 / 1000) AS planned_at,
      to_timestamp((history #>> '{-1,at}')::float8 / 1000) AS changed_at,
      history #>> '{-1,actor}' AS changed_by, history #>> '{-1,reason}' AS reason,
      details ->> 'workloadId' AS workload_id, details ->> 'fromNodeId' AS from_node_id,
      coalesce(details ->> 'toNodeId', details ->> 'nodeId') AS node_id,
      details ->> 'poolId' AS pool_id, details ->> 'flavorId' AS flavor_id, details ->> 'zone' AS zone,
      (details ->> 'count')::int AS count, details ->> 'rationale' AS rationale
    FROM actions;

  CREATE VIEW audit.cooldowns AS
    SELECT cluster_id, at, type = 'cooldown.cleared' AS cleared, actor,
      payload ->> 'nodeId' AS node_id, payload ->> 'workloadId' AS workload_id,
      payload ->> 'poolId' AS pool_id, payload ->> 'flavorId' AS flavor_id, payload ->> 'zone' AS zone,
      payload ->> 'reason' AS reason, to_timestamp((payload ->> 'until')::float8 / 1000) AS until, decision_id
    FROM log_entries WHERE type IN ('cooldown.started', 'cooldown.cleared');
`;
