// Berth's schedules for scale-out and consolidation on the simulated cluster, with the engine called as the server calls it.
import * as engine from '@berth/engine';
import { parseInput, parseInventory, type Snapshot } from '@berth/sdk';
import { priorityFlavorPool } from '@berth/strategy-priority-flavor-pool';
import { pluginsFor, resultOf } from '../../../packages/testkit/dist/case.js';
import type { Cloud } from './autoscaling-cloud.js';

const EXECUTORS = {
  MIGRATION: 'client',
  DISK_MOVE: 'client',
  NODE_REMOVAL: 'client',
  NODE_ORDER: 'client',
} as const;

/** Checking every minute's inventory would take longer than all the rest, so one of each thing is checked and copied. */
function reader(cloud: Cloud): () => Snapshot {
  const size = { cpuCores: 1, memoryMiB: 1 };
  const usual = parseInventory({
    nodes: [{ id: 'n', poolId: 'p', ...size }],
    workloads: [{ id: 'w', nodeId: 'n', ...size }],
    pending: [{ name: 'x', ...size }],
    pools: [{ id: 'p', flavors: cloud.flavors }],
  });
  return () => ({
    ...usual,
    nodes: cloud.ready.map(
      ({ id, flavor: { id: flavorId, cpuCores, memoryMiB, maxWorkloads }, free }) => ({
        ...usual.nodes[0]!,
        id,
        flavorId,
        cpuCores,
        memoryMiB,
        maxWorkloads,
        usedCpuCores: cpuCores - free.cpuCores,
        usedMemoryMiB: memoryMiB - free.memoryMiB,
      }),
    ),
    workloads: [...cloud.pods].flatMap(([{ id, cpuCores, memoryMiB }, machine]) =>
      machine
        ? {
            ...usual.workloads[0]!,
            id,
            name: id,
            nodeId: machine.id,
            cpuCores,
            memoryMiB,
            usedCpuCores: cpuCores,
            usedMemoryMiB: memoryMiB,
          }
        : [],
    ),
    pending: cloud.pending.map(({ id, ...sized }) => ({
      ...usual.pending[0]!,
      name: id,
      ...sized,
    })),
  });
}

export function berthAutoscaler(cloud: Cloud, consolidate: object = {}): () => Promise<void> {
  const policy = parseInput(engine.policySchema, { fit: { by: 'requests' }, consolidate });
  const [ledger, read, plugins] = [
    new engine.Ledger(),
    reader(cloud),
    pluginsFor(priorityFlavorPool),
  ];
  const takenUp = new Set<string>();
  let memory: engine.ConsolidateMemory = {};
  let plans = 0;

  return async () => {
    const now = (cloud.minute + 1) * 60_000;
    const isRound = now % (policy.consolidate.schedule.intervalSeconds * 1000) === 0;
    const { length: pending } = cloud.pending;
    if (!isRound && pending + ledger.orders.size + ledger.removals.size === 0) return;
    const state = new engine.ClusterState(new engine.SnapshotIndex(read()), now, ledger);
    const context = { state, policy, now, tenant: null };
    const record = (events: readonly engine.LedgerEvent[]) =>
      events.forEach((event) => state.record(event));
    const ask = async <Asked extends 'SCALE_OUT' | 'CONSOLIDATE'>(kind: Asked, request: object) =>
      (await resultOf(kind, context, plugins, request)).answer as engine.AnswerOf<Asked>;
    const execute = async (kind: engine.PlanKind, answer: engine.AnswerOf<engine.PlanKind>) => {
      const decisionId = `plan${plans++}`;
      const actionIds = engine.stepsOf(answer).map((_, at) => `${decisionId}-${at}`);
      const execution = {
        decisionId,
        actionIds,
        automatic: true,
        executors: EXECUTORS,
        strategy: plugins.strategy,
      };
      record(
        await engine.execute(
          context,
          plugins,
          { kind, request: { clusterId: 'c' }, answer },
          execution,
        ),
      );
    };

    record(engine.observeSnapshot(context));
    if (engine.hasReadyStep(context, EXECUTORS))
      record(await engine.dispatch(context, plugins, EXECUTORS));
    if (pending > 0) {
      const answer = await ask('SCALE_OUT', {});
      if (answer.orders.length > 0) await execute('SCALE_OUT', answer);
    }
    const begun = isRound ? engine.beginConsolidating(context, memory) : undefined;
    memory = begun?.memory ?? memory;
    if (begun?.request) {
      const next = engine.concludeSurvey(
        context,
        begun.memory,
        await ask('CONSOLIDATE', begun.request),
      );
      const answer = next.request && (await ask('CONSOLIDATE', next.request));
      memory = next.memory;
      if (answer?.removals.length) {
        memory = { ...memory, growth: engine.withShrinking(context, next.memory.growth, answer) };
        await execute('CONSOLIDATE', answer);
      }
    }

    for (const action of [...ledger.orders.values(), ...ledger.removals.values()]) {
      if (action.status !== 'AWAITING_CLIENT' || takenUp.has(action.id)) continue;
      takenUp.add(action.id);
      if ('nodeId' in action) cloud.drain(cloud.machines.find(({ id }) => id === action.nodeId)!);
      else
        for (const _ of action.packing)
          cloud.order(cloud.flavors.find(({ id }) => id === action.flavorId)!);
    }
  };
}
