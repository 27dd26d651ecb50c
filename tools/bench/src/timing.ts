import { setTimeout as sleep } from 'node:timers/promises';

const WARM_UPS = 10;
const RUNS = 21;

export interface Timed<Result> {
  readonly result: Result;
  readonly ms: number;
}

export async function timed<Result>(work: () => Result | Promise<Result>): Promise<Timed<Result>> {
  const start = performance.now();
  const result = await work();
  return { result, ms: performance.now() - start };
}

/** CPU time, which other work on the machine disturbs less than it does the clock. */
export async function cpuTime<Result>(work: () => Promise<Result>): Promise<Timed<Result>> {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  return { result, ms: (user + system) / 1000 };
}

/** Times `work`, and meanwhile one `request` after another, whose times are the `waits`. */
export async function timedWhileAsking<Result>(
  work: () => Promise<Result>,
  request: () => Promise<unknown>,
  pauseMs: number,
) {
  let working = true;
  const done = timed(work).finally(() => (working = false));
  const waits = [];
  while (working) {
    waits.push((await timed(request)).ms);
    await Promise.race([done, sleep(pauseMs)]);
  }
  return { ...(await done), waits };
}

/** The results of each work. They take turns, so that a slow spell of the machine hits them all. */
export async function inTurns<Result>(
  works: readonly (() => Promise<Result>)[],
  rounds: number,
  warmUps = 0,
): Promise<Result[][]> {
  const results = works.map((): Result[] => []);
  for (let round = -warmUps; round < rounds; round++) {
    for (const [at, work] of works.entries()) {
      const result = await work();
      if (round >= 0) results[at]!.push(result);
    }
  }
  return results;
}

export const repeat = async <Result>(work: () => Promise<Result>, times: number, warmUps = 0) =>
  (await inTurns([work], times, warmUps))[0]!;

export async function medianRun<Result>(work: () => Promise<Result>): Promise<Timed<Result>> {
  const runs = await repeat(() => timed(work), RUNS, WARM_UPS);
  return runs.toSorted((a, b) => a.ms - b.ms)[Math.floor(RUNS / 2)]!;
}

export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length * percent) / 100)]!;
}

export const medianBy = <Item>(items: readonly Item[], figureOf: (item: Item) => number) =>
  percentile(items.map(figureOf), 50);

/** The word to print for a target. A miss also makes the run exit with 1. */
export function verdict(met: boolean): string {
  if (!met) process.exitCode = 1;
  return met ? 'met' : 'MISSED';
}

export function judge(name: string, ratio: number, bound: 'at least' | 'at most', target: number) {
  const met = bound === 'at least' ? ratio >= target : ratio <= target;
  console.log(
    `${name}: ${ratio.toFixed(2)}, ${bound} ${Number(target.toFixed(2))} ${verdict(met)}`,
  );
}
