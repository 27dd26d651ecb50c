import { TIE_TOLERANCE } from '@berth/sdk';
import { plural } from '../format.js';
import { spreadOf } from '../imbalance.js';
import type { Plugins } from '../runner.js';
import type { Context } from '../context.js';
import type { MigrationAnswer } from './answer.js';
import { mend } from './mend.js';
import { formatFigure, withPlan } from './plan.js';
import type { RebalanceInput } from './request.js';
import { survey } from './survey.js';

export type RebalanceRequest = Omit<RebalanceInput, 'clusterId' | 'strategy' | 'idempotencyKey'>;

export interface RebalanceResult {
  readonly answer: MigrationAnswer;
  /** The threshold or the spread was passed, or a strict rule is broken. */
  readonly triggered: boolean;
}

const percent = (fraction: number) => `${(fraction * 100).toPrecision(3)}%`;

/** Mends broken strict rules, then lets the strategy even out the load. It changes nothing. */
export async function rebalance(
  context: Context,
  plugins: Plugins,
  request: RebalanceRequest,
): Promise<RebalanceResult> {
  const usual = context.policy.rebalance;
  const {
    maxMigrations = usual.maxMigrations,
    threshold = usual.threshold,
    margin = usual.margin,
  } = request;
  let triggered = false;

  const answer = await withPlan(
    context,
    plugins,
    { usage: request.usage ?? usual.usage },
    async (plan) => {
      const spread = () => spreadOf(context.state.index, plan.board.balance);
      const initial = plan.figure();
      const { movable, broken } = survey(context, plan);
      await mend(context, plan, broken, maxMigrations);
      const mends = plan.migrations.length;

      const start = { figure: plan.figure(), spread: spread() };
      const bySpread = start.spread > (request.spread ?? Infinity) + TIE_TOLERANCE;
      const unbalanced = start.figure > threshold + TIE_TOLERANCE || bySpread;
      triggered = unbalanced || broken.length > 0;

      let whyNoMore = `The imbalance of ${formatFigure(start.figure)} is not above the threshold of ${threshold}.`;
      if (unbalanced) {
        await plan.improve(movable, maxMigrations - mends);
        const gain = Math.max(
          1 - plan.figure() / start.figure || 0,
          bySpread ? 1 - spread() / start.spread : -Infinity,
        );
        whyNoMore = `No allowed move lowers the imbalance of ${formatFigure(start.figure)}.`;
        if (gain <= TIE_TOLERANCE) plan.cutTo(mends);
        else if (gain < margin - TIE_TOLERANCE) {
          plan.cutTo(mends);
          whyNoMore = `The best plan gains ${percent(gain)}, which is below the margin of ${percent(margin)}.`;
        }
      }

      const { migrations, stranded } = plan;
      const unmended =
        stranded.length > 0
          ? ` Left in breach of a strict rule: ${plural(stranded.length, 'workload')}.`
          : '';
      if (migrations.length === 0)
        return plan.answer(unmended ? 'NO_FIT' : 'NOTHING_TO_DO', whyNoMore + unmended);
      const mending = mends > 0 ? `, ${mends} of them to mend strict rules` : '';
      const summary = `${plural(migrations.length, 'migration')}${mending}: the imbalance goes from ${formatFigure(initial)} to ${formatFigure(plan.figure())}.`;
      return plan.answer(unmended ? 'PARTIAL' : 'DECIDED', summary + unmended);
    },
  );
  return { answer, triggered };
}
