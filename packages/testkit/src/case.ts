import {
  ClusterState,
  withDeclaredSettings,
  InlineRunner,
  policySchema,
  SnapshotIndex,
  type Plugins,
  type Context,
} from '@berth/engine';
import { parseInput, parseInventory, type Inventory, type Strategy } from '@berth/sdk';
import { parseOptions } from './conformance/options.js';

export interface Case {
  readonly inventory: Inventory;
  /** The strategy's options, as a user would write them. */
  readonly options?: unknown;
  /** The cluster's policy, as in the configuration file. */
  readonly policy?: unknown;
}

export function contextFor({ inventory, policy }: Case): Context {
  return withDeclaredSettings({
    state: new ClusterState(new SnapshotIndex(parseInventory(inventory)), 0),
    policy: parseInput(policySchema, policy, 'policy'),
    now: 0,
    tenant: null,
  });
}

export function pluginsFor(strategy: Strategy, written: unknown): Plugins {
  const options = parseOptions(strategy, written);
  return {
    runner: new InlineRunner({
      strategies: new Map([[strategy.name, strategy]]),
      filters: new Map(),
    }),
    strategy: { name: strategy.name, version: 'under test', options },
    filters: [],
  };
}
