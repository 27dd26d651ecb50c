import { badInput, fields, TIE_TOLERANCE, z } from '@berth/sdk';
import { fullnessOf } from '../../constraints/safe-limits.js';
import type { Plugins } from '../../plugins/runner.js';
import {
  fractionSchema,
  maxMigrationsSchema,
  planFields,
  usageSchema,
  type OwnFields,
} from '../../policy/policy.js';
import type { Context } from '../../state/context.js';
import { spreadOf } from '../../state/imbalance.js';
import { plural } from '../../text/format.js';
import { Aim } from '../moves/aim.js';
import type { MigrationAnswer } from '../moves/answer.js';
import { improve } from '../moves/ask.js';
import { MovePlan } from '../moves/move-plan.js';
import { whyNotMove } from '../moves/why-not.js';
import type { PlanQuestion } from '../question.js';
import { mend } from './mend.js';
import { survey } from './survey.js';

const { optional, size } = fields;

export const rebalanceInputSchema = z.strictObject({
  ...planFields,
  maxMigrations: optional(maxMigrationsSchema),
  threshold: optional(size),
  spread: optional(fractionSchema),
  margin: optional(fractionSchema),
  usage: optional(usageSchema),
});

export type RebalanceInput = z.output<typeof rebalanceInputSchema>;
export type RebalanceRequest = OwnFields<RebalanceInput>;

export interface RebalanceResult {
  readonly answer: MigrationAnswer;
  /** The threshold or the spread was passed, or a strict rule is broken. */
  readonly triggered: boolean;
}

const percent = (fraction: number) => `${(fraction * 100).toPrecision(3)}%`;
const usageOf = ({ policy }: Context, { usage }: RebalanceRequest) =>
  usage ?? policy.rebalance.usage;
const withStart = (context: Context): Context => ({
  ...context,
  fullnessAtStart: fullnessOf(context),
});

/** Mends broken strict rules, then lets the strategy lower what it is after. */
async function answer(
  context: Context,
  plugins: Plugins,
  request: RebalanceRequest,
): Promise<RebalanceResult> {
  const { state, policy } = context;
  const { name: strategy } = plugins.strategy;
  const {
    maxMigrations = policy.rebalance.maxMigrations,
    threshold = policy.rebalance.threshold,
    margin = policy.rebalance.margin,
  } = request;
  const aim = await Aim.of(context, plugins, usageOf(context, request));
  if (threshold > 1 && !aim.own)
    throw badInput(
      'threshold',
      `must be at most 1, since ${strategy} goes by the imbalance, which runs from 0 to 1`,
    );

  const plan = await MovePlan.open(withStart(context), aim);
  const { movable, broken } = survey(plan);
  await mend(plan, plugins, broken, maxMigrations);
  const mends = plan.migrations.length;

  const start = { value: plan.value, spread: spreadOf(state, aim.usage), mark: state.mark };
  const figure = `${aim.name} of ${aim.format(start.value)}`;
  const bySpread = start.spread > (request.spread ?? Infinity) + TIE_TOLERANCE;
  // An even cluster leaves nothing to do only for a strategy whose aim is an even load.
  const isDue =
    start.value > threshold + TIE_TOLERANCE || bySpread || (threshold === 0 && !aim.isBalance);

  let whyNoMore = `The ${figure} is not above the threshold of ${threshold}.`;
  if (isDue) {
    await improve(plan, plugins, movable, maxMigrations - mends);
    const gain = Math.max(
      (start.value - plan.value) / Math.abs(start.value) || 0,
      bySpread ? 1 - spreadOf(state, aim.usage) / start.spread : -Infinity,
    );
    if (plan.migrations.length === mends) {
      whyNoMore = aim.isBalance
        ? `No allowed move lowers the ${figure}.`
        : `${strategy} proposes no move.`;
    } else if (aim.isKnown && (gain <= TIE_TOLERANCE || gain < margin - TIE_TOLERANCE)) {
      whyNoMore =
        gain <= TIE_TOLERANCE
          ? `The plan of ${strategy} would take the ${figure} to ${aim.format(plan.value)}, which is no gain.`
          : `The best plan gains ${percent(gain)}, which is below the margin of ${percent(margin)}.`;
      state.undoTo(start.mark);
    }
  }
  return { answer: conclude(plan, mends, whyNoMore), triggered: isDue || broken.length > 0 };
}

function conclude(plan: MovePlan, mends: number, whyNoMore: string): MigrationAnswer {
  const { migrations, stranded, aim } = plan;
  const unmended =
    stranded.length > 0
      ? ` Left in breach of a strict rule: ${plural(stranded.length, 'workload')}.`
      : '';
  if (migrations.length === 0)
    return plan.answer(unmended ? 'NO_FIT' : 'NOTHING_TO_DO', whyNoMore + unmended);
  const mending = mends > 0 ? `, ${mends} of them to mend strict rules` : '';
  const summary = `${plural(migrations.length, 'migration')}${mending}: the ${aim.name} goes from ${aim.format(plan.initialValue)} to ${aim.format(plan.value)}.`;
  return plan.answer(unmended ? 'PARTIAL' : 'DECIDED', summary + unmended);
}

export const rebalance: PlanQuestion<RebalanceInput, RebalanceResult> = {
  schema: rebalanceInputSchema,
  method: 'migrate',
  answer,
  failure: (context, input, summary) => ({
    answer: MovePlan.failed(context, usageOf(context, input), summary),
    triggered: true,
  }),
  // A rebalance that 0.1.0 stored names no purpose, and is held to the limits all the same.
  terms: () => ({ purpose: 'balance' }),
  whyNot: (context, plugins, input, stored, about) =>
    whyNotMove(
      withStart(context),
      plugins,
      { answer: stored, usage: usageOf(context, input), purpose: 'balance' },
      about,
    ),
};
