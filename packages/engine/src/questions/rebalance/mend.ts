import { gatheringChecks } from '../../constraints/affinity.js';
import type { Violation } from '../../constraints/check.js';
import { demandAt } from '../../constraints/demand.js';
import type { Partners } from '../../packing/partners.js';
import type { Plugins } from '../../plugins/runner.js';
import { requireMove } from '../moves/ask.js';
import type { MovePlan } from '../moves/move-plan.js';
import { loadOf } from '../moves/open-moves.js';
import { describeBreach, type Breach } from './survey.js';

const OVER_LIMIT: Violation = {
  code: 'MAX_MIGRATIONS',
  problem: 'does not fit within maxMigrations',
};

/** Moves what breaks a strict rule. The smallest goes first, and often that mends it for the others too. */
export async function mend(
  plan: MovePlan,
  plugins: Plugins,
  broken: readonly Breach[],
  maxMigrations: number,
): Promise<void> {
  const { context } = plan;
  const size = ({ partners }: Breach) =>
    loadOf(context.state, partners, plan.aim.usage, 'memoryMiB');
  const left: { partners: Partners; obstacle: Violation }[] = [];

  for (const { partners, obstacle: held } of broken.toSorted((a, b) => size(a) - size(b))) {
    const problem = describeBreach(context, partners);
    if (problem === undefined) continue;
    const why = `It mends a strict rule: ${problem}.`;
    const further = gatheringChecks(context, demandAt(context.state, partners));
    const obstacle =
      held ??
      (plan.migrations.length + partners.length > maxMigrations
        ? OVER_LIMIT
        : await requireMove(plan, plugins, partners, { purpose: 'mend', why, further }));
    if (obstacle) left.push({ partners, obstacle });
  }
  for (const { partners, obstacle } of left) {
    const problem = describeBreach(context, partners);
    if (problem === undefined) continue;
    const { id, nodeId } = context.state.snapshot.workloads[partners[0]!]!;
    plan.strand(id, nodeId, {
      code: obstacle.code,
      problem: `breaks a strict rule (${problem}), and ${obstacle.problem}`,
    });
  }
}
