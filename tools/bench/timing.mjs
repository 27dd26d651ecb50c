const WARM_UPS = 10;
const RUNS = 21;

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { result, ms: performance.now() - start };
}

export async function medianRun(work) {
  for (let run = 0; run < WARM_UPS; run++) await work();
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await timed(work));
  return runs.toSorted((a, b) => a.ms - b.ms)[Math.floor(RUNS / 2)];
}

export function percentile(values, percent) {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length * percent) / 100)];
}

export const verdict = (met) => (met ? 'met' : 'MISSED');
