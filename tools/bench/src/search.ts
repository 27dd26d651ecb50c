import { isDeepStrictEqual } from 'node:util';
import type { Strategy } from '@berth/sdk';
import { prepareCase } from '@berth/testkit';
import { bruteforce } from '@berth/strategy-bruteforce';
import { topsis } from '@berth/strategy-topsis';
import { generateInventory } from './cluster.js';
import { countCandidates, plainBruteforce, plainTopsis } from './plain-search.js';
import { medianRun, timed, verdict } from './timing.js';

export const CLUSTER = { nodes: 200, workloads: 6000, seed: 1 };
const TARGETS = { bruteforce: 150, topsis: 50 };

function printRow(...cells: string[]) {
  const padded = cells.map((cell) => cell.padEnd(13));
  console.log(padded.join('').trimEnd());
}

/**
 * Times each strategy's best move through the engine against the plain search, and prints a table.
 * Gives the plain search for `bruteforce`. Throws when the two searches disagree.
 */
export async function benchSearch() {
  const inventory = generateInventory(CLUSTER);
  const count = (value: number) => value.toLocaleString('en-US');
  console.log(
    `The best of ${count(countCandidates(inventory))} moves, on ${CLUSTER.nodes} nodes and ${count(CLUSTER.workloads)} guests`,
  );
  const prepared = prepareCase({ inventory });

  async function contest(strategy: Strategy, plainSearch: typeof plainTopsis, target: number) {
    const engine = await medianRun(() => prepared.rebalance(strategy, {}, { maxMigrations: 1 }));
    // One run: it takes seconds, so it spends nearly all of them warm.
    const plain = await timed(() => plainSearch(inventory));

    const [move] = plain.result;
    const found = engine.result.migrations.map(({ workloadId, fromNodeId, toNodeId }) => ({
      workloadId,
      fromNodeId,
      toNodeId,
    }));
    if (!move || !isDeepStrictEqual(found, [move])) {
      throw new Error(
        `${strategy.name} planned ${JSON.stringify(found)}, the plain search ${JSON.stringify(plain.result)}`,
      );
    }
    const speedup = plain.ms / engine.ms;
    printRow(
      strategy.name,
      `${plain.ms.toFixed(0)} ms`,
      `${engine.ms.toFixed(1)} ms`,
      `${Math.floor(speedup)}x`,
      `${target}x ${verdict(speedup >= target)}`,
      `${move.workloadId}: ${move.fromNodeId} to ${move.toNodeId}`,
    );
    return plain;
  }

  printRow('strategy', 'plain', 'engine', 'faster', 'target', 'best move');
  const plain = await contest(bruteforce, plainBruteforce, TARGETS.bruteforce);
  await contest(topsis, plainTopsis, TARGETS.topsis);
  return { inventory, plain };
}
