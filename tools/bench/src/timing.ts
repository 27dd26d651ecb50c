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

export async function medianRun<Result>(work: () => Promise<Result>): Promise<Timed<Result>> {
  for (let run = 0; run < WARM_UPS; run++) await work();
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await timed(work));
  return runs.toSorted((a, b) => a.ms - b.ms)[Math.floor(RUNS / 2)]!;
}

export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length * percent) / 100)]!;
}

export const verdict = (met: boolean) => (met ? 'met' : 'MISSED');
