import type { Scene } from '../scene.js';
import type { Members } from './board.js';
import type { Obstacle } from './mobility.js';
import { Party } from './party.js';
import type { Plan } from './plan.js';
import type { Breach } from './survey.js';

const OVER_LIMIT: Obstacle = {
  code: 'MAX_MIGRATIONS',
  problem: 'does not fit within maxMigrations',
};

function describeBreach(scene: Scene, members: Members): string | undefined {
  const party = new Party(scene, members);
  const rule = party.brokenRule();
  return rule && `${scene.state.index.nodeId(party.source)} ${rule.problem(party.source)}`;
}

/** Moves what breaks a strict rule. The smallest goes first, and often that mends it for the others too. */
export async function mend(
  scene: Scene,
  plan: Plan,
  broken: readonly Breach[],
  maxMigrations: number,
): Promise<void> {
  const size = ({ members }: Breach) => plan.board.balance.memoryMiBOf(members);
  const left: { members: Members; obstacle: Obstacle }[] = [];

  for (const { members, obstacle: held } of broken.toSorted((a, b) => size(a) - size(b))) {
    const problem = describeBreach(scene, members);
    if (problem === undefined) continue;
    const why = `It mends a strict rule: ${problem}.`;
    const obstacle =
      held ??
      (plan.migrations.length + members.length > maxMigrations
        ? OVER_LIMIT
        : await plan.require(members, why, new Party(scene, members).gathering()));
    if (obstacle) left.push({ members, obstacle });
  }
  for (const { members, obstacle } of left) {
    const problem = describeBreach(scene, members);
    if (problem === undefined) continue;
    const { id, nodeId } = scene.state.snapshot.workloads[members[0]!]!;
    plan.strand(id, nodeId, {
      code: obstacle.code,
      problem: `breaks a strict rule (${problem}), and ${obstacle.problem}`,
    });
  }
}
