// Checks a strategy's orders against the engine's own constraints, not the request that it was given.
import type { NodeOrders } from '@berth/sdk';
import { printable } from '../format.js';
import { occupy } from '../homes/bin.js';
import type { Homes } from '../homes/homes.js';
import { PluginFailure, type Choice } from '../runner.js';
import type { NodeOrder } from './answer.js';
import { freshBin, type Fleet } from './fleet.js';
import type { Listing, Party } from './market.js';

export interface Purchase {
  readonly orders: Map<Listing, NodeOrder>;
  /** Positions in `parties`. */
  readonly housed: Set<number>;
  readonly passedOver: Map<Listing, { code: string; problem: string }>;
  /** Those left out to keep within `maxNodes`. */
  readonly overBudget: Set<number>;
}

export interface Asked {
  readonly strategy: Choice;
  readonly fleet: Fleet;
  readonly homes: Homes;
  readonly parties: readonly Party[];
  /** What the strategy's demands and offers stand for. */
  readonly asked: readonly number[];
  readonly offered: readonly Listing[];
  readonly maxNodes: number;
}

export function emptyPurchase(): Purchase {
  return { orders: new Map(), housed: new Set(), passedOver: new Map(), overBudget: new Set() };
}

/** It grows the fleet by what is ordered. */
export function readPurchase(
  answer: NodeOrders,
  { strategy, fleet, homes, parties, asked, offered, maxNodes }: Asked,
): Purchase {
  const fail = (problem: string): never => {
    throw new PluginFailure('strategy', strategy, problem);
  };
  const purchase = emptyPurchase();
  const seen = new Set<number | Listing>();
  const once = <Entry extends number | Listing>(entry: Entry | undefined, what: string): Entry => {
    if (entry === undefined || seen.has(entry))
      return fail(`named ${what} that is unknown, or named it twice`);
    seen.add(entry);
    return entry;
  };

  let budget = maxNodes;
  for (const { offer, packing, rationale } of answer.orders) {
    const listing = once(offered[offer], 'an offer');
    const { group, name } = listing;
    const nodes = packing.map((demands) =>
      Array.from(demands, (demand) => once(asked[demand], 'a demand')),
    );
    if (nodes.length === 0 || nodes.some(({ length }) => length === 0))
      fail(`ordered ${name} for nothing`);
    const limit = fleet.limitOn(group, nodes.length);
    if (limit) fail(`ordered ${nodes.length} of ${name}, which ${limit.problem}`);

    for (const at of nodes.splice(budget).flat()) purchase.overBudget.add(at);
    budget -= nodes.length;
    nodes.forEach((node, nth) => {
      const bin = freshBin(group, `\n${offer}\n${nth}`);
      for (const at of node) {
        for (const guest of parties[at]!) {
          const obstacle =
            homes.obstacle(guest, bin)?.problem ??
            (listing.takes[at] === 1 ? undefined : 'does not take it');
          if (obstacle) fail(`put ${guest.id} on a node of ${name} that ${obstacle}`);
          occupy(bin.free, guest, 1);
          homes.company.add(guest.memberships, bin, 1);
        }
        purchase.housed.add(at);
      }
    });
    if (nodes.length === 0) {
      purchase.passedOver.set(listing, {
        code: 'NODE_BUDGET',
        problem: "is beyond the schedule's budget of nodes",
      });
      continue;
    }
    fleet.grow(group, nodes.length);
    const { poolId, flavorId, zone } = group;
    const names = nodes.map((node) =>
      node.flatMap((at) => parties[at]!.map(({ id }) => id)).sort(),
    );
    purchase.orders.set(listing, {
      poolId,
      flavorId,
      zone,
      count: nodes.length,
      packing: names,
      rationale: printable(rationale),
    });
  }

  for (const { offer, code, reason } of answer.passedOver ?? []) {
    const listing = offered[offer];
    if (listing && !seen.has(listing))
      purchase.passedOver.set(listing, { code: printable(code), problem: printable(reason) });
  }
  return purchase;
}
