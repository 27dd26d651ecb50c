import { isDeepStrictEqual } from 'node:util';
import { prepareCase } from '@berth/testkit';
import { bruteforce } from '@berth/strategy-bruteforce';
import { topsis } from '@berth/strategy-topsis';
import { generateInventory, type GeneratedInventory } from './cluster.js';
import { countCandidates, plainBruteforce, plainTopsis } from './plain-search.js';
import { medianRun, timed } from './timing.js';

const CLUSTER = { nodes: 200, workloads: 6000, seed: 1 };

const CONTESTS = [
  { strategy: bruteforce, plainSearch: plainBruteforce, target: 150 },
  { strategy: topsis, plainSearch: plainTopsis, target: 50 },
];

type Contest = Awaited<ReturnType<typeof contest>>;
export type SearchResults = Awaited<ReturnType<typeof benchSearch>>;

async function contest(
  inventory: GeneratedInventory,
  prepared: ReturnType<typeof prepareCase>,
  { strategy, plainSearch, target }: (typeof CONTESTS)[number],
) {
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
  return { name: strategy.name, move, plainMs: plain.ms, engineMs: engine.ms, speedup, target };
}

function printTable(results: readonly Contest[]) {
  const rows = results.map(({ name, move, plainMs, engineMs, speedup, target }) => [
    name,
    `${plainMs.toFixed(0)} ms`,
    `${engineMs.toFixed(1)} ms`,
    `${Math.floor(speedup)}x`,
    `${target}x ${speedup >= target ? 'met' : 'MISSED'}`,
    `${move.workloadId}: ${move.fromNodeId} to ${move.toNodeId}`,
  ]);
  for (const row of [['strategy', 'plain', 'engine', 'faster', 'target', 'best move'], ...rows]) {
    console.log(
      row
        .map((cell) => cell.padEnd(13))
        .join('')
        .trimEnd(),
    );
  }
}

/**
 * Times each strategy's best move through the engine against the plain search, and prints a table.
 * `plainMs` and `moves` are by strategy name. Throws when the two searches disagree.
 */
export async function benchSearch() {
  const inventory = generateInventory(CLUSTER);
  const count = (value: number) => value.toLocaleString('en-US');
  console.log(
    `The best of ${count(countCandidates(inventory))} moves, on ${CLUSTER.nodes} nodes and ${count(CLUSTER.workloads)} guests`,
  );
  const prepared = prepareCase({ inventory });
  const results: Contest[] = [];
  for (const entry of CONTESTS) results.push(await contest(inventory, prepared, entry));
  printTable(results);

  const byName = <Field extends keyof Contest>(field: Field) =>
    Object.fromEntries(results.map((each) => [each.name, each[field]]));
  return {
    inventory,
    plainMs: byName('plainMs'),
    moves: byName('move'),
    met: results.every(({ speedup, target }) => speedup >= target),
  };
}
