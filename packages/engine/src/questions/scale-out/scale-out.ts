import { listed, plural, sentences } from '../../text/format.js';
import { describeUnchecked, uncheckedOf } from '../../constraints/unchecked.js';
import { describeFlavor } from '../../ledger/order.js';
import { nodeOf, idOf } from '../../constraints/demand.js';
import { Pools } from '../../plan/pools.js';
import type { Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import type { PlanQuestion } from '../question.js';
import { answerOf, type ScaleOutAnswer } from './answer.js';
import { describeCost } from './cost.js';
import { rejectionsOf } from './explain.js';
import { house } from './house.js';
import { orderManually } from './manual.js';
import {
  pendingOf,
  scaleOutInputSchema,
  type ScaleOutInput,
  type ScaleOutQuestion,
} from './request.js';
import { whyNotHouse } from './why-not.js';
import { namedNode } from '../../text/names.js';

function outcomeOf({
  orders,
  unhoused,
}: Pick<ScaleOutAnswer, 'orders' | 'unhoused'>): ScaleOutAnswer['outcome'] {
  if (orders.length > 0) return unhoused.length > 0 ? 'PARTIAL' : 'DECIDED';
  if (unhoused.length === 0) return 'NOTHING_TO_DO';
  return unhoused.some(({ code }) => code === 'FLAVOR_COOLDOWN') ? 'COOLING_DOWN' : 'NO_FIT';
}

/** `doubtful` are the workloads with constraints that Berth cannot check. */
function summarise(
  {
    orders,
    unhoused,
    setAside: aside,
    unchecked,
  }: Omit<ScaleOutAnswer, 'outcome' | 'summary' | 'rejections'>,
  doubtful: ReadonlySet<string>,
): string {
  const nodes = orders.reduce((sum, { count }) => sum + count, 0);
  const housed = orders.reduce((sum, { packing }) => sum + packing.flat().length, 0);
  const fitting = (isOnOrder: boolean, where: string) => {
    const there = aside.filter(({ nodeId }) => (nodeId === null) === isOnOrder);
    const unsure = there.filter(({ workload }) => doubtful.has(workload)).length;
    return sentences(
      there.length > unsure &&
        `There is room for ${plural(there.length - unsure, 'workload')} on ${where}.`,
      unsure > 0 &&
        `${plural(unsure, 'workload')} may fit on ${where}, but ${unsure === 1 ? 'has' : 'have'} constraints that Berth cannot check.`,
    );
  };
  return (
    sentences(
      nodes > 0 &&
        `${plural(nodes, 'node')} will house ${plural(housed, 'workload')}: ${listed(orders.map((order) => `${order.count} × ${describeFlavor(order)}`))}.`,
      describeCost(orders),
      unhoused.length > 1 &&
        `Nothing can house ${unhoused.length} workloads: ${listed(unhoused.map(({ workload }) => workload))}.`,
      unhoused[0]?.reason,
      fitting(false, 'existing nodes'),
      fitting(true, 'nodes that are on order'),
      describeUnchecked(unchecked),
    ) || 'No workload waits for a node.'
  );
}

async function plan(
  context: Context,
  plugins: Plugins,
  pools: Pools,
  question: ScaleOutQuestion,
): Promise<ScaleOutAnswer> {
  const { workloads } = pendingOf(context, question);
  const { remainder, ...bought } = await house(context, plugins, pools, workloads, question);
  const {
    origins,
    context: { state },
  } = remainder.projection;
  const aside = remainder.settled.flatMap((demand) => {
    const origin = origins.get(nodeOf(state, demand)!)!;
    if (origin.nodeId === null && origin.orderId === null) return [];
    const node = origin.nodeId !== null && namedNode(context.state.index, origin.nodeId);
    return { workload: idOf(demand), ...origin, ...node };
  });
  const doubtful = new Set(workloads.flatMap((one) => (one.unchecked?.length ? [one.name] : [])));
  const parts = {
    ...bought,
    setAside: aside,
    unchecked: uncheckedOf(
      workloads.map(({ name, unchecked = [], disks }) => [
        name,
        disks.length > 0 ? [...unchecked, 'disks'] : unchecked,
      ]),
    ),
  };
  return answerOf(outcomeOf(parts), summarise(parts, doubtful), {
    ...parts,
    rejections: rejectionsOf(parts.unhoused, parts.flavors),
  });
}

/** Decides which pools grow, and by how much. */
export const scaleOut: PlanQuestion<ScaleOutInput, { answer: ScaleOutAnswer }> = {
  schema: scaleOutInputSchema,
  method: 'scaleOut',
  async answer(context, plugins, input) {
    const pools = new Pools(context.state);
    return {
      answer: input.manual
        ? orderManually(pools, input.manual)
        : await plan({ ...context, isScaling: true }, plugins, pools, input),
    };
  },
  failure: (_, __, summary) => ({ answer: answerOf('STRATEGY_FAILED', summary) }),
  terms: (context, input) => ({ buyingFor: pendingOf(context, input) }),
  whyNot: (context, plugins, input, _, about) =>
    whyNotHouse(context, plugins, pendingOf(context, input), about),
};
