// How long the default planner takes on large clusters, beside `bruteforce`.
import { bruteforce } from '@berth/strategy-bruteforce';
import { relieve } from '@berth/strategy-relieve';
import { prepareCase } from '@berth/testkit';
import { generateInventory } from './cluster.js';
import { cpuTime, percentile, verdict } from './timing.js';

const TARGETS = { ofBruteforce: 10, growth: 7 };
const RUNS = 9;

async function millisecondsOn(nodes: number) {
  const prepared = prepareCase({ inventory: generateInventory({ nodes, workloads: 30 * nodes }) });
  const times = { relieve: [] as number[], bruteforce: [] as number[] };
  for (let run = 0; run < RUNS; run++) {
    for (const [name, strategy] of [
      ['relieve', relieve],
      ['bruteforce', bruteforce],
    ] as const) {
      const { result, ms } = await cpuTime(() =>
        prepared.rebalance(strategy, {}, { maxMigrations: 10 }),
      );
      if (result.migrations.length !== 10) throw new Error(result.summary);
      times[name].push(ms);
    }
  }
  const medians = {
    relieve: percentile(times.relieve, 50),
    bruteforce: percentile(times.bruteforce, 50),
  };
  console.log(
    `10 moves on ${nodes} nodes: relieve ${medians.relieve.toFixed(0)} ms, bruteforce ${medians.bruteforce.toFixed(0)} ms`,
  );
  return medians;
}

export async function benchRelieve(): Promise<void> {
  const [small, large] = [await millisecondsOn(200), await millisecondsOn(1000)];
  const [ofBruteforce, growth] = [large.relieve / large.bruteforce, large.relieve / small.relieve];
  const met = ofBruteforce <= TARGETS.ofBruteforce && growth <= TARGETS.growth;
  console.log(
    `${ofBruteforce.toFixed(1)} times bruteforce's, at most ${TARGETS.ofBruteforce}; growth ${growth.toFixed(1)}, at most ${TARGETS.growth}: ${verdict(met)}`,
  );
}
