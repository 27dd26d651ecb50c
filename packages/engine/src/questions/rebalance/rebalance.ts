import { badInput, fields, TIE_TOLERANCE, z } from '@berth/sdk';
import { fullnessOf } from '../../constraints/safe-limits.js';
import type { Partners } from '../../packing/partners.js';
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
import { formatFigure, formatLoad, sentences } from '../../text/format.js';
import { Aim } from '../moves/aim.js';
import type { MigrationAnswer } from '../moves/answer.js';
import { improve } from '../moves/ask.js';
import { MovePlan } from '../moves/move-plan.js';
import { whyNotMove } from '../moves/why-not.js';
import type { PlanQuestion } from '../question.js';
import { describeCause } from './cause.js';
import { reliefGained } from './gain.js';
import { LEVELLING, levelSchema, restoreLevel } from './level.js';
import { lowerBoundOnPeak } from './lower-bound.js';
import { mend } from './mend.js';
import { describeBound, outcomeOf, summarise } from './summary.js';
import { survey } from './survey.js';
import { tidy } from './tidy.js';

const { optional, size } = fields;

export const rebalanceInputSchema = z.strictObject({
  ...planFields,
  maxMigrations: optional(maxMigrationsSchema),
  threshold: optional(size),
  spread: optional(fractionSchema),
  peak: optional(fractionSchema),
  margin: optional(fractionSchema),
  usage: optional(usageSchema),
  /** Only a maintenance gives this, for its last step. */
  restore: levelSchema.optional(),
});

export type RebalanceInput = z.output<typeof rebalanceInputSchema>;
export type RebalanceRequest = OwnFields<RebalanceInput>;

export interface RebalanceResult {
  readonly answer: MigrationAnswer;
  /** The threshold, the spread or the peak was passed, or a workload is out of place. */
  readonly triggered: boolean;
  /** The load that triggered it, if one did, such as "pve3's memory at 96%". */
  readonly cause?: string;
}

const percent = (fraction: number) => `${(fraction * 100).toPrecision(3)}%`;
const usageOf = ({ policy }: Context, { usage }: RebalanceRequest) =>
  usage ?? policy.rebalance.usage;
const withStart = (context: Context): Context => ({
  ...context,
  fullnessAtStart: fullnessOf(context),
});

/** Whether the loads call for a plan, and if not, why. */
function triggerOf(plan: MovePlan, request: RebalanceRequest) {
  const {
    context: { state, policy },
    aim,
  } = plan;
  const peak = aim.peak && request.peak;
  // A request that gives only a peak means to plan only above that.
  const { threshold = peak === undefined ? policy.rebalance.threshold : Infinity } = request;
  const value = aim.peak ? aim.imbalance().blended : plan.value;
  const bySpread = spreadOf(state, aim.usage) > (request.spread ?? Infinity) + TIE_TOLERANCE;
  const byPeak = plan.value > (peak ?? Infinity) + TIE_TOLERANCE;
  // An even cluster leaves nothing to do only for a strategy whose aim is an even load.
  const isDue =
    value > threshold + TIE_TOLERANCE || bySpread || byPeak || (threshold === 0 && !aim.isBalance);
  const figure = aim.peak
    ? `imbalance of ${formatFigure(value)}`
    : `${aim.name} of ${aim.format(value)}`;
  const whyNot = sentences(
    peak !== undefined && `No load is above ${formatLoad(peak)}.`,
    threshold < Infinity && `The ${figure} is not above the threshold of ${threshold}.`,
  );
  const cause = isDue ? describeCause(state, aim, { byPeak, bySpread, figure }) : undefined;
  return { isDue, bySpread, whyNot, cause };
}

