import {
  cooldownsInForce,
  Fleet,
  imbalance,
  type ClusterState,
  type Scene,
  type Scheduled,
} from '@berth/engine';
import type { Sql } from '../database/sql.js';
import { readLastRound } from '../schedules/schedule-table.js';
import type { ClusterTransaction } from '../store/cluster-transaction.js';
import type { Cluster } from './cluster-directory.js';
import { readError, staleness } from './freshness.js';

function poolViews(state: ClusterState) {
  if (state.snapshot.pools.length === 0) return [];
  const fleet = new Fleet(state);
  return state.snapshot.pools.map((pool) => ({
    ...pool,
    size: fleet.sizeOf(pool),
    readyNodes: fleet.nodesOf(pool.id).filter((node) => state.ready[node] === 1).length,
    flavors: pool.flavors.map((flavor) => ({
      ...flavor,
      size: fleet.sizeOf(fleet.group({ poolId: pool.id, flavorId: flavor.id, zone: flavor.zone })!),
    })),
  }));
}

function ceilingWarnings({ state, policy }: Scene): string[] {
  if (policy.overcommit.storage === undefined) return [];
  const unknown = state.snapshot.storages.filter(
    ({ thin, allocatedGiB }) => thin && allocatedGiB === undefined,
  );
  return [...new Set(unknown.map(({ id }) => id))].map(
    (id) =>
      `overcommit.storage does not apply to ${id}, since what it has promised is unknown. On Proxmox, set trackDisks.`,
  );
}

/** The GraphQL `Cluster`. It is copied out at once, since the state moves on with the next request. */
export function clusterView(cluster: Cluster, transaction: ClusterTransaction, sql: Sql) {
  const { row } = transaction;
  const scene = transaction.scene();
  const { state } = scene;
  const { snapshot, load, ledger } = state;
  const { pause } = ledger;
  const scheduleOf = (section: Scheduled) => async () => ({
    mode: cluster.policy[section].schedule.mode.toUpperCase(),
    ...(await readLastRound(sql, { clusterId: cluster.id, section })),
  });
  return {
    id: cluster.id,
    connector: cluster.connector,
    labels: cluster.labels,
    observedAt: row.observedAt,
    stale: staleness(cluster, row, scene.now) !== undefined,
    error: readError(cluster, row),
    warnings: [...row.warnings, ...ceilingWarnings(scene)],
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
    pools: poolViews(state),
    pending: snapshot.pending,
    cooldowns: cooldownsInForce(scene),
    paused: pause !== null,
    pauseReason: pause?.reason,
    rebalanceSchedule: scheduleOf('rebalance'),
    scaleInSchedule: scheduleOf('scaleIn'),
    scaleOutSchedule: scheduleOf('scaleOut'),
  };
}
