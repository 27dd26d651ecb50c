import { decodeSnapshot, encodeSnapshot } from '../../../apps/api/dist/store/snapshot-codec.js';
import * as engine from '@berth/engine';
import type { Amounts, Inventory, Labels, WorkloadInput } from '@berth/sdk';
import { pluginsFor, contextFor, resultOf } from '../../../packages/testkit/dist/case.js';
import { priorityFlavorPool } from '@berth/strategy-priority-flavor-pool';
import { leastBusy } from '@berth/strategy-scale-in';
import { seededRandom } from './cluster.js';
import { apart, PENDING_PODS, ZONES } from './pending-pods.js';
import { cpuTime, verdict, type Timed } from './timing.js';

const TARGETS = { growth: 15, lockedMs: 2000 };
/** Quick cases vary most, and get the most runs. */
const RUNS = { least: 2, most: 15, withinMs: 5000 };
const PER_NODE = 10;
const FULLNESS = { loose: [0.2, 0.6], tight: [0.85, 1] } as const;
const COUNTS = {
  one: () => 1,
  'a tenth': (nodes: number) => nodes / 10,
  all: (nodes: number) => nodes,
};
const STRATEGIES = { SCALE_IN: leastBusy, SCALE_OUT: priorityFlavorPool };

/** Selectors, GPUs, and groups of 30, of a quarter of the nodes and of one per zone. All rules hold. */
function constraintsOf(
  slot: number,
  at: number,
  { labels, extra }: { labels: Labels; extra: Amounts },
): Partial<WorkloadInput> {
  if (slot === 0) return { nodeSelector: { disk: labels.disk! } };
  if (slot === 1 && at % 2 === 0) return { nodeSelector: { team: labels.team! } };
  if (slot === 2) return apart(`service-${Math.floor(at / 30)}`, 'node');
  if (slot === 3 && at % 4 === 0) return apart('ingress', 'node');
  if (slot === 4 && at % 15 < 3) return apart(`quorum-${Math.floor(at / 15)}`, 'zone');
  return slot === 5 && extra.gpu ? { extra: { gpu: 1 } } : {};
}

/** Unequal nodes, each with ten workloads of unequal size that fill `low` to `high` of it. */
function generateCluster(nodeCount: number, [low, high]: readonly [number, number]) {
  const random = seededRandom(1);
  const pick = <Item>(choices: readonly Item[]) => choices[Math.floor(random() * choices.length)]!;
  const shares = () => {
    const weights = Array.from({ length: PER_NODE }, () => 0.1 + random() ** 2);
    const scale = (low + (high - low) * random()) / weights.reduce((a, b) => a + b);
    return weights.map((weight) => weight * scale);
  };
  const nodes = Array.from({ length: nodeCount }, (_, at) => {
    const cpuCores = pick([8, 16, 32, 64]);
    const extra: Amounts = at % 20 === 0 ? { gpu: 2 } : {};
    return {
      id: `node${String(at).padStart(5, '0')}`,
      cpuCores,
      memoryMiB: cpuCores * pick([2048, 4096, 8192]),
      extra,
      zone: ZONES[at % ZONES.length],
      poolId: `pool${at % 4}`,
      labels: { disk: pick(['ssd', 'hdd', 'hdd']), team: `t${Math.floor(random() * 10)}` },
    };
  });
  const workloads = nodes.flatMap((node, at) => {
    const [cpu, memory] = [shares(), shares()];
    return cpu.map((share, slot) => ({
      id: `${node.id}-${slot}`,
      nodeId: node.id,
      cpuCores: Math.floor(share * node.cpuCores * 1000) / 1000,
      memoryMiB: Math.floor(memory[slot]! * node.memoryMiB),
      ...constraintsOf(slot, at, node),
    }));
  });
  return { nodes, workloads };
}

/** The snapshot is stored and read back, as a server's is. */
async function contextOf(inventory: Inventory): Promise<engine.Context> {
  const context = contextFor({ inventory });
  const stored = await encodeSnapshot(context.state.snapshot);
  const index = new engine.SnapshotIndex(await decodeSnapshot(stored));
  return { ...context, state: new engine.ClusterState(index, 0) };
}

const select = async (context: engine.Context, count: number) =>
  (await resultOf('SCALE_IN', context, pluginsFor(leastBusy), { clusterId: 'c', count })).answer;

type Selection = Timed<engine.ScaleInAnswer>;

