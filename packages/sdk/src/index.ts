import type { Plugin } from './contracts/plugin.js';

export { z } from 'zod';

export * from './contracts/connector.js';
export type * from './contracts/disk-mover.js';
export type * from './contracts/drainer.js';
export type * from './contracts/extension.js';
export * from './contracts/filter.js';
export type * from './contracts/maintainer.js';
export type * from './contracts/migrator.js';
export * from './contracts/plugin.js';
export * from './contracts/questions.js';
export type * from './contracts/scaler.js';
export type * from './contracts/scaling.js';
export * from './contracts/strategy.js';
export type * from './contracts/view.js';
export * from './cost.js';
export * from './disks.js';
export * from './errors.js';
export * from './matching.js';
export type * from './model/snapshot.js';
export type * from './model/workload.js';
export * from './order.js';
export * from './redact.js';
export * as fields from './schemas/fields.js';
export {
  MAX_NODES,
  MAX_STORAGES,
  MAX_WORKLOADS,
  pendingWorkloadSchema,
} from './schemas/inventory.js';
export type { WrittenInventory } from './schemas/inventory.js';
export { parseInput } from './schemas/parse.js';
export { parseUnquoted } from './schemas/quoted.js';
export { completeInventory, parseEntries, parseInventory } from './schemas/snapshot.js';
export * from './schemas/weights.js';
export {
  taints as taintsSchema,
  workloadSpecFields,
  workloadSpecSchema,
} from './schemas/workload.js';
export * from './secret.js';
export * from './version.js';

/** A default export of this form is given the running SDK, so that a single file needs no imports. */
export type PluginFactory = (sdk: typeof import('./index.js')) => Plugin;
