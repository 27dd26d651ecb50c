// The one place that names built-in plugins. They load the way anyone else's do.

export const BUILT_IN_STRATEGIES: readonly string[] = [
  '@berth/strategy-weighted-score',
  '@berth/strategy-topsis',
  '@berth/strategy-bruteforce',
  '@berth/strategy-relieve',
  '@berth/strategy-scale-in',
  '@berth/strategy-priority-flavor-pool',
];

export const BUILT_IN_PLUGINS: readonly string[] = [
  ...BUILT_IN_STRATEGIES,
  '@berth/connector-inventory',
  '@berth/connector-proxmox',
  '@berth/connector-nomad',
  '@berth/connector-cce',
  '@berth/connector-cluster-api',
];

/** By the section of the policy that may name another. */
export const DEFAULT_STRATEGIES = {
  place: 'weighted-score',
  rebalance: 'relieve',
  scaleIn: 'least_busy',
  scaleOut: 'priority-flavor-pool',
} as const;

/** The connector of a cluster that `putInventory` creates. */
export const PUSH_CONNECTOR = 'inventory';
