import { TIE_TOLERANCE } from '@berth/sdk';
import { plural } from '../format.js';
import { spreadOf } from '../imbalance.js';
import type { Plugins } from '../runner.js';
import type { Scene } from '../scene.js';
import type { MigrationAnswer } from './answer.js';
import type { Members } from './board.js';
import {
  hardObstacle,
  movingObstacle,
  partyObstacle,
  restingObstacle,
  type Obstacle,
} from './mobility.js';
import { findPartners } from './partners.js';
import { Party } from './party.js';
import { formatFigure, withPlan, type Plan } from './plan.js';
import type { RebalanceInput } from './request.js';

export type RebalanceRequest = Omit<RebalanceInput, 'clusterId' | 'strategy' | 'idempotencyKey'>;

export interface RebalanceResult {
  readonly answer: MigrationAnswer;
  /** The threshold or the spread was passed, or a strict rule is broken. */
  readonly triggered: boolean;
}

interface Survey {
  readonly movable: Members[];
  readonly broken: { members: Members; obstacle: Obstacle | undefined }[];
}

function hasRules({ state }: Scene, position: number): boolean {
  const { affinity, nodeAffinity, nodeSelector } = state.snapshot.workloads[position]!;
  for (const _ in nodeSelector) return true;
  return affinity.length > 0 || nodeAffinity.length > 0 || state.topUpOf(position) !== undefined;
}

/** Sorts the workloads of the ready nodes into those free to move, and those that break a rule. */
function survey(scene: Scene, plan: Plan): Survey {
  const { snapshot, index, ready } = scene.state;
  const partners = findPartners(scene.state, { soft: true });
  const obstacleTo = (position: number) =>
    hardObstacle(scene, position) ??
    movingObstacle(scene, position) ??
    restingObstacle(scene, position);
  const isRunning = (position: number) => snapshot.workloads[position]!.state === 'running';
  const found: Survey = { movable: [], broken: [] };

  snapshot.workloads.forEach((workload, position) => {
    if (ready[index.nodeOf[position]!] === 0 || workload.state === 'finished' || workload.system)
      return;
    const members = partners.get(position) ?? [position];
    const obstacle = partyObstacle(scene, members, position, obstacleTo);
    const broken =
      members[0] === position &&
      members.some((member) => hasRules(scene, member)) &&
      new Party(scene, members).brokenRule() !== undefined;
    if (broken) found.broken.push({ members, obstacle });
    else if (obstacle && isRunning(position)) plan.passOver(workload.id, obstacle);
    else if (!obstacle && members[0] === position && members.some(isRunning))
      found.movable.push(members);
  });
  return found;
}

/** The smallest goes first, and often that mends the rule for the others too. */
async function mend(scene: Scene, plan: Plan, broken: Survey['broken'], maxMigrations: number) {
  const { snapshot } = scene.state;
  const size = ({ members }: Survey['broken'][number]) => plan.board.balance.memoryMiBOf(members);
  const left: { members: Members; obstacle: Obstacle }[] = [];
  const breach = (members: Members) => {
    const party = new Party(scene, members);
    const rule = party.brokenRule();
    return rule && `${scene.state.index.nodeId(party.source)} ${rule.problem(party.source)}`;
  };

  for (const { members, obstacle: held } of broken.toSorted((a, b) => size(a) - size(b))) {
    const problem = breach(members);
    if (problem === undefined) continue;
    const overLimit = plan.migrations.length + members.length > maxMigrations;
    const obstacle =
      held ??
      (overLimit
        ? { code: 'MAX_MIGRATIONS', problem: 'does not fit within maxMigrations' }
        : await plan.require(members, `It mends a strict rule: ${problem}.`));
    if (obstacle) left.push({ members, obstacle });
  }
  for (const { members, obstacle } of left) {
    const problem = breach(members);
    if (problem === undefined) continue;
    const { id, nodeId } = snapshot.workloads[members[0]!]!;
    plan.strand(id, nodeId, {
      code: obstacle.code,
      problem: `breaks a strict rule (${problem}), and ${obstacle.problem}`,
    });
  }
}

const percent = (fraction: number) => `${(fraction * 100).toPrecision(3)}%`;

/** Mends broken strict rules, then lets the strategy even out the load. It changes nothing. */
export async function rebalance(
  scene: Scene,
  plugins: Plugins,
  request: RebalanceRequest,
): Promise<RebalanceResult> {
  const usual = scene.policy.rebalance;
  const {
    maxMigrations = usual.maxMigrations,
    threshold = usual.threshold,
    margin = usual.margin,
  } = request;
  let triggered = false;

  const answer = await withPlan(
    scene,
    plugins,
    { usage: request.usage ?? usual.usage },
    async (plan) => {
      const spread = () => spreadOf(scene.state.index, plan.board.balance);
      const initial = plan.figure();
      const { movable, broken } = survey(scene, plan);
      await mend(scene, plan, broken, maxMigrations);
      const mends = plan.migrations.length;

      const start = { figure: plan.figure(), spread: spread() };
      const bySpread = start.spread > (request.spread ?? Infinity);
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
        if (plan.migrations.length > mends && gain < margin - TIE_TOLERANCE) {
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
