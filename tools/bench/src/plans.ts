// The default planner against the best plans that an exact solver found, on the cases of a file.
import { readFile } from 'node:fs/promises';
import type { MigrationAnswer } from '@berth/engine';
import type { Inventory } from '@berth/sdk';
import { bruteforce } from '@berth/strategy-bruteforce';
import { relieve } from '@berth/strategy-relieve';
import { evacuateWith, rebalanceWith } from '@berth/testkit';
import { verdict } from './timing.js';

/** In points of peak load above the yardstick, and as a multiple of the GiB that the solver's plans copy. */
const TARGETS = { mean: 1, worst: 3, copied: 1.1, meanAtAnyCost: 0.25 };

export interface RebalanceCase {
  readonly name: string;
  readonly inventory: Inventory;
  readonly policy?: unknown;
  readonly request: { readonly maxMigrations: number };
  readonly yardstick: number;
  readonly witnessGiB: number;
}

interface EvacuationCase {
  readonly name: string;
  readonly inventory: Inventory;
  readonly request: { readonly nodeIds: string[] };
  /** The fewest moves between other nodes that empty it, or null if the solver found no way. */
  readonly yardstick: number | null;
}

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

export function peakOf({ nodes }: MigrationAnswer, when: 'Before' | 'After'): number {
  return Math.max(...nodes.flatMap((node) => [node[`cpu${when}`], node[`memory${when}`]]));
}

async function score(
  cases: readonly RebalanceCase[],
  strategy: typeof relieve | typeof bruteforce,
  options: object,
) {
  const plans: MigrationAnswer[] = [];
  for (const one of cases) plans.push(await rebalanceWith(strategy, { ...one, options }));
  const failed = plans.find(({ outcome }) => outcome === 'STRATEGY_FAILED');
  if (failed) throw new Error(failed.summary);
  const wrongBound = cases.find(
    ({ yardstick }, at) => (plans[at]!.peak?.lowerBound ?? 0) > yardstick + 1e-4,
  );
  if (wrongBound)
    throw new Error(`The lower bound for ${wrongBound.name} is above a plan that is known.`);

  const gaps = plans.map((plan, at) => 100 * (peakOf(plan, 'After') - cases[at]!.yardstick));
  const moves = plans.flatMap(({ migrations }) => migrations);
  return {
    mean: sum(gaps) / gaps.length,
    worst: Math.max(...gaps),
    raised: plans.filter((plan) => peakOf(plan, 'After') > peakOf(plan, 'Before') + 1e-9).length,
    moves: moves.length,
    copied:
      sum(moves.map(({ memoryMiB, diskGiB }) => memoryMiB / 1024 + diskGiB)) /
      sum(cases.map(({ witnessGiB }) => witnessGiB)),
  };
}

export async function scoreRebalances(cases: readonly RebalanceCase[]): Promise<void> {
  const rows = {
    relieve: await score(cases, relieve, {}),
    'relieve, minGain 0': await score(cases, relieve, { minGain: 0 }),
    bruteforce: await score(cases, bruteforce, {}),
  };
  console.log(`${cases.length} rebalances, in points of peak load above the solver's plan`);
  console.table(
    Object.fromEntries(
      Object.entries(rows).map(([name, row]) => [
        name,
        Object.fromEntries(
          Object.entries(row).map(([key, value]) => [key, Number(value.toFixed(2))]),
        ),
      ]),
    ),
  );
  const { mean, worst, raised, copied } = rows.relieve;
  const met =
    mean <= TARGETS.mean &&
    worst <= TARGETS.worst &&
    raised === 0 &&
    copied <= TARGETS.copied &&
    rows['relieve, minGain 0'].mean <= TARGETS.meanAtAnyCost;
  console.log(
    `Mean ${TARGETS.mean}, worst ${TARGETS.worst}, none raised, ${TARGETS.copied} times the GiB, and ${TARGETS.meanAtAnyCost} with minGain 0: ${verdict(met)}`,
  );
}

async function scoreEvacuations(cases: readonly EvacuationCase[]): Promise<void> {
  const possible = cases.filter(({ yardstick }) => yardstick !== null);
  const missed: string[] = [];
  let aside = 0;
  for (const { name, inventory, request } of possible) {
    const { outcome, migrations } = await evacuateWith(relieve, { inventory, ...request });
    if (outcome !== 'DECIDED') missed.push(name);
    aside += migrations.filter(({ fromNodeId }) => !request.nodeIds.includes(fromNodeId)).length;
  }
  console.log(
    `${possible.length - missed.length} of ${possible.length} possible evacuations are emptied, with ${aside} moves between other nodes against the solver's ${sum(possible.map(({ yardstick }) => yardstick!))}: ${verdict(missed.length === 0)} ${missed.join(' ')}`,
  );
}

export async function benchPlans(file: string | undefined): Promise<void> {
  if (file === undefined) return console.log('It needs a file of cases, as in plans=FILE.');
  const cases = JSON.parse(await readFile(file, 'utf8')) as ({ question: string } & RebalanceCase &
    EvacuationCase)[];
  const of = (question: string) => cases.filter((one) => one.question === question);
  await scoreRebalances(of('rebalance'));
  await scoreEvacuations(of('evacuate'));
}
