// Asks the strategy for nodes for the workloads that fit none.
import type { Demand } from '../../constraints/demand.js';
import { SPREAD } from '../../constraints/spread.js';
import type { Pools } from '../../plan/pools.js';
import type { Remainder } from '../../plan/set-aside.js';
import { stillPendingTest } from '../../plan/still-pending.js';
import { readAnswer, type Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import type { Unhoused } from './answer.js';
import { drainingTest } from './draining.js';
import { verdictOn, whyUnhoused } from './explain.js';
import { offersOf } from './offers.js';
import { pinDomains } from './pin-domains.js';
import { pinZones } from './pin-zones.js';
import { emptyPurchase, readPurchase } from './purchase.js';
import type { ScaleOutQuestion } from './request.js';
import { requestFor } from './strategy-request.js';

const OVER_BUDGET = {
  code: 'NODE_BUDGET',
  problem: "has to wait: the schedule's budget of nodes is used up",
};

export function unhousedOf(demand: Demand, code: string, problem: string): Unhoused[] {
  return demand.members.map(({ id }) => ({ workload: id, code, reason: `${id} ${problem}.` }));
}

export type Bought = Awaited<ReturnType<typeof buy>>;

/** It grows the pools by what is ordered. */
export async function buy(
  context: Context,
  { runner, strategy }: Plugins,
  pools: Pools,
  whole: Remainder,
  question: ScaleOutQuestion,
) {
  const whyStillPending = stillPendingTest(context);
  const whyDraining = question.workloads ? undefined : drainingTest(context);
  const stuck: Unhoused[] = [];
  const demands = whole.homeless.filter((demand) => {
    const why = whyStillPending(demand);
    if (why)
      stuck.push(...unhousedOf(demand, 'STILL_PENDING', `is still pending, although ${why}`));
    const draining = why ? undefined : whyDraining?.(demand);
    if (draining) stuck.push(...unhousedOf(demand, 'DRAINING', draining));
    return !why && !draining;
  });
  const remainder = { ...whole, homeless: demands };
  const offers = offersOf(context, pools, remainder, question);
  pinZones(pools, demands, offers);
  const waiting = pinDomains(pools, remainder, offers, question.maxNodes ?? Infinity);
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
    if (waiting.has(demand))
      return unhousedOf(demand, SPREAD, 'has to wait until others of its spread group have a node');
    const { code, problem } = purchase.overBudget.has(at)
      ? OVER_BUDGET
      : whyUnhoused(pools, offers, demand, at);
    return unhousedOf(demand, code, problem);
  });
  const flavors =
    demands.length === 0 ? [] : offers.map((offer) => verdictOn(offer, demands, purchase));
  return { orders: [...purchase.orders.values()], unhoused: [...stuck, ...unhoused], flavors };
}
