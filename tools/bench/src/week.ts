// A simulated week of scheduled rebalancing. The rounds, the verifier and the dispatch are the engine's own.
import {
  ClusterState,
  decide,
  dispatch,
  endMoves,
  execute,
  HOUR_MS,
  InlineRunner,
  Ledger,
  observeSnapshot,
  playRound,
  policySchema,
  SnapshotIndex,
  UseHistory,
  type Context,
  type LedgerEvent,
  type Plugins,
} from '@berth/engine';
import { parseInput, type Strategy } from '@berth/sdk';
import { bruteforce } from '@berth/strategy-bruteforce';
import { relieve } from '@berth/strategy-relieve';
import { verdict } from './timing.js';
import { MINUTE_MS, WEEK, WeekCluster } from './week-cluster.js';

const HOT = 0.9;
const NODE_COUNTS = [4, 8, 16];
const EXECUTORS = {
  MIGRATION: 'berth',
  DISK_MOVE: 'berth',
  NODE_REMOVAL: 'client',
  NODE_ORDER: 'client',
} as const;

interface Setting {
  readonly strategy: Strategy;
  /** On top of `mode: auto`. */
  readonly schedule?: object;
  /** The backend has no record of the week before. */
  readonly isUnseeded?: boolean;
}

const OURS = 'relieve, default schedule';
const RIVALS: Record<string, Setting> = {
  'bruteforce, default schedule': { strategy: bruteforce },
  'bruteforce, averages of 0.1.0': {
    strategy: bruteforce,
    schedule: { busyHours: false, holdRounds: 3 },
  },
};
const SETTINGS: Record<string, Setting> = {
  [OURS]: { strategy: relieve },
  'relieve, no record to start from': { strategy: relieve, isUnseeded: true },
  ...RIVALS,
  'no schedule': { strategy: relieve, schedule: { mode: 'off' } },
};

function pluginsOf(strategy: Strategy): Plugins {
  const { name } = strategy;
  return {
    runner: new InlineRunner({ strategies: new Map([[name, strategy]]), filters: new Map() }),
    strategy: { name, version: 'bench', options: strategy.options?.parse({}) },
    filters: [],
  };
}

/** Each move takes a minute. Where a server would store something, this keeps it in memory. */
export async function simulate(cluster: WeekCluster, { strategy, schedule, isUnseeded }: Setting) {
  const policy = parseInput(policySchema, {
    rebalance: { schedule: { mode: 'auto', ...schedule } },
  });
  const [plugins, ledger, history] = [pluginsOf(strategy), new Ledger(), new UseHistory()];
  const homes = [...cluster.homes];
  const queuedAt: number[] = [];
  const totals = { hotMinutes: 0, hotNodeMinutes: 0, moves: 0 };
  let streak = 0;

  const record = ({ state }: Context, events: readonly LedgerEvent[]) =>
    events.forEach((event) => state.record(event));

  async function playOne(context: Context) {
    const { state, now } = context;
    history.add(state.snapshot, now, policy.rebalance.schedule);
    if (!isUnseeded && now === history.since)
      for (const { id } of history.unseeded(state.snapshot))
        history.seed({ workloadId: id, samples: cluster.recordOf(Number(id)) });
    const movesThisHour = queuedAt.filter((at) => at > now - HOUR_MS).length;
    const played = await playRound(
      context,
      { history, isSeeding: false, streak, movesThisHour },
      async (judged, request) =>
        (
          await decide('REBALANCE', { ...context, state: judged }, plugins, {
            clusterId: 'week',
            ...request,
          })
        ).result,
    );
    const { answer } = played.result;
    if (answer.outcome === 'STRATEGY_FAILED') throw new Error(answer.summary);
    streak = answer.migrations.length > 0 ? 0 : played.streak;
    if (answer.migrations.length === 0) return;

    const plan = {
      kind: 'REBALANCE',
      request: { clusterId: 'week', ...played.request },
      answer,
    } as const;
    const events = await execute(context, plugins, plan, {
      decisionId: `${now}`,
      actionIds: answer.migrations.map((_, at) => `${now} ${at}`),
      automatic: true,
      executors: EXECUTORS,
      strategy: { name: strategy.name },
    });
    record(context, events);
    queuedAt.push(...events.filter(({ type }) => type === 'action.queued').map(() => now));
  }

  for (let minute = WEEK; minute < 2 * WEEK; minute++) {
    const [snapshot, now] = [cluster.snapshotAt(minute, homes), minute * MINUTE_MS];
    const hot = snapshot.nodes.filter(
      (node) =>
        node.usedCpuCores! > HOT * node.cpuCores! || node.usedMemoryMiB! > HOT * node.memoryMiB!,
    );
    totals.hotMinutes += Number(hot.length > 0);
    totals.hotNodeMinutes += hot.length;
    const { mode, intervalSeconds } = policy.rebalance.schedule;
    const isDue = mode !== 'off' && now % (intervalSeconds * 1000) === 0;
    if (!isDue && ledger.moves.size === 0) continue;

    const state = new ClusterState(new SnapshotIndex(snapshot), now, ledger);
    const context = { state, policy, now, tenant: null };
    if (ledger.moves.size > 0) record(context, observeSnapshot(context));
    if (isDue && ledger.moves.size === 0) await playOne(context);
    if (ledger.moves.size === 0) continue;

    record(context, await dispatch(context, plugins, EXECUTORS));
    const running = [...ledger.moves.values()].filter(({ status }) => status === 'RUNNING');
    for (const { workloadId, toNodeId } of running)
      homes[Number(workloadId)] = state.index.nodePosition(toNodeId)!;
    totals.moves += running.length;
    record(
      context,
      endMoves(
        context,
        running.map((move) => [move, { status: 'SUCCEEDED', reason: null }]),
      ),
    );
  }
  return totals;
}

export async function benchWeek(seeds: readonly number[] = [1, 2, 3]): Promise<void> {
  const sums = Object.fromEntries(
    Object.keys(SETTINGS).map((name) => [name, { hotMinutes: 0, hotNodeMinutes: 0, moves: 0 }]),
  );
  console.log('For each cluster, the minutes with a node above 90%, and the moves:');
  console.log(Object.keys(SETTINGS).join(' | '));
  for (const seed of seeds) {
    for (const nodeCount of NODE_COUNTS) {
      const cluster = new WeekCluster(nodeCount, 1000 * seed + nodeCount);
      const cells = [];
      for (const [name, setting] of Object.entries(SETTINGS)) {
        const totals = await simulate(cluster, setting);
        for (const key of ['hotMinutes', 'hotNodeMinutes', 'moves'] as const)
          sums[name]![key] += totals[key];
        cells.push(`${totals.hotMinutes}, ${totals.moves}`);
      }
      console.log(`seed ${seed}, ${nodeCount} nodes: ${cells.join(' | ')}`);
    }
  }
  console.table(sums);
  const ours = sums[OURS]!;
  for (const name of Object.keys(RIVALS)) {
    const met = ours.hotMinutes < sums[name]!.hotMinutes && ours.moves <= sums[name]!.moves / 2;
    console.log(`Less time above 90% than ${name}, with at most half the moves: ${verdict(met)}`);
  }
}
