import { listed, plural, sentences } from '../format.js';
import { describeUnchecked, uncheckedOf } from '../homes/unchecked.js';
import { describeFlavor } from '../ledger/order.js';
import { PluginFailure, readAnswer, type Plugins } from '../runner.js';
import type { Context } from '../context.js';
import { answerOf, type ScaleOutAnswer, type Unhoused } from './answer.js';
import { rejectionsOf, verdictOn, whyUnhoused } from './explain.js';
import { Fleet } from './fleet.js';
import { inVainTest } from './in-vain.js';
import { orderManually } from './manual.js';
import { listingsOf, type Party } from './market.js';
import { emptyPurchase, readPurchase } from './purchase.js';
import { pinZones, requestFor } from './question.js';
import type { ScaleOutQuestion } from './request.js';
import { setAside, workloadsAsked, type Remainder } from './set-aside.js';

const OVER_BUDGET = {
  code: 'NODE_BUDGET',
  problem: "has to wait: the schedule's budget of nodes is used up",
};

function unhousedOf(party: Party, code: string, problem: string): Unhoused[] {
  return party.map(({ id }) => ({ workload: id, code, reason: `${id} ${problem}.` }));
}

async function buy(
  context: Context,
  { runner, strategy }: Plugins,
  fleet: Fleet,
  { homes, parties }: Pick<Remainder, 'homes' | 'parties'>,
  question: ScaleOutQuestion,
) {
  const listings = listingsOf(context, fleet, homes, parties, question);
  pinZones(fleet, parties, listings);
  const offered = listings.filter(({ closed, takes }) => !closed && takes.includes(1));
  const asked = [...parties.keys()].filter((at) => offered.some(({ takes }) => takes[at] === 1));

  let purchase = emptyPurchase();
  if (offered.length > 0) {
    const request = requestFor(
      context,
      fleet,
      parties,
      asked,
      offered,
      question.fallback?.failed.at(-1)!.poolId,
    );
    const answer = await runner.ask('scaleOut', strategy, context, request);
    const terms = {
      strategy,
      fleet,
      homes,
      parties,
      asked,
      offered,
      maxNodes: question.maxNodes ?? Infinity,
    };
    purchase = readAnswer('strategy', strategy, () => readPurchase(answer, terms));
  }

  const unhoused = parties.flatMap((party, at) => {
    if (purchase.housed.has(at)) return [];
    const { code, problem } = purchase.overBudget.has(at)
      ? OVER_BUDGET
      : whyUnhoused(fleet, listings, party, at);
    return unhousedOf(party, code, problem);
  });
  const flavors =
    parties.length === 0 ? [] : listings.map((listing) => verdictOn(listing, parties, purchase));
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
  fleet: Fleet,
  question: ScaleOutQuestion,
): Promise<ScaleOutAnswer> {
  const remainder = await setAside(context, plugins, fleet, workloadsAsked(context, question));

  const inVain = inVainTest(context);
  const stuck: Unhoused[] = [];
  const parties = remainder.parties.filter((party) => {
    const why = inVain(party);
    if (why) stuck.push(...unhousedOf(party, 'STILL_PENDING', `is still pending, although ${why}`));
    return !why;
  });

  const bought = await buy(context, plugins, fleet, { homes: remainder.homes, parties }, question);
  const parts = {
    ...bought,
    unhoused: [...stuck, ...bought.unhoused],
    setAside: remainder.setAside,
    unchecked: uncheckedOf(
      [...remainder.settled, ...remainder.parties.flat()].map(({ id, spec }) => [
        id,
        [...(spec.unchecked ?? []), ...(spec.disks.length > 0 ? ['disks'] : [])],
      ]),
    ),
  };
  return answerOf(outcomeOf(parts), summarise(parts), {
    ...parts,
    rejections: rejectionsOf(parts.unhoused, parts.flavors),
  });
}

/** Decides which pools grow, and by how much. It changes nothing. */
export async function scaleOut(
  context: Context,
  plugins: Plugins,
  question: ScaleOutQuestion,
): Promise<ScaleOutAnswer> {
  const fleet = new Fleet(context.state);
  if (question.manual) return orderManually(fleet, question.manual);
  try {
    return await plan(context, plugins, fleet, question);
  } catch (error) {
    if (!(error instanceof PluginFailure)) throw error;
    return answerOf('STRATEGY_FAILED', error.message);
  }
}
