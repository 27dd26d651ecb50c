// A plain field costs 1. The rest is in docs/reference/limits.md, which changes with these tables.

export const LOOK_UP = 50;
export const CALL = 200;
const SEARCH = 2000;
const DECISION = 5000;
export const RERUN = 20_000;
const PLAN = 100_000;

/** What a field costs besides those within it. */
export const FIELD_PRICES: Readonly<Record<string, number>> = {
  'DecisionConnection.nodes': LOOK_UP,
  'EventConnection.nodes': LOOK_UP,
  'WorkloadConnection.nodes': LOOK_UP,
  'Placement.reservation': LOOK_UP,
  'MigrationDecision.migrations': LOOK_UP,
  'ScaleInDecision.migrations': LOOK_UP,
  'MigrationDecision.steps': LOOK_UP,
  'MigrationDecision.state': LOOK_UP,
  'MigrationDecision.evacuation': SEARCH,
  'MaintenanceDecision.steps': LOOK_UP,
  'MaintenanceDecision.migrations': LOOK_UP,
  'MaintenanceDecision.services': LOOK_UP,
  'MaintenanceDecision.levelling': LOOK_UP,
  'ScaleInDecision.steps': LOOK_UP,
  'ScaleOutDecision.steps': LOOK_UP,
  'StorageDecision.steps': LOOK_UP,
  'StorageDecision.diskMoves': LOOK_UP,
  'ScaleInDecision.removals': LOOK_UP,
  'ScaleOutDecision.orders': LOOK_UP,
  'ConsolidationDecision.steps': LOOK_UP,
  'ConsolidationDecision.orders': LOOK_UP,
  'ConsolidationDecision.migrations': LOOK_UP,
  'ConsolidationDecision.removals': LOOK_UP,
  'Cluster.rebalanceSchedule': LOOK_UP,
  'Cluster.balanceStorageSchedule': LOOK_UP,
  'Cluster.scaleInSchedule': LOOK_UP,
  'Cluster.scaleOutSchedule': LOOK_UP,
  'Cluster.consolidateSchedule': LOOK_UP,
  'Query.cluster': SEARCH,
  'Query.removedClusters': SEARCH,
  'Query.ledger': SEARCH,
  'Query.tenants': RERUN,
  'Query.actions': SEARCH,
  'Mutation.place': DECISION,
  'Query.preview': DECISION,
  'Query.capacity': DECISION,
  'Query.workloads': RERUN,
  'Mutation.setWorkloadRules': RERUN,
  'Mutation.clearWorkloadRules': RERUN,
  'Query.clusters': RERUN,
  'Query.decisions': RERUN,
  'Query.events': RERUN,
  'Query.decisionCounts': RERUN,
  'Query.findings': RERUN,
  'Query.forecast': RERUN,
  'Query.loadHistory': SEARCH,
  'Query.search': PLAN,
  'Query.replay': RERUN,
  'Query.whyNot': RERUN,
  'Query.scenario': PLAN,
  'Mutation.rebalance': PLAN,
  'Mutation.evacuate': PLAN,
  'Mutation.maintain': PLAN,
  'Mutation.balanceStorage': PLAN,
  'Mutation.scaleIn': PLAN,
  'Mutation.scaleOut': PLAN,
  'Mutation.consolidate': PLAN,
  'Mutation.execute': PLAN,
  'Mutation.putInventory': PLAN,
  'Mutation.patchInventory': PLAN,
  'Cluster.inventoryVersion': LOOK_UP,
  'Mutation.deleteCluster': PLAN,
  'Mutation.startBacktest': PLAN,
  'Query.inventory': 10 * PLAN,
  'Query.verifyHistory': 10 * PLAN,
};

export const USUAL_LENGTH = 10;
/** For each workload of a batch after the first. */
export const FURTHER_WORKLOAD = 200;
/** Assumed of a stored decision. A new one has as many as its request has workloads. */
export const PLACEMENTS = 5;

/** The length assumed of a list that takes no `first`. A page's is already counted by its connection. */
export const LIST_LENGTHS: Readonly<Record<string, number>> = {
  'DecisionConnection.nodes': 1,
  'EventConnection.nodes': 1,
  'WorkloadConnection.nodes': 1,
  'TenantConnection.nodes': 1,
  'Tenant.total': 5,
  'TenantInCluster.resources': 5,
  'Placement.disks': 2,
  'Placement.terms': 5,
  'Candidate.terms': 5,
  'Node.taints': 2,
  'MigrationDecision.nodes': 100,
  'StorageDecision.storages': 100,
  'Migration.storageMap': 1,
  'Backtest.series': 200,
  'Query.loadHistory': 300,
  'SearchResults.nodes': 1,
  'SearchResults.workloads': 1,
  '__Schema.types': 200,
  'Cluster.nodes': 1000,
  'Cluster.storages': 1000,
  'Capacity.nodes': 1000,
  'Query.ledger': 1000,
  'Query.decisionCounts': 1000,
};
