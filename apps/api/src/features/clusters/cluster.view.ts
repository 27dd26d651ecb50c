import {
  asEnum,
  cooldownsInForce,
  imbalance,
  listed,
  listNodes,
  maintenanceHold,
  Pools,
  spareNodeWarnings,
  totalsOf,
  withNames,
  type ClusterState,
  type Context,
  type Scheduled,
} from '@berth/engine';
import { fields, MAX_NODES, parseInput, z } from '@berth/sdk';
import type * as Schema from '../../generated/schema.js';
import { pageOf, pageSize } from '../../platform/graphql/paging.js';
import type { Session } from '../../store/postgres/session.js';
import { findPushed } from '../../store/repositories/pushed-inventories.js';
import { readLastRound } from '../../store/repositories/schedules.js';
import type { Reading } from '../../store/writer/reading.js';
import type { Cluster } from './cluster-directory.js';
import { readError, staleness } from './freshness.js';

const MAX_INT = 2 ** 31 - 1;

const nodePageSchema = z.object({
  first: fields.optional(pageSize(MAX_NODES)),
  after: fields.optional(fields.identifier),
});

/** GraphQL cannot send a larger `Int`, and people write 9999999999 for "no limit". */
const asInt = (count: number) => Math.min(count, MAX_INT);

function poolViews(state: ClusterState) {
  if (state.snapshot.pools.length === 0) return [];
  const pools = new Pools(state);
  return state.snapshot.pools.map((pool) => ({
    ...pool,
    minNodes: asInt(pool.minNodes),
    maxNodes: pool.maxNodes && asInt(pool.maxNodes),
    size: asInt(pools.sizeOf(pool)),
    readyNodes: pools.nodesOf(pool.id).filter((node) => state.ready[node] === 1).length,
    flavors: pool.flavors.map((flavor) => ({
      ...flavor,
      maxWorkloads: asInt(flavor.maxWorkloads),
      maxNodes: flavor.maxNodes && asInt(flavor.maxNodes),
      size: asInt(
        pools.sizeOf(pools.group({ poolId: pool.id, flavorId: flavor.id, zone: flavor.zone })!),
      ),
    })),
  }));
}

function ceilingWarnings({ state, policy }: Context): string[] {
  if (policy.overcommit.storage === undefined) return [];
  const unknown = state.snapshot.storages.filter(
    ({ thin, allocatedGiB }) => thin && allocatedGiB === undefined,
  );
  return [...new Set(unknown.map(({ id }) => id))].map(
    (id) =>
      `overcommit.storage does not apply to ${id}, since what it has promised is unknown. On Proxmox, set trackDisks.`,
  );
}

/** A flavor with no price is compared by its size, which is in no currency. */
function priceWarnings({ state }: Context): string[] {
  const flavors = state.snapshot.pools.flatMap((pool) => pool.flavors);
  const unpriced = flavors.filter(({ price }) => price === undefined).map(({ id }) => id);
  if (unpriced.length === 0 || unpriced.length === flavors.length) return [];
  return [
    `Some flavors have a price, but not ${listed([...new Set(unpriced)])}, so a scale-out may not find the cheapest. Add them to policy.flavors.`,
  ];
}

function maintenanceView(context: Context): Schema.Maintenance | undefined {
  const { maintenance } = context.state.ledger;
  if (!maintenance) return undefined;
  const { decisionId, servicedIds, end } = maintenance;
  const { status, reason } = end ?? { status: 'UNDER_WAY', reason: maintenanceHold(context) };
  return { decisionId, servicedIds, status, reason, endedAt: end?.at };
}

function abilitiesOf({ backend }: Cluster): Schema.Abilities {
  return {
    movesWorkloads: !!backend?.migrator,
    movesDisks: !!backend?.diskMover,
    shutsDownWorkloads: !!backend?.maintainer,
    drainsNodes: !!backend?.drainer,
    deletesMachines: !!backend?.drainer && !!backend.terminator,
    ordersNodes: !!backend?.scaler,
  };
}

/** What is known of a cluster without its state. */
function settingsView(cluster: Cluster, sql: Session) {
  const scheduleOf = (section: Scheduled) => async () => ({
    mode: asEnum(cluster.policy[section].schedule.mode),
    ...(await readLastRound(sql, { clusterId: cluster.id, section })),
  });
  return {
    id: cluster.id,
    connector: cluster.connector,
    abilities: abilitiesOf(cluster),
    labels: cluster.labels,
    policy: cluster.policy,
    deletable: cluster.pushed && !cluster.backend,
    rebalanceSchedule: scheduleOf('rebalance'),
    balanceStorageSchedule: scheduleOf('balanceStorage'),
    scaleInSchedule: scheduleOf('scaleIn'),
    scaleOutSchedule: scheduleOf('scaleOut'),
    consolidateSchedule: scheduleOf('consolidate'),
  };
}

/** Represents a cluster whose state cannot be loaded. It looks like one that was never read. */
export function brokenClusterView(cluster: Cluster, error: string, sql: Session): Schema.Cluster {
  return {
    ...settingsView(cluster, sql),
    stale: true,
    error,
    warnings: [],
    nodes: [],
    storages: [],
    templates: [],
    pools: [],
    pending: [],
    cooldowns: [],
    paused: false,
  };
}

/** The figures are copied out at once, since the state moves on with the next request. */
export function clusterView(
  cluster: Cluster,
  transaction: Reading,
  sql: Session,
  showsNodes = true,
): Schema.Cluster {
  const { row } = transaction;
  const context = transaction.context();
  const { state } = context;
  const { snapshot, load, ledger } = state;
  const { pause } = ledger;
  const nodes = showsNodes ? listNodes(state) : [];
  return {
    ...settingsView(cluster, sql),
    observedAt: row.observedAt,
    inventoryVersion: async () => (await findPushed(sql, cluster.id, row.snapshotHash))?.version,
    stale: staleness(cluster, row, context.now) !== undefined,
    error: readError(cluster, row),
    warnings: [
      ...row.warnings,
      ...ceilingWarnings(context),
      ...priceWarnings(context),
      ...spareNodeWarnings(context),
    ],
    nodes: (args) => pageOf(nodes, ({ id }) => id, parseInput(nodePageSchema, args)),
    storages: snapshot.storages.map((storage, position) => ({
      ...storage,
      accepts: storage.accepts.map((kind) => asEnum(kind)),
      reservedGiB: load.storageUsedGiB.charged(position),
    })),
    templates: snapshot.templates,
    totals: totalsOf(state),
    imbalance: row.snapshotHash === null ? null : imbalance(state),
    pools: poolViews(state),
    pending: snapshot.pending,
    cooldowns: cooldownsInForce(context).map(withNames),
    paused: pause !== null,
    pauseReason: pause?.reason,
    maintenance: maintenanceView(context),
  };
}
