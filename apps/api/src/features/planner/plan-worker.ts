// The entry point of a planning thread.
import { gunzipSync, gzipSync } from 'node:zlib';
import {
  ClusterState,
  decide,
  QUESTIONS,
  requireNode,
  smooth,
  SnapshotIndex,
  stepsOf,
  whyNot as verdictsOn,
  type Averages,
  type InputOf,
  type PlanKind,
} from '@berth/engine';
import { loadStrategies } from '@berth/host';
import { parseInput } from '@berth/sdk';
import { LRUCache } from 'lru-cache';
import { workerData } from 'piscina';
import { acrossThreads } from '../../platform/threads.js';
import type { WorkerSettings } from '../../platform/worker-pool.js';
import type { Plan } from '../../store/decision-record.js';
import { openPool, sqlOn } from '../../store/postgres/sql.js';
import { encodeSnapshot } from '../../store/snapshot-codec.js';
import { catchUp, type LoadedState } from '../../store/writer/catch-up.js';
import type { Planned, PlanTask, WhyNotTask } from './plan-task.js';

const MAX_CACHED_CLUSTERS = 4;

const settings = workerData as WorkerSettings;
const registry = await loadStrategies(settings.plugins);
const pool = openPool(settings.databaseUrl, 1);
const states = new LRUCache<string, LoadedState>({ max: MAX_CACHED_CLUSTERS });

async function stateFor(task: PlanTask): Promise<ClusterState> {
  const { clusterId, head, snapshotHash, observedAt } = task;
  const known = states.get(clusterId);
  states.delete(clusterId);
  const row = { head, snapshotHash, observedAt };
  const state = await catchUp(sqlOn(pool), clusterId, row, known);
  states.set(clusterId, { row, state });
  return state;
}

async function planOn(state: ClusterState, task: PlanTask): Promise<Planned> {
  const { kind, request, policy, now } = task;
  const context = { state, policy, now, tenant: null };
  const { method, schema } = QUESTIONS[kind];
  const input = parseInput<InputOf<PlanKind>>(schema, request);
  const plugins = registry.pluginsFor(method, policy, task.strategy ?? input.strategy);
  const fallback = task.strategy ? undefined : plugins.fallback;
  const decided = await decide(kind, context, { ...plugins, fallback }, input);
  const {
    result,
    failedStrategy,
    plugins: { strategy, filters },
  } = decided;
  // The options go through JSON, as when they are stored, because a plugin's may hold values that cannot cross threads.
  return {
    ...({ kind, ...result } as Plan),
    ...(JSON.parse(JSON.stringify({ strategy, filters, failedStrategy })) as Pick<
      Planned,
      'strategy' | 'filters'
    >),
  };
}

async function plan(task: PlanTask): Promise<Planned> {
  const state = await stateFor(task);
  if (!task.smoothing) return planOn(state, task);

  const { rounds, averages: packed } = task.smoothing;
  const previous = packed ? (JSON.parse(gunzipSync(packed).toString()) as Averages) : undefined;
  const { snapshot, averages } = smooth(state.snapshot, previous, rounds);
  // An average stays high after the load has passed, so the present use has to trigger the round as well.
  const request = { ...(task.request as object), maxMigrations: 0 };
  const atPresent = await planOn(state, { ...task, request });
  const planned = atPresent.triggered
    ? await planOn(
        new ClusterState(new SnapshotIndex(snapshot), state.observedAt, state.ledger),
        task,
      )
    : atPresent;
  return {
    ...planned,
    averages: gzipSync(JSON.stringify(averages)),
    snapshot: stepsOf(planned.answer).length > 0 ? encodeSnapshot(snapshot) : undefined,
  };
}

export default acrossThreads(plan);

export const whyNot = acrossThreads(async (task: WhyNotTask) => {
  const { kind, policy, now, strategy, request, nodeId, workload } = task;
  const context = { state: await stateFor(task), policy, now, tenant: null };
  const plugins = registry.pluginsFor(QUESTIONS[kind].method, policy, strategy);
  return verdictsOn(
    context,
    plugins,
    { ...task.plan, request },
    { node: requireNode(context, nodeId), workload },
  );
});
