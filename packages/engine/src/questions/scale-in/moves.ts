// On a hypervisor a scale-in is an evacuation, followed by the removal.
import { nameOf, nodeOf, type Demand } from '../../constraints/demand.js';
import { orderMoves, type Relocation } from '../../packing/order-moves.js';
import { Packer } from '../../packing/packer.js';
import type { Emptying, Refusal } from '../../plan/emptying.js';
import { RULES_BY_PURPOSE } from '../../plan/fit.js';
import { arrivalOf } from '../../plan/removal-rules.js';
import type { Migration } from '../../plan/steps.js';
import type { Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { Aim } from '../moves/aim.js';
import { MovePlan } from '../moves/move-plan.js';
import { spread } from '../moves/spread.js';
import { choose, termsOf, type Chosen } from './choose.js';
import type { ScaleInQuestion } from './request.js';

const sourceOf = ({ state }: Context, demand: Demand) =>
  state.index.nodeOf[demand.members[0]!.position!]!;

/**
 * Turns a packing into moves, or names a node whose work cannot leave. It is called with the work on
 * its new nodes, and `mark` is from before that. When there are moves, the state ends with them made.
 */
export async function movesToEmpty(
  context: Context,
  nodes: readonly number[],
  emptying: Emptying | undefined,
  mark: number,
): Promise<{ migrations: Migration[] } | { node: number; refusal: Refusal }> {
  const { state } = context;
  const work = nodes.flatMap((node) => emptying!.workOf(node));
  spread(
    context,
    work.toSorted((a, b) => b.need.promisedMemoryMiB - a.need.promisedMemoryMiB),
    'scaleIn',
  );
  const moves = work.map((demand): Relocation => ({ demand, node: nodeOf(state, demand)! }));

  state.undoTo(mark);
  for (const node of nodes) state.close(node);
  const { ordered, stuck } = state.peek(() =>
    orderMoves(new Packer(context, state.readyNodes(), RULES_BY_PURPOSE.scaleIn.binding), moves),
  );
  if (stuck) {
    const problem = `has work that does not fit: there is no order of moves in which ${nameOf(state, stuck)} can leave`;
    const refusal = { code: 'WORK_DOES_NOT_FIT', explain: () => problem };
    return { node: sourceOf(context, stuck), refusal };
  }
  const plan = await MovePlan.open(context, new Aim(context, context.policy.rebalance.usage));
  for (const { demand, node } of ordered) {
    const why = `It empties ${state.index.nodeName(sourceOf(context, demand))}.`;
    await plan.add(demand, node, { purpose: 'scaleIn', why, prepares: true });
  }
  return { migrations: [...plan.migrations] };
}

/** Chooses the nodes, and where the plan has to move their work, an order of moves. The state ends with that work moved. */
export async function chooseWithMoves(
  context: Context,
  plugins: Plugins,
  question: ScaleInQuestion,
): Promise<Chosen> {
  const { state } = context;
  const refused = new Map<number, Refusal>();
  if (arrivalOf(context, termsOf(context, question).requireFit) === 'restart')
    return choose(context, plugins, question, refused);

  for (const { mark } = state; ; state.undoTo(mark)) {
    const choice = await choose(context, plugins, question, refused);
    const moved = await movesToEmpty(context, choice.chosen, choice.emptying, mark);
    if ('migrations' in moved) return { ...choice, ...moved };
    refused.set(moved.node, moved.refusal);
  }
}
