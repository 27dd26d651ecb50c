// What scale-outs cost, against the best mix known. A JSON file may list further cases, each
// { name, question: "scale-out", inventory, request, yardstick }; those of other questions are skipped.
import { readFileSync } from 'node:fs';
import type { FlavorInput, Inventory } from '@berth/sdk';
import { priorityFlavorPool } from '@berth/strategy-priority-flavor-pool';
import { scaleOutWith } from '@berth/testkit';
import { seededIntegers, type Draw } from './packing-instances.js';
import { cpuTime, verdict } from './timing.js';

const TARGETS = { meanPercent: 2, worstPercent: 5 };

interface Case {
  readonly name: string;
  readonly question: string;
  readonly inventory: Inventory;
  readonly request?: object;
  readonly yardstick: number;
}

/** Written out here, so that the measure does not depend on the code that it measures. */
const priceOf = ({ price, cpuCores, memoryMiB }: FlavorInput) =>
  price ?? cpuCores + (0.134 * memoryMiB) / 1024;

const FLAVORS = [2, 4, 8].flatMap((ratio) =>
  [4, 8, 16, 32, 64].map((cpuCores) => ({
    id: `c${cpuCores}-m${cpuCores * ratio}`,
    cpuCores,
    memoryMiB: cpuCores * ratio * 1024,
  })),
);

/** Replicas of a few kinds of node, each cut into pods with nothing left over. So no mix costs less. */
function planted(pods: number, draw: Draw): Case {
  const cut = (total: number, weights: readonly number[]) => {
    const sum = weights.reduce((a, b) => a + b);
    return weights.map((weight) => Math.floor((weight * total) / sum));
  };
  const kinds = Array.from({ length: 6 }, () => {
    const flavor = FLAVORS[draw(0, FLAVORS.length - 1)]!;
    const weights = Array.from({ length: draw(2, 6) }, () => draw(100, 400));
    const skewed = weights.map((weight) => weight * draw(50, 150));
    const memory = cut(flavor.memoryMiB, skewed);
    const sizes = cut(1000 * flavor.cpuCores, weights).map((millicores, n) => ({
      cpuCores: millicores / 1000,
      memoryMiB: memory[n]!,
    }));
    return { flavor, sizes };
  });
  const sizes = [];
  let yardstick = 0;
  while (sizes.length < pods) {
    const kind = kinds[draw(0, kinds.length - 1)]!;
    sizes.push(...kind.sizes);
    yardstick += priceOf(kind.flavor);
  }
  const pending = sizes.map((size, n) => ({ name: `pod-${n}`, ...size }));
  const inventory = { pools: [{ id: 'pool', flavors: FLAVORS }], pending };
  return { name: `${pending.length} pods`, question: 'scale-out', inventory, yardstick };
}

async function rowOf({ name, inventory, request, yardstick }: Case) {
  const { result, ms } = await cpuTime(() =>
    scaleOutWith(priorityFlavorPool, { inventory, request }),
  );
  if (result.outcome !== 'DECIDED') throw new Error(`${name}: ${result.summary}`);
  let cost = 0;
  for (const { poolId, flavorId, zone, count } of result.orders) {
    const { flavors } = inventory.pools!.find(({ id }) => id === poolId)!;
    cost +=
      count * priceOf(flavors!.find((one) => one.id === flavorId && (one.zone ?? null) === zone)!);
  }
  return {
    name,
    flavors: new Set(result.orders.map(({ flavorId }) => flavorId)).size,
    cost: Number(cost.toFixed(2)),
    '% above': Number((100 * (cost / yardstick - 1)).toFixed(2)),
    ms: Math.round(ms),
  };
}

async function table(title: string, cases: readonly Case[]): Promise<boolean> {
  const rows = [];
  for (const given of cases) rows.push(await rowOf(given));
  const above = rows.map((row) => row['% above']);
  const mean = above.reduce((sum, each) => sum + each, 0) / above.length;
  const worst = Math.max(...above);
  const met = mean <= TARGETS.meanPercent && worst <= TARGETS.worstPercent;
  console.log(title);
  console.table(rows);
  console.log(`Mean ${mean.toFixed(2)}%, worst ${worst.toFixed(2)}%: ${verdict(met)}`);
  return met;
}

/** Prints a table for each set of cases, and returns whether every target is met. */
export async function benchScaleOutCost(casesPath?: string) {
  const draw = seededIntegers(1);
  const generated = [30, 60, 150, 400, 2000].flatMap((pods) =>
    [1, 2, 3].map(() => planted(pods, draw)),
  );
  const met = await table('Cost above the optimum, on pods cut from full nodes', generated);
  if (!casesPath) return met;
  const cases: Case[] = JSON.parse(readFileSync(casesPath, 'utf8'));
  const scaleOuts = cases.filter(({ question }) => question === 'scale-out');
  return (await table("Cost above the file's yardsticks", scaleOuts)) && met;
}