const quicker = (best: Selection | undefined, run: Selection) =>
  best && best.ms <= run.ms ? best : run;

/** The sizes take turns. Ten small selections are timed as one, so that both collect their garbage. */
async function growthRow(
  small: engine.Context,
  large: engine.Context,
  countFor: (nodes: number) => number,
) {
  let few: Selection | undefined;
  let many: Selection | undefined;
  let [runs, spentMs] = [0, 0];
  do {
    const one = await cpuTime(() => select(large, countFor(10_000)));
    const ten = await cpuTime(async () => {
      for (let nth = 1; nth < 10; nth++) await select(small, countFor(1000));
      return select(small, countFor(1000));
    });
    [few, many] = [quicker(few, ten), quicker(many, one)];
    spentMs += one.ms + ten.ms;
  } while (++runs < RUNS.least || (runs < RUNS.most && spentMs < RUNS.withinMs));
  const growth = many.ms / (few.ms / 10);
  return {
    '1,000 ms': Number((few.ms / 10).toFixed(1)),
    '10,000 ms': Math.round(many.ms),
    removed: `${few.result.removals.length} and ${many.result.removals.length}`,
    growth: Number(growth.toFixed(1)),
    target: verdict(growth <= TARGETS.growth && many.result.removals.length > 0),
  };
}

/** The engine's part of `execute`, which runs under the cluster's lock. */
async function lockedRow(
  kind: keyof typeof STRATEGIES,
  plannedOn: engine.Context,
  context = plannedOn,
) {
  const plugins = pluginsFor(STRATEGIES[kind]);
  const request = { clusterId: 'c', ...(kind === 'SCALE_IN' && { count: 1000 }) };
  const { answer } = await resultOf(kind, plannedOn, plugins, request);
  const plan = { kind, request, answer } as engine.StoredPlan;
  const actionIds = engine.stepsOf(plan.answer).map((_, at) => `action-${at}`);
  const { result: started, ms } = await cpuTime(async () => {
    const events = await engine.execute(context, plugins, plan, {
      decisionId: 'plan',
      actionIds,
      automatic: false,
      executors: {
        MIGRATION: 'berth',
        DISK_MOVE: 'berth',
        NODE_REMOVAL: 'berth',
        NODE_ORDER: 'berth',
      },
      strategy: { name: plugins.strategy.name },
    });
    for (const event of events) context.state.record(event);
    return events.filter(({ type }) => type === 'action.started').length;
  });
  const met = ms <= TARGETS.lockedMs && started > 0;
  return { actions: actionIds.length, started, ms: Math.round(ms), target: verdict(met) };
}

/** 5,000 nodes have room, and a member of the group that all the pods avoid. */
function amongTheirOwnKind() {
  const { nodes } = generateCluster(5000, FULLNESS.loose);
  const member = { cpuCores: 1, memoryMiB: 1024, ...apart('all', 'node') };
  const workloads = nodes.map(({ id }) => ({ id, nodeId: id, ...member }));
  return { ...PENDING_PODS['all anti-affine'](10_000), nodes, workloads };
}

export async function benchScaleIn() {
  const growth: Record<string, object> = {};
  const locked: typeof growth = {};
  for (const [name, fullness] of Object.entries(FULLNESS)) {
    const small = await contextOf(generateCluster(1000, fullness));
    const large = await contextOf(generateCluster(10_000, fullness));
    for (const [asked, countFor] of Object.entries(COUNTS))
      growth[`${name}, ${asked}`] = await growthRow(small, large, countFor);
    locked[`scale-in, ${name}`] = await lockedRow('SCALE_IN', large);
  }
  console.log('CPU time to select nodes with requireFit');
  console.table(growth);

  // Every workload has changed its size, so the plan's homes no longer hold.
  locked['scale-in, stale'] = await lockedRow(
    'SCALE_IN',
    await contextOf(generateCluster(10_000, FULLNESS.loose)),
    await contextOf(generateCluster(10_000, [0.95, 1])),
  );
  locked['scale-out, varied'] = await lockedRow(
    'SCALE_OUT',
    await contextOf({ ...generateCluster(5000, FULLNESS.tight), ...PENDING_PODS.varied(10_000) }),
  );
  locked['scale-out, anti-affine'] = await lockedRow(
    'SCALE_OUT',
    await contextOf(amongTheirOwnKind()),
  );
  console.log('CPU time to verify and charge a plan: on 10,000 nodes, or for 10,000 pods');
  console.table(locked);
}
