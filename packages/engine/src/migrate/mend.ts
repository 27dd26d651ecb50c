import type { Context } from '../context.js';
import type { Members } from './board.js';
import type { Obstacle } from './mobility.js';
import { Party } from './party.js';
import type { Plan } from './plan.js';
import type { Breach } from './survey.js';

const OVER_LIMIT: Obstacle = {
  code: 'MAX_MIGRATIONS',
  problem: 'does not fit within maxMigrations',
};

function describeBreach(context: Context, members: Members): string | undefined {
  const party = new Party(context, members);
  const rule = party.brokenRule();
  return rule && `${context.state.index.nodeId(party.source)} ${rule.problem(party.source)}`;
}

/** Moves what breaks a strict rule. The smallest goes first, and often that mends it for the others too. */
export async function mend(
  context: Context,
  plan: Plan,
  broken: readonly Breach[],
  maxMigrations: number,
): Promise<void> {
  const size = ({ members }: Breach) => plan.board.balance.memoryMiBOf(members);
  const left: { members: Members; obstacle: Obstacle }[] = [];

  for (const { members, obstacle: held } of broken.toSorted((a, b) => size(a) - size(b))) {
    const problem = describeBreach(context, members);
    if (problem === undefined) continue;
    const why = `It mends a strict rule: ${problem}.`;
    const obstacle =
      held ??
      (plan.migrations.length + members.length > maxMigrations
        ? OVER_LIMIT
        : await plan.require(members, why, new Party(context, members).gathering()));
    if (obstacle) left.push({ members, obstacle });
  }
  for (const { members, obstacle } of left) {
    const problem = describeBreach(context, members);
    if (problem === undefined) continue;
    const { id, nodeId } = context.state.snapshot.workloads[members[0]!]!;
    plan.strand(id, nodeId, {
      code: obstacle.code,
      problem: `breaks a strict rule (${problem}), and ${obstacle.problem}`,
    });
  }
}
