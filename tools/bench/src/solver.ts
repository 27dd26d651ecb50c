// The best rebalance of a small cluster, by the exact solver HiGHS. Only the benchmark uses it.
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** One workload, or partners that move as one. */
export interface Item {
  readonly node: number;
  /** Of CPU, memory and local disk. */
  readonly sizes: readonly [number, number, number];
  readonly migrations: number;
  /** The nodes that it may move to. */
  readonly targets: readonly number[];
  /** No two items of a group share a node. */
  readonly apart?: number;
}

/** In the LP format. The first two of a node's totals make its load, and the third is a hard limit. */
function modelOf(
  totals: readonly Item['sizes'][],
  items: readonly Item[],
  maxMigrations: number,
): string {
  const moves = items.flatMap((item, at) =>
    item.targets.map((to) => ({ item, to, name: `x${at}_${to}` })),
  );
  const terms = (weightOf: (move: (typeof moves)[number]) => number) =>
    moves
      .flatMap((move) =>
        weightOf(move) === 0
          ? []
          : [`${weightOf(move) > 0 ? '+' : ''}${weightOf(move).toFixed(9)} ${move.name}`],
      )
      .join(' ');
  const onNode = (node: number, amountOf: (item: Item) => number, slack: string, limit: number) => {
    const present = items.reduce((sum, item) => sum + (item.node === node ? amountOf(item) : 0), 0);
    return `${terms(({ item, to }) => amountOf(item) * (Number(to === node) - Number(item.node === node)))} ${slack} <= ${(limit - present).toFixed(9)}`;
  };
  const groups = [...new Set(items.flatMap(({ apart }) => apart ?? []))];
  const rows = [
    `${terms(({ item }) => item.migrations)} <= ${maxMigrations}`,
    ...items
      .filter(({ targets }) => targets.length > 0)
      .map((one) => `${terms(({ item }) => Number(item === one))} <= 1`),
    ...totals.flatMap((total, node) => [
      ...[0, 1].map((at) => onNode(node, ({ sizes }) => sizes[at]! / total[at]!, '- peak', 0)),
      onNode(node, ({ sizes }) => sizes[2] / total[2], '+ 0 peak', 1),
      ...groups.map((group) => onNode(node, ({ apart }) => Number(apart === group), '+ 0 peak', 1)),
    ]),
  ];
  return [
    'Minimize',
    'peak',
    'Subject To',
    ...rows.map((row, at) => `r${at}: ${row}`),
    'Binary',
    ...moves.map(({ name }) => name),
    'End',
  ].join('\n');
}

/** The text of the solution to a model in the LP format. */
export async function runSolver(lp: string, seconds: number): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'berth-solver-'));
  const [model, solution] = [join(folder, 'model.lp'), join(folder, 'solution.txt')];
  try {
    await writeFile(model, lp);
    // It exits with 1 when it runs out of time, and has written its best plan all the same.
    await promisify(execFile)(
      'highs',
      ['--time_limit', String(seconds), '--solution_file', solution, model],
      { cwd: folder },
    ).catch((error: { code?: unknown }) => {
      if (error.code === 'ENOENT')
        throw new Error('This part needs the program highs on the PATH. conda-forge has it.');
    });
    return await readFile(solution, 'utf8');
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** The lowest peak that it finds in the time, the items that move for it, and whether that is proven the best. */
export async function solve(
  totals: readonly Item['sizes'][],
  items: readonly Item[],
  maxMigrations: number,
  seconds: number,
) {
  const text = await runSolver(modelOf(totals, items, maxMigrations), seconds);
  const moved = [...text.matchAll(/^x(\d+)_\d+ (\S+)$/gm)]
    .filter(([, , value]) => Number(value) > 0.5)
    .map(([, at]) => items[Number(at)]!);
  return {
    peak: Number(/^Objective (\S+)/m.exec(text)![1]),
    moved,
    isProven: /^Optimal$/m.test(text),
  };
}
