import { listed, plural, sentences } from '../../text/format.js';
import { describeUnchecked, uncheckedOf } from '../../constraints/unchecked.js';
import { describeFlavor } from '../../ledger/order.js';
import { nodeOf, idOf, type Demand } from '../../constraints/demand.js';
import { Pools } from '../../plan/pools.js';
import { setAside, type Remainder } from '../../plan/set-aside.js';
import { stillPendingTest } from '../../plan/still-pending.js';
import { readAnswer, type Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import type { PlanQuestion } from '../question.js';
import { answerOf, type ScaleOutAnswer, type Unhoused } from './answer.js';
import { describeCost } from './cost.js';
import { rejectionsOf, verdictOn, whyUnhoused } from './explain.js';
import { orderManually } from './manual.js';
import { offersOf } from './offers.js';
import { pinZones } from './pin-zones.js';
import { emptyPurchase, readPurchase } from './purchase.js';
import {
  pendingOf,
  scaleOutInputSchema,
  type ScaleOutInput,
  type ScaleOutQuestion,
} from './request.js';
import { requestFor } from './strategy-request.js';
import { whyNotHouse } from './why-not.js';
import { namedNode } from '../../text/names.js';

const OVER_BUDGET = {
  code: 'NODE_BUDGET',
  problem: "has to wait: the schedule's budget of nodes is used up",
};

function unhousedOf(demand: Demand, code: string, problem: string): Unhoused[] {
  return demand.members.map(({ id }) => ({ workload: id, code, reason: `${id} ${problem}.` }));
}

async function buy(
  context: Context,
  { runner, strategy }: Plugins,
  pools: Pools,
  remainder: Remainder,
  question: ScaleOutQuestion,
) {
  const demands = remainder.homeless;
  const offers = offersOf(context, pools, remainder, question);
  pinZones(pools, demands, offers);
  const offered = offers.filter(({ closed, takes }) => !closed && takes.includes(1));
  const asked = [...demands.keys()].filter((at) => offered.some(({ takes }) => takes[at] === 1));

  let purchase = emptyPurchase();
  if (offered.length > 0) {
    const request = requestFor(
      remainder.projection.context,
      pools,
      demands,
      asked,
      offered,
      question.fallback?.failed.at(-1)!.poolId,
    );
    const answer = await runner.ask('scaleOut', strategy, context, {
      ...request,
      ...(question.maxNodes !== undefined && { maxNodes: question.maxNodes }),
    });
    const terms = {
      strategy,
      pools,
      remainder,
      asked,
      offered,
      maxNodes: question.maxNodes ?? Infinity,
    };
    purchase = readAnswer('strategy', strategy, () => readPurchase(answer, terms));
  }

  const unhoused = demands.flatMap((demand, at) => {
    if (purchase.housed.has(at)) return [];
    const { code, problem } = purchase.overBudget.has(at)
      ? OVER_BUDGET
      : whyUnhoused(pools, offers, demand, at);
    return unhousedOf(demand, code, problem);
  });
  const flavors =
    demands.length === 0 ? [] : offers.map((offer) => verdictOn(offer, demands, purchase));
  return { orders: [...purchase.orders.values()], unhoused, flavors };
}

function outcomeOf({
  orders,
  unhoused,
}: Pick<ScaleOutAnswer, 'orders' | 'unhoused'>): ScaleOutAnswer['outcome'] {
  if (orders.length > 0) return unhoused.length > 0 ? 'PARTIAL' : 'DECIDED';
  if (unhoused.length === 0) return 'NOTHING_TO_DO';
  return unhoused.some(({ code }) => code === 'FLAVOR_COOLDOWN') ? 'COOLING_DOWN' : 'NO_FIT';
}

function summarise({
  orders,
  unhoused,
  setAside: aside,
  unchecked,
}: Omit<ScaleOutAnswer, 'outcome' | 'summary' | 'rejections'>): string {
  const nodes = orders.reduce((sum, { count }) => sum + count, 0);
  const housed = orders.reduce((sum, { packing }) => sum + packing.flat().length, 0);
  const awaiting = aside.filter(({ nodeId }) => nodeId === null).length;
  const fitting = (count: number, where: string) =>
    count > 0 && `There is room for ${plural(count, 'workload')} on ${where}.`;
  return (
    sentences(
      nodes > 0 &&
        `${plural(nodes, 'node')} will house ${plural(housed, 'workload')}: ${listed(orders.map((order) => `${order.count} × ${describeFlavor(order)}`))}.`,
      describeCost(orders),
      unhoused.length > 1 &&
        `Nothing can house ${unhoused.length} workloads: ${listed(unhoused.map(({ workload }) => workload))}.`,
      unhoused[0]?.reason,
      fitting(aside.length - awaiting, 'existing nodes'),
      fitting(awaiting, 'nodes that are on order'),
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
  const remainder = await setAside(context, plugins, pools, workloads);
  const {
    origins,
    context: { state },
  } = remainder.projection;
  const aside = remainder.settled.map((demand) => {
    const origin = origins.get(nodeOf(state, demand)!)!;
    const node = origin.nodeId !== null && namedNode(context.state.index, origin.nodeId);
    return { workload: idOf(demand), ...origin, ...node };
  });
  const whyStillPending = stillPendingTest(context);
  const stuck: Unhoused[] = [];
  const homeless = remainder.homeless.filter((demand) => {
    const why = whyStillPending(demand);
    if (why)
      stuck.push(...unhousedOf(demand, 'STILL_PENDING', `is still pending, although ${why}`));
    return !why;
  });

  const bought = await buy(context, plugins, pools, { ...remainder, homeless }, question);
  const parts = {
    ...bought,
    unhoused: [...stuck, ...bought.unhoused],
    setAside: aside,
    unchecked: uncheckedOf(
      workloads.map(({ name, unchecked = [], disks }) => [
        name,
        disks.length > 0 ? [...unchecked, 'disks'] : unchecked,
      ]),
    ),
  };
  return answerOf(outcomeOf(parts), summarise(parts), {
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
