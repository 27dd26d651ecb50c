// Why a plan's workloads did not move to a node: each step is retraced on the state that it was planned on.
import { TIE_TOLERANCE } from '@berth/sdk';
import { hardChecks } from '../../constraints/constraints.js';
import { demandAt, put } from '../../constraints/demand.js';
import { withFilters } from '../../constraints/filters.js';
import {
  hardObstacle,
  movingObstacle,
  partnerObstacle,
  restingObstacle,
} from '../../constraints/mobility.js';
import { findPartners, type Partners } from '../../packing/partners.js';
import { RULES_BY_PURPOSE } from '../../plan/fit.js';
import { inSteps } from '../../plan/verify-moves.js';
import type { Plugins } from '../../plugins/runner.js';
import type { Usage } from '../../policy/policy.js';
import type { Context } from '../../state/context.js';
import type { WhyNot } from '../question.js';
import { ruledOut, verdictOf, type NodeVerdict } from '../verdict.js';
import { Aim } from './aim.js';
import type { MigrationAnswer } from './answer.js';

interface Retrace {
  readonly context: Context;
  readonly plugins: Plugins;
  readonly answer: MigrationAnswer;
  readonly aim: Aim;
  readonly purpose: 'balance' | 'evacuate';
  readonly node: number;
}

function obstacleTo({ context, purpose }: Retrace, position: number, partners: Partners) {
  const { state } = context;
  if (purpose === 'evacuate' && !state.isClosed(state.index.nodeOf[position]!))
    return { code: 'NOT_EVACUATED', problem: 'was not on a node that was being emptied' };
  return partnerObstacle(
    context,
    partners,
    position,
    (member) =>
      hardObstacle(context, member) ??
      movingObstacle(context, member) ??
      (purpose === 'balance' ? restingObstacle(context, member) : undefined),
  );
}

/** `target` is where the plan moves the partners, if it does. */
async function judge(
  retrace: Retrace,
  position: number,
  partners: Partners,
  target?: number,
): Promise<NodeVerdict> {
  const { context, plugins, answer, aim, purpose, node } = retrace;
  const { state } = context;
  const workload = state.snapshot.workloads[position]!;
  const [name, nodeName] = [state.index.workloadName(position), state.index.nodeName(node)];
  const subject = {
    workload: workload.id,
    chosenNodeId: target === undefined ? null : state.index.nodeId(target),
  };
  if (node === target) return verdictOf(subject, 'CHOSEN', `${name} moves to ${nodeName}.`);
  if (node === state.nodeOf(position))
    return verdictOf(subject, 'SOURCE', `${name} was on ${nodeName} already.`);
  if (state.isClosed(node))
    return verdictOf(subject, 'EVACUATED', `${nodeName} was being emptied.`);
  const held = target === undefined && obstacleTo(retrace, position, partners);
  if (held) return verdictOf(subject, held.code, `${name} ${held.problem}.`);

  // A rule that the chosen node fails as well has given way, and so is no reason.
  const demand = await withFilters(context, plugins, demandAt(state, partners));
  const { binding, yielding } = RULES_BY_PURPOSE[purpose];
  const unmet = [...binding(context, demand), ...yielding(context, demand)].filter(
    (check) => target === undefined || check.passes(target),
  );
  const broken = ruledOut(subject, nodeName, node, [...hardChecks(context, demand), ...unmet]);
  if (broken) return broken;
  if (workload.state !== 'running') {
    const fate =
      target === undefined
        ? 'moving it changes no load'
        : `the strategy found more room on ${state.index.nodeName(target)}, by allocation`;
    return verdictOf(
      subject,
      'NOT_RUNNING',
      `${name} fits ${nodeName}, but it is not running, and ${fate}.`,
    );
  }

  const valueOn = (to: number | undefined) =>
    state.trying(() => {
      if (to !== undefined) put(state, demand, to);
      return aim.value();
    });
  const [score, chosenScore] = [await valueOn(node), await valueOn(target)];
  const gap = score - chosenScore;
  const code =
    gap > TIE_TOLERANCE ? 'HIGHER_IMBALANCE' : gap >= -TIE_TOLERANCE ? 'TIE' : 'NOT_CHOSEN';
  const [against, remark] =
    target === undefined
      ? [
          'without the move, at the end of the plan',
          ` The plan ended without it. ${answer.summary}`,
        ]
      : [`on ${state.index.nodeName(target)}`, ' The strategy ranks by criteria of its own.'];
  const message = `With ${name} on ${nodeName} the ${aim.name} is ${aim.format(score)}, against ${aim.format(chosenScore)} ${against}.${code === 'NOT_CHOSEN' ? remark : ''}`;
  return { ...verdictOf(subject, code, message), score, chosenScore, gap };
}

/** An evacuation has closed its nodes. With no workload named, it judges each that the plan moves or strands. */
export async function whyNotMove(
  context: Context,
  plugins: Plugins,
  { answer, usage, purpose }: Pick<Retrace, 'answer' | 'purpose'> & { usage: Usage },
  { node, workload }: WhyNot,
): Promise<NodeVerdict[]> {
  const { state } = context;
  const { index, snapshot } = state;
  const positionsOf = (named: readonly { workloadId: string }[]) =>
    named.flatMap(({ workloadId }) => index.workloadPosition(workloadId) ?? []);
  const asked = new Set(
    workload === undefined
      ? positionsOf([...answer.migrations, ...answer.stranded])
      : snapshot.workloads.flatMap(({ id, name }, position) =>
          id === workload || name === workload ? [position] : [],
        ),
  );
  // The stored weights stand, since the strategy's may have changed with its version.
  const aim =
    (answer.ownObjective ?? answer.peak)
      ? await Aim.of(context, plugins, usage)
      : new Aim(context, usage, { ...answer.before, objective: answer.objective });
  const retrace = { context, plugins, answer, aim, purpose, node };

  const verdicts: NodeVerdict[] = [];
  const lastSteps = new Map(answer.migrations.map(({ workloadId, step }) => [workloadId, step]));
  for (const step of inSteps(answer.migrations, (move) => move.step)) {
    const [partners, target] = [positionsOf(step), index.nodePosition(step[0]!.toNodeId)!];
    // A workload that is parked is judged by its last move.
    const isLast = lastSteps.get(step[0]!.workloadId) === step[0]!.step;
    for (const position of isLast ? partners : [])
      if (asked.delete(position)) verdicts.push(await judge(retrace, position, partners, target));
    put(state, demandAt(state, partners), target);
  }
  if (asked.size === 0) return verdicts;
  const staying = [...snapshot.workloads.keys()].filter(
    (at) =>
      !lastSteps.has(snapshot.workloads[at]!.id) && snapshot.workloads[at]!.state !== 'finished',
  );
  const sets = findPartners(state, staying, { soft: purpose === 'balance' });
  for (const position of asked)
    verdicts.push(
      await judge(retrace, position, sets.find((set) => set.includes(position)) ?? [position]),
    );
  return verdicts;
}
