// What someone can do about a plan that is still under way.
import { cutShort } from '../output.js';
import { KINDS, nounOf } from '../plan/kinds.js';
import { actionsOf, type StoredPlan } from '../plan/plan.js';
import { describeAction } from './progress.js';

export function waysOn({ id, kind }: StoredPlan): string {
  if (kind === 'MAINTAIN')
    return `To go on with it, with your --run if you have one: berth execute ${id}\nTo cancel it: berth cancel ${id}`;
  const effect =
    kind === 'SCALE_IN' || kind === 'CONSOLIDATE'
      ? 'cancel it and put the nodes back'
      : `cancel the ${KINDS[kind].noun}s that have not started`;
  return `To follow it: berth execute ${id}\nTo ${effect}: berth cancel ${id}`;
}

function instructions(plan: StoredPlan): [task: string, otherwise: string] {
  if (
    plan.kind === 'MAINTAIN' &&
    plan.services.some(({ status }) => status === 'AWAITING_CLIENT')
  ) {
    return [
      'This node is yours. Service it, and then report:',
      `If that fails, report failed, and the maintenance halts. ${waysOn(plan)}`,
    ];
  }
  if (plan.kind === 'SCALE_OUT') {
    return [
      "This cluster's client adds the nodes, and reports each order:",
      'If a flavor runs out, report out-of-capacity with --delivered N, and Berth falls back.',
    ];
  }
  if (
    plan.kind === 'CONSOLIDATE' &&
    plan.orders.some(({ status }) => status === 'AWAITING_CLIENT')
  ) {
    return [
      "This cluster's client adds the new nodes, and reports each order:",
      `If one cannot be had, report failed, and the nodes that it would replace stay.\n${waysOn(plan)}`,
    ];
  }
  if (!('removals' in plan) || plan.migrations.some(({ status }) => status === 'AWAITING_CLIENT')) {
    return [
      "This cluster's client carries out the rest, and reports each move:",
      'For a move that does not work, report failed.',
    ];
  }
  const drained = plan.removals.every(
    ({ status, stage, after }) =>
      status !== 'AWAITING_CLIENT' ||
      stage === 'DRAINED' ||
      plan.migrations.some(({ id }) => after.includes(id!)),
  );
  return [
    drained
      ? 'These nodes are drained and safe to terminate. Terminate each machine, then report it:'
      : 'Berth has not drained these nodes. Drain and terminate each, then report it:',
    `To keep them instead: berth cancel ${plan.id}`,
  ];
}

/** For a plan on which Berth has done all that it can. */
export function clientsTurn(plan: StoredPlan): string {
  const awaiting = actionsOf(plan).filter(({ status }) => status === 'AWAITING_CLIENT');
  if (awaiting.length === 0) {
    return `This cluster's client carries out the rest, once its turn comes.\n${waysOn(plan)}`;
  }
  const [task, otherwise] = instructions(plan);
  const commands = cutShort(awaiting, nounOf(plan), (shown) =>
    // A backend's names stay off the lines that people paste into a shell.
    shown
      .map((action) => `  ${describeAction(action)}\n    berth report ${action.id} succeeded`)
      .join('\n'),
  );
  return [task, commands, otherwise].join('\n');
}
