// Checks a strategy's orders against the engine's own constraints, not the request that it was given.
import type { NodeOrders } from '@berth/sdk';
import { printable } from '../../text/format.js';
import { idOf, put } from '../../constraints/demand.js';
import type { Pools } from '../../plan/pools.js';
import type { Remainder } from '../../plan/set-aside.js';
import type { NodeOrder } from '../../plan/steps.js';
import { PluginFailure, type Choice } from '../../plugins/runner.js';
import { costOfOrder } from './cost.js';
import type { Offer } from './offers.js';

export interface Purchase {
  readonly orders: Map<Offer, NodeOrder>;
  /** Positions in `demands`. */
  readonly housed: Set<number>;
  readonly passedOver: Map<Offer, { code: string; problem: string }>;
  /** Those left out to keep within `maxNodes`. */
  readonly overBudget: Set<number>;
}

export interface Asked {
  readonly strategy: Choice;
  readonly pools: Pools;
  readonly remainder: Remainder;
  /** What the strategy's demands and offers stand for. */
  readonly asked: readonly number[];
  readonly offered: readonly Offer[];
  readonly maxNodes: number;
}

export function emptyPurchase(): Purchase {
  return { orders: new Map(), housed: new Set(), passedOver: new Map(), overBudget: new Set() };
}

/** It grows the pools by what is ordered. */
export function readPurchase(
  answer: NodeOrders,
  {
    strategy,
    pools,
    remainder: { homeless: demands, projection },
    asked,
    offered,
    maxNodes,
  }: Asked,
): Purchase {
  const fail = (problem: string): never => {
    throw new PluginFailure('strategy', strategy, problem);
  };
  const { state } = projection.context;
  const purchase = emptyPurchase();
  const seen = new Set<number | Offer>();
  const once = <Entry extends number | Offer>(entry: Entry | undefined, what: string): Entry => {
    if (entry === undefined || seen.has(entry))
      return fail(`named ${what} that is unknown, or named it twice`);
    seen.add(entry);
    return entry;
  };

  let budget = maxNodes;
  for (const { offer: position, packing, rationale } of answer.orders) {
    const offer = once(offered[position], 'an offer');
    const { group, name } = offer;
    const nodes = packing.map((held) =>
      Array.from(held, (demand) => once(asked[demand], 'a demand')),
    );
    if (nodes.length === 0 || nodes.some(({ length }) => length === 0))
      fail(`ordered ${name} for nothing`);
    const limit = pools.limitOn(group, nodes.length);
    if (limit) fail(`ordered ${nodes.length} of ${name}, which ${limit.problem}`);

    for (const at of nodes.splice(budget).flat()) purchase.overBudget.add(at);
    budget -= nodes.length;
    for (const node of nodes) {
      state.peek(() => {
        for (const at of node) {
          const obstacle =
            offer.misfitOf(demands[at]!)?.problem ??
            (offer.takes[at] === 1 ? undefined : 'does not take it');
          if (obstacle) fail(`put ${idOf(demands[at]!)} on a node of ${name} that ${obstacle}`);
          put(state, demands[at]!, offer.node);
        }
      });
      // Later nodes have to mind the groups that these bring to the zone.
      for (const at of node) {
        if (demands[at]!.memberships.length > 0)
          put(state, demands[at]!, projection.samples.get(group)!.bought);
        purchase.housed.add(at);
      }
    }
    if (nodes.length === 0) {
      purchase.passedOver.set(offer, {
        code: 'NODE_BUDGET',
        problem: "is beyond the schedule's budget of nodes",
      });
      continue;
    }
    pools.grow(group, nodes.length);
    const { poolId, flavorId, zone } = group;
    const names = nodes.map((node) =>
      node.flatMap((at) => demands[at]!.members.map(({ id }) => id)).sort(),
    );
    purchase.orders.set(offer, {
      poolId,
      flavorId,
      zone,
      count: nodes.length,
      ...costOfOrder(group, nodes.length),
      packing: names,
      rationale: printable(rationale),
    });
  }

  for (const { offer: position, code, reason } of answer.passedOver ?? []) {
    const offer = offered[position];
    if (offer && !seen.has(offer))
      purchase.passedOver.set(offer, { code: printable(code), problem: printable(reason) });
  }
  return purchase;
}
