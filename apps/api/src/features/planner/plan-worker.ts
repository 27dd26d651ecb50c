// The entry point of a planning thread.
import {
  capacityFigures,
  decide,
  findingsOf,
  forecast,
  HISTORY_MS,
  playRound,
  QUESTIONS,
  requireNode,
  runningOut,
  scenario as suppose,
  stepsOf,
  whyNot as verdictsOn,
  type ClusterState,
  type InputOf,
  type PlanKind,
  type RebalanceResult,
} from '@berth/engine';
import { loadStrategies } from '@berth/host';
import { parseInput, type HistoryRequest } from '@berth/sdk';
import { LRUCache } from 'lru-cache';
import { workerData } from 'piscina';
import { acrossThreads } from '../../platform/threads.js';
import type { WorkerSettings } from '../../platform/worker-pool.js';
import type { Plan } from '../../store/decision-record.js';
import { openPool, sqlOn } from '../../store/postgres/sql.js';
import { encodeSnapshot } from '../../store/snapshot-codec.js';
import { catchUp, type LoadedState, type StatePointer } from '../../store/writer/catch-up.js';
import { decodeHistory, encodeHistory } from './history-codec.js';
import type {
  AssessResult,
  AssessTask,
  Planned,
  PlanTask,
  Played,
  RoundTask,
  ScenarioTask,
  SeedTask,
  StateTask,
  WhyNotTask,
} from './plan-task.js';

const MAX_CACHED_CLUSTERS = 4;

const settings = workerData as WorkerSettings;
const registry = await loadStrategies(settings.plugins);
const pool = openPool(settings.databaseUrl, 1);
const states = new LRUCache<string, LoadedState<StatePointer & Pick<StateTask, 'ledgerMark'>>>({
  max: MAX_CACHED_CLUSTERS,
});

async function stateFor(task: StateTask): Promise<ClusterState> {
  const { clusterId, head, snapshotHash, observedAt, ledgerMark } = task;
  let known = states.get(clusterId);
  states.delete(clusterId);
  if (ledgerMark !== undefined && known?.row.ledgerMark === ledgerMark)
    known = { ...known, row: { ...known.row, head } };
  const row = { head, snapshotHash, observedAt, ledgerMark };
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

export default acrossThreads(async (task: PlanTask) => planOn(await stateFor(task), task));

export const round = acrossThreads(async (task: RoundTask): Promise<Played> => {
  const { clusterId, policy, now, seeds } = task;
  const state = await stateFor(task);
  const history = decodeHistory(task.memory);
  history.add(state.snapshot, now, policy.rebalance.schedule);
  for (const seed of seeds ?? []) history.seed(seed);
  const isSeeding = seeds !== undefined && history.isSeeding(state.snapshot);

  const { result, request, snapshot, ...outcome } = await playRound(
    { state, policy, now, tenant: null },
    { ...task, history, isSeeding },
    (judged, asked) =>
      planOn(judged, { ...task, request: { clusterId, ...asked } }) as Promise<
        Planned & RebalanceResult
      >,
  );
  const hasSteps = stepsOf(result.answer).length > 0;
  return {
    ...outcome,
    planned: { ...result, snapshot: hasSteps ? await encodeSnapshot(snapshot) : undefined },
    request: { clusterId, ...request },
    memory: encodeHistory(history),
  };
});

export const unseeded = acrossThreads(async (task: SeedTask): Promise<HistoryRequest[]> => {
  const { policy, now, memory, limit } = task;
  const { snapshot } = await stateFor(task);
  const history = decodeHistory(memory);
  history.add(snapshot, now, policy.rebalance.schedule);
  return history
    .unseeded(snapshot)
    .slice(0, limit)
    .map(({ id, uid, nodeId, kind, cpuCores, memoryMiB }) => ({
      id,
      uid,
      nodeId,
      kind,
      cpuCores,
      memoryMiB,
      since: now - HISTORY_MS,
    }));
});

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

export const assess = acrossThreads(async (task: AssessTask): Promise<AssessResult> => {
  const { policy, now, open, days } = task;
  const began = performance.now();
  const context = { state: await stateFor(task), policy, now, tenant: null };
  const figures = capacityFigures(context);
  const forecasts = forecast(figures, days, now);
  const findings = await findingsOf(context, registry.filteringFor(policy), open);
  return {
    findings: [...findings, ...runningOut(forecasts, open, now)],
    forecasts,
    peaks: Object.fromEntries(figures.map(({ key, taken }) => [key, taken])),
    tookMs: performance.now() - began,
  };
});

export const scenario = acrossThreads(async (task: ScenarioTask) => {
  const { policy, now, input } = task;
  const context = { state: await stateFor(task), policy, now, tenant: null };
  return suppose(context, registry.filteringFor(policy), input);
});
