import { imbalance } from '@berth/engine';
import { compareIds } from '@berth/sdk';
import type { Sql } from '../database/sql.js';
import { readLastRound } from '../schedules/schedule-table.js';
import type { ClusterTransaction } from '../store/cluster-transaction.js';
import type { Cluster } from './cluster-directory.js';
import { readError } from './freshness.js';

/** The GraphQL `Cluster`. It is copied out at once, since the state moves on with the next request. */
export function clusterView(cluster: Cluster, transaction: ClusterTransaction, sql: Sql) {
  const { row } = transaction;
  const { state, now } = transaction.scene();
  const { snapshot, load, ledger } = state;
  const { pause } = ledger;
  return {
    id: cluster.id,
    connector: cluster.connector,
    labels: cluster.labels,
    observedAt: row.observedAt,
    error: readError(cluster, row),
    warnings: row.warnings,
    nodes: snapshot.nodes.map((node, position) => {
      const { status, reason } = state.statusOf(position);
      return {
        ...node,
        status: status.toUpperCase(),
        statusReason: reason,
        reservedCpuCores: load.usedCpuCores.charged(position),
        reservedMemoryMiB: load.usedMemoryMiB.charged(position),
      };
    }),
    storages: snapshot.storages.map((storage, position) => ({
      ...storage,
      accepts: storage.accepts.map((kind) => kind.toUpperCase()),
      reservedGiB: load.storageUsedGiB.charged(position),
    })),
    templates: snapshot.templates,
    imbalance: row.snapshotHash === null ? null : imbalance(state),
    cooldowns: [
      ...ledger.activeCooldowns(now).sort((a, b) => compareIds(a.nodeId, b.nodeId)),
      ...[...ledger.workloadCooldowns.values()]
        .filter(({ until }) => until > now)
        .sort((a, b) => compareIds(a.workloadId, b.workloadId)),
    ],
    paused: pause !== null,
    pauseReason: pause?.reason,
    rebalanceSchedule: async () => ({
      mode: cluster.policy.rebalance.schedule.mode.toUpperCase(),
      ...(await readLastRound(sql, cluster.id)),
    }),
  };
}
