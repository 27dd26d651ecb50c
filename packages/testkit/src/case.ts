import {
  ClusterState,
  decide,
  InlineRunner,
  policySchema,
  SnapshotIndex,
  withDeclaredSettings,
  type Context,
  type InputOf,
  type Kind,
  type Plugins,
  type ResultOf,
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

export function pluginsFor(strategy: Strategy, written?: unknown): Plugins {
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

/** One run through the pipeline. */
export async function resultOf<Asked extends Kind>(
  kind: Asked,
  context: Context,
  plugins: Plugins,
  input: Partial<InputOf<Asked>>,
): Promise<ResultOf<Asked>> {
  const whole = { clusterId: 'under test', ...input } as InputOf<Asked>;
  return (await decide(kind, context, plugins, whole)).result;
}
