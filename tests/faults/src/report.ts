import type { Verdict } from './checks.js';
import type { FaultTally } from './record.js';

const PROBLEMS_SHOWN = 5;

export function formatReport(faults: readonly FaultTally[], verdicts: readonly Verdict[]): string {
  const width = Math.max(...faults.map(({ name }) => name.length));
  const struck = faults.map(
    ({ name, strikes, hits, unit }) =>
      `  ${name.padEnd(width)}  ${String(strikes).padStart(3)} times, hit ${hits} ${unit}`,
  );
  const judged = verdicts.flatMap(({ claim, counts, problems }) => [
    `  ${problems.length === 0 ? 'ok    ' : 'FAILED'} ${claim}: ${counts}`,
    ...problems.slice(0, PROBLEMS_SHOWN).map((problem) => `           ${problem}`),
    ...(problems.length > PROBLEMS_SHOWN
      ? [`           and ${problems.length - PROBLEMS_SHOWN} more`]
      : []),
  ]);
  return ['Faults', ...struck, 'Checks', ...judged].join('\n');
}
