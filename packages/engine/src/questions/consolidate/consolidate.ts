import { linkedSets, sumBy } from '../../collections/collections.js';
import { explainRejections } from '../../constraints/explain.js';
import type { Refusal } from '../../plan/emptying.js';
import { Pools } from '../../plan/pools.js';
import { stepsOf } from '../../plan/steps.js';
import type { Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { namedNode } from '../../text/names.js';
import type { PlanQuestion } from '../question.js';
import { passedOverFor } from '../scale-in/choose.js';
import { requirePool, uncheckedOn } from '../scale-in/scale-in.js';
import { rounded } from '../scale-out/cost.js';
import { ruledOut, verdictOf, type NodeVerdict } from '../verdict.js';
import type { Change, ConsolidationAnswer } from './answer.js';
import { awaitedBy, choose, type Chosen } from './choose.js';
import { Prices } from './prices.js';
import { consolidateInputSchema, type ConsolidateInput } from './request.js';
import { paybackSeconds, priceOfAll, refusalOf, workloadsOf } from './selection.js';
import { stepsFor } from './steps.js';
import { conclude } from './summary.js';

const scaling = (context: Context) => ({ ...context, isScaling: true });

/** A node that stays could be neither removed nor replaced. */
function refusalsOf({ options, refused }: Chosen): Map<number, Refusal> {
  const complete = (one: Refusal) =>
    options.offers.length > 0 && one.code !== 'DISRUPTION_BUDGET' && one.code !== 'NOT_WORTH_IT'
      ? `${one.explain()}; no flavor of its zone and priority would save enough in its place`
      : one.explain();
  return new Map([...refused].map(([node, one]) => [node, refusalOf(one.code, complete(one))]));
}

function unpricedOf({ state }: Context, prices: Prices) {
  return prices.billed
    .filter((node) => prices.unit === 'PRICE' && prices.ofNodes[node] === undefined)
    .map((node) => {
      const { id, poolId = null, flavorId = null } = state.snapshot.nodes[node]!;
      return { ...namedNode(state.index, id), poolId, flavorId };
    });
}

/** A removal that needs no new node is a change of its own, wherever its work ends up. */
function changesOf(chosen: Chosen): Change[] {
  const { options, removed, bought, outright } = chosen;
  const links = [...awaitedBy(options, chosen)]
    .filter(([node]) => !outright.has(node))
    .map(([node, awaited]) => [node, ...awaited]);
  return linkedSets([...removed.keys(), ...bought.keys()], links).map((nodes) => {
    const going = nodes.filter((node) => removed.has(node));
    const coming = nodes.filter((node) => bought.has(node));
    return {
      nodeIds: going.map((node) => options.context.state.index.nodeId(node)),
      paybackSeconds: Math.ceil(paybackSeconds(options, going, coming)),
      share: 1 - priceOfAll(options, coming) / priceOfAll(options, going),
    };
  });
}

async function answer(context: Context, plugins: Plugins, input: ConsolidateInput) {
  if (input.poolId !== undefined) requirePool(context, input.poolId);
  const chosen = await choose(scaling(context), plugins, input);
  const { options, removed, bought, migrations } = chosen;
  const { prices } = options;
  const saving = priceOfAll(options, removed.keys()) - priceOfAll(options, bought.keys());
  const passedOver = [...options.passedOver, ...passedOverFor(refusalsOf(chosen))];
  const parts = {
    unit: prices.unit,
    saving: rounded(saving),
    costBefore: rounded(prices.total),
    costAfter: rounded(
      priceOfAll(options, bought.keys()) +
        sumBy(prices.billed, (node) => (removed.has(node) ? 0 : (prices.ofNodes[node] ?? 0))),
    ),
    disturbed: sumBy(removed.keys(), (node) => workloadsOf(options, node)),
    ...stepsFor(chosen),
    ...(migrations && { migrations }),
    changes: changesOf(chosen),
    unpriced: unpricedOf(context, prices),
    unchecked: uncheckedOn(context, passedOver),
    rejections: explainRejections(context.state, null, passedOver),
  };
  return { answer: { ...conclude(parts, options.whyNoOffers), ...parts } };
}

/** What each step adds to the bill as prices are now. It is NaN where that is unknown. */
function costsOf(context: Context, plan: ConsolidationAnswer): number[] {
  const [prices, pools] = [new Prices(context), new Pools(context.state)];
  return stepsOf(plan).map(({ kind, details }) => {
    if (kind === 'NODE_REMOVAL')
      return -(prices.ofNodes[context.state.index.nodePosition(details.nodeId) ?? -1] ?? NaN);
    if (kind !== 'NODE_ORDER') return 0;
    const group = pools.group(details);
    return details.count * ((group && prices.ofFlavor(group.flavor)) ?? NaN);
  });
}

async function whyNotRemove(
  context: Context,
  plugins: Plugins,
  input: ConsolidateInput,
  { removals }: ConsolidationAnswer,
  node: number,
): Promise<NodeVerdict> {
  const { index } = context.state;
  const [nodeId, name] = [index.nodeId(node), index.nodeName(node)];
  const subject = { workload: null, chosenNodeId: null };
  const removal = removals.find((entry) => entry.nodeId === nodeId);
  if (removal) return verdictOf({ ...subject, chosenNodeId: nodeId }, 'CHOSEN', removal.rationale);

  const chosen = await choose(scaling(context), plugins, input);
  const refusal =
    refusalsOf(chosen).get(node) ??
    refusalOf('NOT_CHOSEN', 'was kept by a rule that this version of Berth does not apply');
  return (
    ruledOut(subject, name, node, chosen.options.checks) ??
    verdictOf(subject, refusal.code, `${name} ${refusal.explain()}.`)
  );
}

/** Finds the cheapest fleet that holds the work. */
export const consolidate: PlanQuestion<ConsolidateInput, { answer: ConsolidationAnswer }> = {
  schema: consolidateInputSchema,
  method: { name: 'cheapest-fleet', version: '1', options: {} },
  answer,
  failure(context, _, summary) {
    const prices = new Prices(context);
    const cost = rounded(prices.total);
    const figures = {
      unit: prices.unit,
      saving: 0,
      costBefore: cost,
      costAfter: cost,
      disturbed: 0,
    };
    const lists = { orders: [], removals: [], changes: [], unchecked: [], rejections: [] };
    const unpriced = unpricedOf(context, prices);
    return { answer: { outcome: 'STRATEGY_FAILED', summary, ...figures, ...lists, unpriced } };
  },
  terms: (context, _, plan) => ({
    removing: {
      requireFit: true,
      nodeSelector: context.policy.scaleIn.nodeSelector,
      consolidates: true,
    },
    buyingFor: { source: 'replacement', workloads: [] },
    costs: costsOf(context, plan),
  }),
  whyNot: async (context, plugins, input, plan, { node }) => [
    await whyNotRemove(context, plugins, input, plan, node),
  ],
};
