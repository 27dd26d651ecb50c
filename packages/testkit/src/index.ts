export * from './builders.js';
export type { Case } from './case.js';
export * from './migrate.js';
export * from './place.js';
export * from './scale.js';
export { checkConnector, type ConnectorSettings } from './conformance/connector.js';
export { checkPlugin, type PluginSettings } from './conformance/plugin.js';
export { checkFilter, checkStrategy, type SeededSettings } from './conformance/pure.js';
export { checkRemoval, type RemovalSettings } from './conformance/removal.js';
export {
  assertConforms,
  describeResult,
  type CheckResult,
  type Step,
} from './conformance/result.js';
export { variedCluster } from './conformance/clusters.js';
export { Dice } from './dice.js';
