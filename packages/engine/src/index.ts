export * from './decide.js';
export * from './stored-plan.js';

export * from './backtest/backtest.js';
export * from './backtest/history.js';
export * from './backtest/record.js';

export * from './scenario/request.js';
export * from './scenario/scenario.js';
export * from './findings/figures.js';
export * from './forecast/forecast.js';
export * from './findings/finding.js';
export * from './findings/findings.js';
export * from './findings/tracking.js';
export * from './questions/questions.js';
export type { NodeVerdict, Reason, TermGap } from './questions/verdict.js';
export type { StorageAnswer, StorageLoad } from './questions/balance-storage/answer.js';
export { overfullStorages } from './questions/balance-storage/sources.js';
export type * from './questions/consolidate/answer.js';
export * from './questions/consolidate/request.js';
export { evacuateInputSchema, type EvacuateInput } from './questions/evacuate/evacuate.js';
export type { Blocker, MaintenanceAnswer } from './questions/maintain/answer.js';
export * from './questions/maintain/request.js';
export {
  objectiveValueOf,
  type MigrationAnswer,
  type NodeLoad,
  type ObjectiveValue,
  type Peak,
  type Stranded,
} from './questions/moves/answer.js';
export { describeLoad } from './questions/moves/peak-text.js';
export type { Placement } from './questions/place/candidates.js';
export { capacity, type Capacity } from './questions/place/capacity.js';
export { noSuchWorkload } from './questions/place/existing.js';
export type { PlaceAnswer, PlaceResult } from './questions/place/place.js';
export { tenantsOf } from './questions/place/quota.js';
export * from './questions/place/regions.js';
export * from './questions/place/request.js';
export { scoreGap } from './questions/place/score-gap.js';
export { STORED_CANDIDATES, type Candidate, type Term } from './questions/place/scores.js';
export { oversizeOf } from './questions/place/size-limits.js';
export {
  rebalanceInputSchema,
  type RebalanceInput,
  type RebalanceRequest,
  type RebalanceResult,
} from './questions/rebalance/rebalance.js';
export * from './questions/scale-in/allocation.js';
export * from './questions/scale-in/request.js';
export type { ScaleInAnswer } from './questions/scale-in/scale-in.js';
export type * from './questions/scale-out/answer.js';
export * from './questions/scale-out/fallback.js';
export * from './questions/scale-out/request.js';

export * from './actions/automation.js';
export * from './actions/clear-ledger.js';
export * from './actions/cooldowns.js';
export * from './actions/dispatch.js';
export * from './actions/forbidden-moves.js';
export * from './actions/late-confirmation.js';
export * from './actions/lost-history.js';
export { isMaintaining, maintenanceHold, windUp } from './actions/maintenance.js';
export * from './actions/maintenance-steps.js';
export * from './actions/moves.js';
export * from './actions/nodes.js';
export * from './actions/order-upkeep.js';
export * from './actions/orders.js';
export { cancelPlans } from './actions/queue.js';
export * from './actions/removal-upkeep.js';
export * from './actions/removals.js';
export * from './actions/reservations.js';
export { dropRules } from './actions/rule-upkeep.js';
export {
  claimService,
  reportService,
  stayingOn,
  takeBackIfUnsafe,
} from './actions/service-upkeep.js';
export type { Sight, StepWork } from './actions/step-work.js';
export * from './actions/tenant-claims.js';
export * from './actions/tenant-limits.js';
export * from './actions/upkeep.js';
export * from './actions/workload-rules.js';

export * from './listing/evacuated.js';
export * from './listing/inventory.js';
export * from './listing/nodes.js';
export * from './listing/rule-warnings.js';
export { listRules, type ListedRule } from './listing/rules.js';
export * from './listing/search.js';
export * from './listing/totals.js';
export * from './listing/workloads.js';

export * from './schedule/consolidate-round.js';
export { isChanging, withShrinking } from './schedule/growth.js';
export * from './schedule/rebalance-round.js';
export * from './schedule/scale-in-round.js';

export * from './plan/inline-runner.js';
export { haltOf, Pools } from './plan/pools.js';
export {
  stepsOf,
  type Levelling,
  type DiskMove,
  type Migration,
  type NodeOrder,
  type NodeRemoval,
  type NodeService,
  type Step,
} from './plan/steps.js';
export { lookAgain } from './plan/verify-removals.js';
export { openView } from './plan/what-if.js';
export { spareNodeWarnings } from './packing/spare-nodes.js';
export type { NearestMiss, Rejection } from './constraints/explain.js';
export { clusterLimitsOf, QUOTA_EXCEEDED } from './constraints/quota.js';
export type { Unchecked } from './constraints/unchecked.js';
export * from './plugins/runner.js';

export { sumOfAmounts } from './state/charge.js';
export { ClusterState } from './state/cluster-state.js';
export type { Context } from './state/context.js';
export * from './state/entries.js';
export { figureOf, imbalance, type Imbalance } from './state/imbalance.js';
export { Series } from './state/series.js';
export { HISTORY_MS, HOUR_MS, UseHistory, type Seed, type Track } from './state/smoothing.js';
export { SnapshotIndex } from './state/snapshot-index.js';
export type { TenantUse } from './state/tenant-use.js';

export * from './ledger/action.js';
export type { ActionEvent } from './ledger/actions.js';
export { addBytes, bytesOf, NO_BYTES, type HeldBytes } from './ledger/holdings.js';
export * from './ledger/ledger.js';
export * from './ledger/maintenance.js';
export * from './ledger/move.js';
export * from './ledger/order.js';
export { packWorkloadOf } from './ledger/packed-labels.js';
export * from './ledger/removal.js';
export * from './ledger/reservation.js';
export type { RulesEvent } from './ledger/workload-rules.js';

export { flavorPriceSchema, nodeSettingsFields } from './policy/node-settings.js';
export * from './policy/policy.js';
export {
  resourcesIn,
  totalLimitsOf,
  totalQuotasSchema,
  type TotalQuota,
  type TotalQuotas,
} from './policy/quotas.js';
export { isInWindow, timeZoneSchema } from './policy/windows.js';
export { groupBy } from './collections/collections.js';
export {
  asEnum,
  formatGiB,
  formatMiB,
  formatPercent,
  listed,
  plural,
  sentences,
} from './text/format.js';
export * from './text/names.js';
export * from './text/time.js';

/** Stored with each decision. Raise it whenever the same inputs could get another answer. */
export const ENGINE_REVISION = 5;
