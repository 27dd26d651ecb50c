// What a consolidation saves beside an exact solver, and how its time grows with the cluster.
import { readFile } from 'node:fs/promises';
import * as engine from '@berth/engine';
import { costOf, type Flavor, type Inventory, type NodeInput } from '@berth/sdk';
import { leastBusy } from '@berth/strategy-scale-in';
import { contextFor, pluginsFor, resultOf } from '../../../packages/testkit/dist/case.js';
import { seededRandom } from './cluster.js';
import { apart, ZONES } from './pending-pods.js';
import { runSolver } from './solver.js';
import { cpuTime, inTurns, judge, medianBy } from './timing.js';

const TARGETS = { share: 0.97, growth: 15 };
const SOLVER_SECONDS = 8;
const GENERATED = [6, 8, 10, 12, 14, 16, 18, 20];

interface Case {
  readonly name: string;
  readonly inventory: Inventory;
  /** What the solver saves by removals alone. */
  readonly byPrice: { readonly yardstick: number; readonly provenOptimal: boolean };
}

const plugins = pluginsFor(leastBusy);
const flavorIdOf = ({ cpuCores, memoryMiB }: NodeInput) => `${cpuCores}x${memoryMiB}`;
const priceOf = (node: NodeInput) => costOf({ ...node, extra: {} } as unknown as Flavor);

/** Each size of node becomes a flavor, priced by its size. */
function withFlavors(
  inventory: Inventory,
  markUp: (node: NodeInput) => number = () => 1,
): Inventory {
  const nodes = inventory.nodes!.map((node) => ({
    ...node,
    poolId: 'p',
    flavorId: flavorIdOf(node),
  }));
  const flavors = new Map(
    nodes.map((node) => {
      const [id, zone] = [node.flavorId, node.zone];
      const sizes = { cpuCores: node.cpuCores!, memoryMiB: node.memoryMiB! };
      return [`${id} ${zone}`, { id, zone, ...sizes, price: priceOf(node) * markUp(node) }];
    }),
  );
  return { ...inventory, nodes, pools: [{ id: 'p', flavors: [...flavors.values()] }] };
}

async function consolidate(context: engine.Context, request: Partial<engine.ConsolidateInput>) {
  return (await resultOf('CONSOLIDATE', context, plugins, request)).answer;
}

/** A plan counts only if the verifier accepts every step. */
async function savingOf(inventory: Inventory, replace: boolean) {
  const context = contextFor({ inventory: withFlavors(inventory) });
  const { result: answer, ms } = await cpuTime(() => consolidate(context, { replace }));
  const plan = { kind: 'CONSOLIDATE', request: { clusterId: 'c', replace }, answer } as const;
  if (!(await engine.stillHolds(context, plugins, plan))) throw new Error('A plan does not hold.');
  return { saving: answer.saving, ms };
}

async function scaleInSaving(inventory: Inventory): Promise<number> {
  const count = inventory.nodes!.length;
  const { answer } = await resultOf('SCALE_IN', contextFor({ inventory }), plugins, { count });
  const gone = new Set(answer.removals.map(({ nodeId }) => nodeId));
  return inventory.nodes!.reduce((sum, node) => sum + (gone.has(node.id) ? priceOf(node) : 0), 0);
}

async function compare(cases: readonly Case[]) {
  const rows: Record<string, object> = {};
  const sums = { solver: 0, scaleIn: 0, removals: 0, replacements: 0 };
  for (const { name, inventory, byPrice } of cases) {
    const [removals, replacements] = [
      await savingOf(inventory, false),
      await savingOf(inventory, true),
    ];
    const row = {
      solver: byPrice.yardstick,
      scaleIn: await scaleInSaving(inventory),
      removals: removals.saving,
      replacements: replacements.saving,
    };
    for (const key of Object.keys(sums) as (keyof typeof sums)[]) sums[key] += row[key];
    rows[name] = {
      ...Object.fromEntries(Object.entries(row).map(([key, saving]) => [key, Math.round(saving)])),
      proven: byPrice.provenOptimal,
      ms: Math.round(replacements.ms),
    };
  }
  console.table(rows);
  console.log(`Scale-in, over the solver: ${(sums.scaleIn / sums.solver).toFixed(3)}`);
  judge(
    'Removals alone, in percent of the solver',
    (100 * sums.removals) / sums.solver,
    'at least',
    100 * TARGETS.share,
  );
  judge(
    'With replacements',
    (100 * sums.replacements) / sums.solver,
    'at least',
    100 * TARGETS.share,
  );
}

