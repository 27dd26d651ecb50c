export { capacity, type Capacity } from './capacity.js';
export type { NearestMiss, Rejection } from './fit/explain.js';
export { formatGiB, formatMiB, plural } from './format.js';
export { imbalance, type Imbalance } from './imbalance.js';
export * from './ledger/commands.js';
export * from './ledger/ledger.js';
export * from './ledger/reservation.js';
export * from './ledger/upkeep.js';
export * from './place/place.js';
export type { Candidate, Term } from './place/ranking.js';
export * from './place/request.js';
export { STORED_CANDIDATES, type Placement, type Plugins } from './place/step.js';
export * from './policy.js';
export * from './runner.js';
export type { Scene } from './scene.js';
export { ClusterState } from './state/cluster-state.js';
export { SnapshotIndex } from './state/snapshot-index.js';

/** Stored with each decision. Raise it whenever the same inputs could get another answer. */
export const ENGINE_REVISION = 1;
