import { ClusterState, policySchema, SnapshotIndex, type Plugins } from '@berth/engine';
import {
  messageOf,
  parseInventory,
  workloadSpecSchema,
  type Filter,
  type Question,
  type Snapshot,
  type Strategy,
} from '@berth/sdk';
import { variedCluster } from './clusters.js';
import { copyOf } from './difference.js';
import { EXERCISES, type Outcome } from './exercises.js';
import { parseOptions } from './options.js';
import { Recorder } from './recorder.js';

const NOW = Date.UTC(2026, 0, 1);

/** Stands in while a filter is tested. */
const INDIFFERENT: Strategy = {
  name: 'indifferent',
  place: (_, { candidates }) => ({ scores: new Float64Array(candidates.length) }),
};

export type Subject =
  | { readonly role: Question; readonly extension: Strategy }
  | { readonly role: 'filter'; readonly extension: Filter };

export function prepareCluster(seed: number) {
  const { inventory, policy, workloads } = variedCluster(seed);
  return {
    seed,
    snapshot: parseInventory(inventory),
    policy: policySchema.parse(policy),
    workloads: workloads.map((workload) => workloadSpecSchema.parse(workload)),
  };
}

export type Cluster = ReturnType<typeof prepareCluster>;

function pluginsOf(subject: Subject, written: unknown): Plugins & { runner: Recorder } {
  const { name } = subject.extension;
  const choice = { name, version: 'under test', options: parseOptions(subject.extension, written) };
  const isFilter = subject.role === 'filter';
  const strategy = isFilter ? INDIFFERENT : subject.extension;
  const runner = new Recorder({
    strategies: new Map([[strategy.name, strategy]]),
    filters: new Map(isFilter ? [[name, subject.extension]] : []),
  });
  if (!isFilter) return { runner, strategy: choice, filters: [] };
  return { runner, strategy: { name: strategy.name, version: '', options: {} }, filters: [choice] };
}

/** One run through the pipeline, on copies, so that what one run spoils cannot fail another check. */
export async function runTrial(
  subject: Subject,
  options: unknown,
  cluster: Cluster,
  arrange = (snapshot: Snapshot) => snapshot,
) {
  const state = new ClusterState(new SnapshotIndex(arrange(copyOf(cluster.snapshot))), NOW);
  const context = { state, policy: cluster.policy, now: NOW, tenant: null };
  const plugins = pluginsOf(subject, options);
  const { runner } = plugins;
  const { answers } = runner;
  const { decisions, ...outcome } = await EXERCISES[subject.role]
    .run({ context, plugins, answers, workloads: copyOf(cluster.workloads) })
    .catch((error: unknown): Outcome => {
      // A plugin that writes to the engine's own data can make the engine throw.
      if (runner.mutation === undefined) throw error;
      return { decisions: [], essence: messageOf(error) };
    });
  const failure = decisions.find(({ outcome }) => outcome === 'STRATEGY_FAILED')?.summary;
  return { ...outcome, answers, failure, impurity: runner.impurity, mutation: runner.mutation };
}

export type Trial = Awaited<ReturnType<typeof runTrial>>;
