// A JSON file may list further instances, each { name, capacity, items, optimum } in three resources.
import { readFileSync } from 'node:fs';
import type { Inventory } from '@berth/sdk';
import { scaleOutWith } from '@berth/testkit';
import { priorityFlavorPool } from '@berth/strategy-priority-flavor-pool';
import {
  classInstances,
  firstFitDecreasing,
  plantedInstances,
  type Instance,
  type Size,
} from './packing-instances.js';
import { PENDING_PODS } from './pending-pods.js';
import { cpuTime, medianBy, repeat, verdict } from './timing.js';

const TARGETS = { overOptimum: 1.01, packingMs: 1000, growth: 15, largeMs: 5000 };
const SEED = 1;

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

async function decide(inventory: Inventory, options?: object) {
  const { result: answer, ms } = await cpuTime(() =>
    scaleOutWith(priorityFlavorPool, { inventory, options }),
  );
  if (answer.orders.length === 0) throw new Error(answer.summary);
  const nodes = sum(answer.orders.map(({ count }) => count));
  return { nodes, unhoused: answer.unhoused.length, ms };
}

async function pack(instance: Instance) {
  const sized = ([cpuCores, memoryMiB, third]: Size) => ({ cpuCores, memoryMiB, extra: { third } });
  const result = await decide({
    pools: [{ id: 'pool', flavors: [{ id: 'flavor', ...sized(instance.capacity) }] }],
    pending: instance.items.map((item, n) => ({ name: `pod-${n}`, ...sized(item) })),
  });
  if (result.unhoused > 0) throw new Error(`${instance.name}: ${result.unhoused} were left out`);
  const [byTwo, byAll] = [firstFitDecreasing(instance, 2), firstFitDecreasing(instance, 3)];
  return { ...result, byTwo, byAll, optimum: instance.optimum };
}

async function packingRow(instances: readonly Instance[]) {
  const results: Awaited<ReturnType<typeof pack>>[] = [];
  type Count = 'nodes' | 'optimum' | 'byTwo' | 'byAll';
  for (const instance of instances) results.push(await pack(instance));
  const total = (field: Count) => sum(results.map((result) => result[field]!));
  const ratio = (field: Count) => Number((total('nodes') / total(field)).toFixed(4));
  const known = results.every(({ optimum }) => optimum !== undefined);
  const worse = results.filter(({ nodes, byTwo, byAll }) => nodes > Math.min(byTwo, byAll)).length;
  const slowest = Math.round(Math.max(...results.map(({ ms }) => ms)));
  const tight = !known || ratio('optimum') <= TARGETS.overOptimum;
  return {
    instances: results.length,
    nodes: total('nodes'),
    '/ optimum': known ? ratio('optimum') : null,
    '/ FFD by 2': ratio('byTwo'),
    '/ FFD by 3': ratio('byAll'),
    'worse than FFD': worse,
    'slowest ms': slowest,
    target: verdict(tight && worse === 0 && slowest <= TARGETS.packingMs),
  };
}

async function medianMs(inventory: Inventory, options?: object) {
  return medianBy(await repeat(() => decide(inventory, options), 3), ({ ms }) => ms);
}

/** The search costs the same at both sizes, so the growth is also shown without it. */
async function growthRow(inventoryOf: (pods: number) => Inventory) {
  const [few, many] = [inventoryOf(1000), inventoryOf(10_000)];
  const [small, large] = [await medianMs(few), await medianMs(many)];
  const greedy = { searchSteps: 0 };
  const greedyGrowth = (await medianMs(many, greedy)) / (await medianMs(few, greedy));
  const growth = large / small;
  return {
    '1,000 ms': Math.round(small),
    '10,000 ms': Math.round(large),
    growth: Number(growth.toFixed(1)),
    'without search': Number(greedyGrowth.toFixed(1)),
    target: verdict(growth <= TARGETS.growth && large <= TARGETS.largeMs),
  };
}

async function table<Case>(
  title: string,
  cases: Record<string, Case>,
  rowOf: (given: Case) => Promise<object>,
) {
  const rows: Record<string, object> = {};
  for (const [name, given] of Object.entries(cases)) rows[name] = await rowOf(given);
  console.log(title);
  console.table(rows);
}

export async function benchScaleOut(instancesPath?: string) {
  const sets: Record<string, Instance[]> = {
    'classes 1 to 8': classInstances(SEED),
    'known optimum': plantedInstances(SEED),
    ...(instancesPath && { 'from the file': JSON.parse(readFileSync(instancesPath, 'utf8')) }),
  };
  await table('Nodes bought, against first-fit decreasing (FFD)', sets, packingRow);
  await table('CPU time for pending pods on 50 flavors', PENDING_PODS, growthRow);
}
