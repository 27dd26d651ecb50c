import { peakOf } from '../../state/peak.js';
import { plural, sentences } from '../../text/format.js';
import type { MigrationAnswer } from '../moves/answer.js';
import type { MovePlan } from '../moves/move-plan.js';
import { describeLoad, describeRelief } from '../moves/peak-text.js';

export function outcomeOf({ migrations, stranded }: MovePlan): MigrationAnswer['outcome'] {
  if (migrations.length === 0) return stranded.length > 0 ? 'NO_FIT' : 'NOTHING_TO_DO';
  return stranded.length > 0 ? 'PARTIAL' : 'DECIDED';
}

/** `whyNone` is for a plan with no moves, and `mends` counts the first moves, which mend strict rules. */
export function summarise(plan: MovePlan, mends: number, whyNone: string): string {
  const {
    context: { state },
    migrations,
    stranded,
    aim,
    sharesBefore,
  } = plan;
  const unmended =
    stranded.length > 0 &&
    `Left in breach of a strict rule: ${plural(stranded.length, 'workload')}.`;
  if (migrations.length === 0) {
    const peak = sharesBefore && peakOf(state, sharesBefore);
    return sentences(peak && `The highest load is ${describeLoad(peak)}.`, whyNone, unmended);
  }
  if (sharesBefore)
    return sentences(
      describeRelief(state, sharesBefore, aim.shares(), migrations),
      mends > 0 &&
        `${plural(mends, 'move')} of these ${mends === 1 ? 'mends' : 'mend'} a strict rule.`,
      unmended,
    );
  const mending = mends > 0 ? `, ${mends} of them to mend strict rules` : '';
  return sentences(
    `${plural(migrations.length, 'migration')}${mending}: the ${aim.name} goes from ${aim.format(plan.initialValue)} to ${aim.format(plan.value)}.`,
    unmended,
  );
}

/** It rounds down, so that the claim stays true. */
export function describeBound(
  { migrations }: MovePlan,
  lowerBound: number | undefined,
  maxMigrations: number,
): string | false {
  return (
    lowerBound !== undefined &&
    migrations.length > 0 &&
    `No plan of up to ${plural(maxMigrations, 'move')} gets the highest load below ${Math.floor(lowerBound * 100 + 1e-3)}%.`
  );
}