/** Unequal nodes, each with `perNode` unequal pods that fill 30% to 95% of it. */
function generateCluster(nodeCount: number, perNode: number, seed: number) {
  const random = seededRandom(seed);
  const pick = <Item>(choices: readonly Item[]) => choices[Math.floor(random() * choices.length)]!;
  const nodes = Array.from({ length: nodeCount }, (_, at) => {
    const cpuCores = pick([8, 16, 32, 64]);
    return {
      id: `node${String(at).padStart(5, '0')}`,
      cpuCores,
      memoryMiB: cpuCores * pick([2048, 4096, 8192]),
    };
  });
  const workloads = nodes.flatMap((node) => {
    const weights = Array.from({ length: perNode }, () => 0.1 + random() ** 2);
    const scale = (0.3 + 0.65 * random()) / weights.reduce((a, b) => a + b);
    return weights.map((weight, slot) => ({
      id: `${node.id}-${slot}`,
      nodeId: node.id,
      cpuCores: Math.floor(weight * scale * node.cpuCores * 1000) / 1000,
      memoryMiB: Math.floor(weight * scale * node.memoryMiB * (0.5 + 0.5 * random())),
    }));
  });
  return { nodes, workloads };
}

/** A pod moves only if its node goes, and a node that goes takes none. */
async function solveRemovals({ nodes, workloads }: ReturnType<typeof generateCluster>) {
  const rows = [
    ...workloads.map(({ nodeId }, pod) => {
      const homes = nodes.flatMap(({ id }, at) => (id === nodeId ? [] : `x${pod}_${at}`));
      return `${homes.join(' + ')} - r${nodes.findIndex(({ id }) => id === nodeId)} = 0`;
    }),
    ...nodes.flatMap((node, at) =>
      (['cpuCores', 'memoryMiB'] as const).map((size) => {
        const own = workloads.filter(({ nodeId }) => nodeId === node.id);
        const free = own.reduce((left, pod) => left - pod[size], node[size]).toFixed(3);
        const arriving = workloads.flatMap((pod, nth) =>
          own.includes(pod) ? [] : `${pod[size]} x${nth}_${at}`,
        );
        return `${arriving.join(' + ')} + ${free} r${at} <= ${free}`;
      }),
    ),
  ];
  const model = [
    'Maximize',
    nodes.map((node, at) => `${priceOf(node)} r${at}`).join(' + '),
    'Subject To',
    ...rows.map((row, at) => `c${at}: ${row}`),
    'Binary',
    ...new Set(rows.join(' ').match(/\b(x\d+_\d+|r\d+)\b/g)),
    'End',
  ];
  const text = await runSolver(model.join('\n'), SOLVER_SECONDS);
  return {
    yardstick: Number(/^Objective (\S+)/m.exec(text)![1]),
    provenOptimal: /^Optimal$/m.test(text),
  };
}

/** With no file, it generates clusters and solves them itself. */
export async function benchConsolidation(file?: string) {
  if (file !== undefined) {
    const cases = JSON.parse(await readFile(file, 'utf8')) as Partial<Case>[];
    return compare(cases.filter(({ byPrice }) => byPrice) as Case[]);
  }
  const cases: Case[] = [];
  for (const nodeCount of GENERATED) {
    const inventory = generateCluster(nodeCount, 5, nodeCount);
    cases.push({ name: `${nodeCount} nodes`, inventory, byPrice: await solveRemovals(inventory) });
  }
  return compare(cases);
}

/** Three zones, a tenth of the pods in groups that are kept apart, and the largest nodes dearer for their size. */
function largeCluster(nodeCount: number): engine.Context {
  const { nodes, workloads } = generateCluster(nodeCount, 30, 1);
  const inventory = {
    nodes: nodes.map((node, at) => ({ ...node, zone: ZONES[at % ZONES.length] })),
    workloads: workloads.map((pod, at) =>
      at % 30 < 3
        ? { ...pod, ...apart(`service-${at % 30}-${Math.floor(at / 300)}`, 'node') }
        : pod,
    ),
  };
  return contextFor({
    inventory: withFlavors(inventory, ({ cpuCores }) => (cpuCores === 64 ? 1.3 : 1)),
  });
}

export async function benchConsolidationGrowth() {
  const contexts = [largeCluster(100), largeCluster(1000)];
  for (const [name, request] of Object.entries({
    'A request': {},
    "A schedule's survey": { survey: [] },
  })) {
    const runs = await inTurns(
      contexts.map((context) => () => cpuTime(() => consolidate(context, request))),
      3,
    );
    const [small, large] = runs.map((timed) => medianBy(timed, ({ ms }) => ms)) as [number, number];
    for (const [at, ms] of [small, large].entries()) {
      const { removals, orders, saving, costBefore } = runs[at]![0]!.result;
      const bought = orders.reduce((sum, { count }) => sum + count, 0);
      console.log(
        `${name}, ${contexts[at]!.state.index.nodeCount} nodes: ${Math.round(ms)} ms, ${removals.length} go, ${bought} come, ${((100 * saving) / costBefore).toFixed(1)}% saved`,
      );
    }
    judge('Growth', large / small, 'at most', TARGETS.growth);
  }
}