/** Asks the strategy for its moves. If there are none, or they are taken back, it says why. */
async function balance(
  plan: MovePlan,
  plugins: Plugins,
  movable: readonly Partners[],
  { maxMigrations, margin, bySpread }: { maxMigrations: number; margin: number; bySpread: boolean },
) {
  const {
    context: { state },
    aim,
    migrations,
  } = plan;
  if (maxMigrations === 0) return 'No move is allowed, since maxMigrations is 0.';
  const { name: strategy } = plugins.strategy;
  const start = {
    value: plan.value,
    spread: spreadOf(state, aim.usage),
    shares: aim.peak && aim.shares(),
    count: migrations.length,
    mark: state.mark,
  };
  const figure = `${aim.name} of ${aim.format(start.value)}`;
  const unmoved =
    start.count === 0
      ? movable
      : movable.filter(([first]) => state.nodeOf(first!) === state.index.nodeOf[first!]);
  await improve(plan, plugins, unmoved, maxMigrations - start.count);
  if (migrations.length === start.count)
    return aim.isBalance
      ? `No allowed move lowers the ${figure}.`
      : aim.peak
        ? `${strategy} finds no move that is worth making.`
        : `${strategy} proposes no move.`;

  const gain = start.shares
    ? reliefGained(state, aim, start.shares)
    : Math.max(
        (start.value - plan.value) / Math.abs(start.value) || 0,
        bySpread ? 1 - spreadOf(state, aim.usage) / start.spread : -Infinity,
      );
  if (!aim.isKnown || (gain > TIE_TOLERANCE && gain >= margin - TIE_TOLERANCE)) return '';
  const reached = aim.format(plan.value);
  state.undoTo(start.mark);
  return gain <= TIE_TOLERANCE
    ? `The plan of ${strategy} would take the ${figure} to ${reached}, which is no gain.`
    : `The best plan gains ${percent(gain)}, which is below the margin of ${percent(margin)}.`;
}

/** Mends what is out of place, then lets the strategy lower what it is after. */
async function answer(
  context: Context,
  plugins: Plugins,
  request: RebalanceRequest,
): Promise<RebalanceResult> {
  if (request.restore)
    return { answer: await restoreLevel(context, plugins, request.restore), triggered: true };

  const { state, policy } = context;
  const { maxMigrations = policy.rebalance.maxMigrations, margin = policy.rebalance.margin } =
    request;
  const aim = await Aim.of(context, plugins, usageOf(context, request));
  if ((request.threshold ?? 0) > 1 && !aim.own)
    throw badInput(
      'threshold',
      `must be at most 1, since for ${plugins.strategy.name} it is an imbalance, which runs from 0 to 1`,
    );

  const plan = await MovePlan.open(withStart(context), aim);
  const found = survey(plan);
  const mayMove = () => [
    ...found.movable,
    ...found.broken.flatMap(({ partners, obstacle }) => (obstacle ? [] : [partners])),
  ];
  // A move that is under way counts on both of its nodes, so a bound would be too high.
  const lowerBound =
    aim.peak && state.ready.includes(1) && !state.ledger.hasMigrations
      ? lowerBoundOnPeak(state, aim.usage, mayMove(), maxMigrations)
      : undefined;

  await mend(plan, plugins, found.broken, maxMigrations);
  const mends = plan.migrations.length;
  const tidied = aim.peak && (await tidy(plan, plugins, aim.peak, found, maxMigrations));
  const { isDue, bySpread, whyNot, cause } = triggerOf(plan, request);
  const whyNoMore = isDue
    ? await balance(plan, plugins, found.movable, { maxMigrations, margin, bySpread })
    : whyNot;

  const concluded = plan.answer(
    outcomeOf(plan),
    sentences(
      summarise(plan, mends, whyNoMore),
      describeBound(plan, lowerBound, maxMigrations),
      aim.goesByHours && 'A node counts at its busiest hour of the day.',
      tidied?.left,
    ),
  );
  return {
    answer: concluded.peak ? { ...concluded, peak: { ...concluded.peak, lowerBound } } : concluded,
    triggered: isDue || found.broken.length > 0 || tidied?.isDue === true,
    cause,
  };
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
      { ...withStart(context), maintaining: input.restore && LEVELLING },
      plugins,
      { answer: stored, usage: usageOf(context, input), purpose: 'balance' },
      about,
    ),
};
