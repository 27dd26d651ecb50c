import { groupBy, minBy } from '../../collections/collections.js';
import { EXAMPLES, type Rejection } from '../../constraints/explain.js';
import { plural } from '../../text/format.js';
import type { Violation } from '../../constraints/check.js';
import { idOf, type Demand } from '../../constraints/demand.js';
import { hasSpread, SPREAD } from '../../constraints/spread.js';
import type { FlavorVerdict, Unhoused } from './answer.js';
import type { Pools } from '../../plan/pools.js';
import type { Offer } from './offers.js';
import type { Purchase } from './purchase.js';

const APART_BY_ZONE = {
  code: 'AFFINITY_TOGETHER',
  problem: 'is not in the zone that its partners go to',
};

const OTHER_DOMAIN = { code: SPREAD, problem: 'is not in the domain that its spread group needs' };

/** Why an offer that could take a demand was not put to the strategy for it. */
const pinOf = (demand: Demand) => (hasSpread(demand) ? OTHER_DOMAIN : APART_BY_ZONE);

export function verdictOn(
  offer: Offer,
  demands: readonly Demand[],
  { orders, passedOver }: Purchase,
): FlavorVerdict {
  const { poolId, flavorId, zone } = offer.group;
  const order = orders.get(offer);
  if (order) return { poolId, flavorId, zone, code: 'ORDERED', reason: order.rationale };

  let lost = offer.closed ??
    passedOver.get(offer) ?? { code: 'NOT_CHOSEN', problem: 'was not chosen by the strategy' };
  if (!offer.takes.includes(1)) {
    const nearest = minBy(demands, (demand) => -offer.nearness(demand))!;
    const { code, problem } = offer.obstacleTo(nearest) ?? pinOf(nearest);
    lost = { code, problem: `takes none of the workloads; for ${idOf(nearest)} it ${problem}` };
  }
  const reason = `${offer.name} ${lost.problem.replace(/\.$/, '')}.`;
  return { poolId, flavorId, zone, code: lost.code, reason };
}

/** Why the demand at `at` has no node. `pools` has grown by what was ordered. */
export function whyUnhoused(
  pools: Pools,
  offers: readonly Offer[],
  demand: Demand,
  at: number,
): Violation {
  const fitting = offers.filter(({ takes }) => takes[at] === 1);
  if (offers.length === 0)
    return {
      code: 'NO_FLAVOR_FITS',
      problem: 'fits no node, and the cluster has no pool with a flavor to order',
    };
  if (fitting.length === 0) {
    const nearest = minBy(offers, (offer) => -offer.nearness(demand))!;
    const { problem } = nearest.obstacleTo(demand) ?? pinOf(demand);
    return {
      code: 'NO_FLAVOR_FITS',
      problem: `fits no flavor; the nearest, ${nearest.name}, ${problem}`,
    };
  }

  const blocked = fitting.map((offer) => ({
    offer,
    obstacle: offer.closed ?? pools.limitOn(offer.group, 1) ?? offer.obstacleTo(demand),
  }));
  if (blocked.some(({ obstacle }) => !obstacle))
    return { code: 'NOT_CHOSEN', problem: 'was given no node by the strategy' };
  // A cooldown is the one that ends by itself.
  const { offer, obstacle } =
    blocked.find((entry) => entry.obstacle!.code === 'FLAVOR_COOLDOWN') ?? blocked[0]!;
  const among =
    fitting.length > 1
      ? `${plural(fitting.length, 'flavor')}, none of which can be ordered:`
      : 'one flavor, and';
  return { code: obstacle!.code, problem: `fits ${among} ${offer.name} ${obstacle!.problem}` };
}

function byCode(entries: readonly (Unhoused | FlavorVerdict)[], noun: string): Rejection[] {
  return [...groupBy(entries, ({ code }) => code)].map(([code, alike]) => {
    const [first] = alike as [Unhoused | FlavorVerdict];
    const ids = new Set(alike.map((one) => ('workload' in one ? one.workload : one.flavorId)));
    const rest =
      alike.length > 1 ? ` The same goes for ${plural(alike.length - 1, `more ${noun}`)}.` : '';
    return {
      workload: 'workload' in first ? first.workload : null,
      code,
      count: alike.length,
      message: first.reason + rest,
      exampleIds: [...ids].slice(0, EXAMPLES),
    };
  });
}

/** One rejection per code: first of the workloads, then of the flavors. */
export function rejectionsOf(
  unhoused: readonly Unhoused[],
  flavors: readonly FlavorVerdict[],
): Rejection[] {
  const lost = flavors.filter(({ code }) => code !== 'ORDERED');
  return [...byCode(unhoused, 'workload'), ...byCode(lost, 'flavor')];
}
