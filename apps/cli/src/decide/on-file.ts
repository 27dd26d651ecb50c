// What stands in for a server when a command decides on a file.
import {
  ClusterState,
  decide,
  QUESTIONS,
  SnapshotIndex,
  withDeclaredSettings,
  type Context,
  type Kind,
  type Policy,
  type ResultOf,
  type Selection,
} from '@berth/engine';
import {
  loadSetup,
  readInventoryFile,
  readPriceList,
  type Registry,
  type Setup,
} from '@berth/host';
import { parseInput, type Snapshot } from '@berth/sdk';
import type { ConfigFlags } from '../flags/shared.js';
import { printNote } from '../output.js';
import { inputOf, type DecisionFlags } from './flags.js';
import type { Origin } from './origin.js';
import { unusedPrices, withPriceList } from './prices.js';

export function loadOfflineSetup({ config }: ConfigFlags): Promise<Setup> {
  return loadSetup({ configPath: config, withoutClusters: true });
}

/** A file from a backend's own tools also says what makes its nodes full, unless the policy does. */
export async function readCluster(
  path: string,
  registry: Registry,
  policy: Policy,
  pricesPath?: string,
): Promise<{ snapshot: Snapshot; policy: Policy; caveat?: string }> {
  const prices = pricesPath === undefined ? [] : await readPriceList(pricesPath);
  const { snapshot, warnings, fitBy, caveat } = await readInventoryFile(path, registry, prices);
  for (const warning of [...warnings, ...unusedPrices(prices, snapshot)])
    printNote(`warning: ${warning}`);
  const fit = { by: policy.fit.by ?? fitBy };
  return { snapshot, policy: { ...withPriceList(policy, prices), fit }, caveat };
}

function contextOf({ snapshot, policy }: { snapshot: Snapshot; policy: Policy }): Context {
  const now = Date.now();
  const state = new ClusterState(new SnapshotIndex(snapshot), now);
  return withDeclaredSettings({ state, policy, now, tenant: null });
}

/** The cluster in a file, under the configuration's default policy. */
export async function openFile(path: string, flags: ConfigFlags) {
  const { registry, defaultPolicy } = await loadOfflineSetup(flags);
  const context = contextOf(await readCluster(path, registry, defaultPolicy));
  return { context, filtering: registry.filteringFor(context.policy) };
}

function withAllowances(policy: Policy, flags: DecisionFlags): Policy {
  const migration = {
    ...policy.migration,
    localDisks: flags.allowLocalDisks ?? policy.migration.localDisks,
    restartContainers: flags.allowContainerRestarts ?? policy.migration.restartContainers,
  };
  return { ...policy, migration };
}

/** Decides as a server would on a cluster with no reservations, cooldowns or actions in flight. */
export async function decideOnFile<Asked extends Kind>(
  path: string,
  kind: Asked,
  fields: object,
  flags: DecisionFlags,
): Promise<{ result: ResultOf<Asked>; origin: Origin; snapshot: Snapshot; caveat?: string }> {
  const { registry, defaultPolicy } = await loadOfflineSetup(flags);
  const usual = withAllowances(defaultPolicy, flags);
  const { method, schema } = QUESTIONS[kind];
  const pluginsFor = (selection?: Selection) => registry.pluginsFor(method, usual, selection);
  // The input comes first, so that a bad flag is told before a large file is read.
  const written = await inputOf(flags, 'file', fields, () => pluginsFor().strategy.name);
  const input = parseInput(schema, written);
  const { strategy: selection, tenant = null } = input as { strategy?: Selection; tenant?: string };
  const plugins = pluginsFor(selection);

  const cluster = await readCluster(path, registry, usual, flags.prices);
  const context = { ...contextOf(cluster), tenant };
  const { result, plugins: used } = await decide(kind, context, plugins, input);
  const { name: strategy, version: strategyVersion, options } = used.strategy;
  const origin = { id: null, clusterId: null, strategy, strategyVersion, options };
  return { result, origin, snapshot: context.state.snapshot, caveat: cluster.caveat };
}
