import { EXAMPLES, type Rejection } from '../fit/explain.js';
import { plural } from '../format.js';
import type { Obstacle } from '../migrate/mobility.js';
import type { FlavorVerdict, Unhoused } from './answer.js';
import type { Fleet } from './fleet.js';
import type { Listing, Party } from './market.js';
import type { Purchase } from './purchase.js';

const APART_BY_ZONE = {
  code: 'AFFINITY_TOGETHER',
  problem: 'is not in the zone that its partners go to',
};

export function verdictOn(
  listing: Listing,
  parties: readonly Party[],
  { orders, passedOver }: Purchase,
): FlavorVerdict {
  const { poolId, flavorId, zone } = listing.group;
  const order = orders.get(listing);
  if (order) return { poolId, flavorId, zone, code: 'ORDERED', reason: order.rationale };

  let lost = listing.closed ??
    passedOver.get(listing) ?? { code: 'NOT_CHOSEN', problem: 'was not chosen by the strategy' };
  if (!listing.takes.includes(1)) {
    const nearest = parties.reduce((a, b) => (listing.nearness(b) > listing.nearness(a) ? b : a));
    const { code, problem } = listing.obstacleTo(nearest) ?? APART_BY_ZONE;
    lost = { code, problem: `takes none of the workloads; for ${nearest[0]!.id} it ${problem}` };
  }
  return {
    poolId,
    flavorId,
    zone,
    code: lost.code,
    reason: `${listing.name} ${lost.problem.replace(/\.$/, '')}.`,
  };
}

/** Why the party at `at` has no node. `fleet` has grown by what was ordered. */
export function whyUnhoused(
  fleet: Fleet,
  listings: readonly Listing[],
  party: Party,
  at: number,
): Obstacle {
  const fitting = listings.filter(({ takes }) => takes[at] === 1);
  if (listings.length === 0)
    return {
      code: 'NO_FLAVOR_FITS',
      problem: 'fits no node, and the cluster has no pool with a flavor to order',
    };
  if (fitting.length === 0) {
    const nearness = listings.map((listing) => listing.nearness(party));
    const nearest = listings[nearness.indexOf(Math.max(...nearness))]!;
    const { problem } = nearest.obstacleTo(party) ?? APART_BY_ZONE;
    return {
      code: 'NO_FLAVOR_FITS',
      problem: `fits no flavor; the nearest, ${nearest.name}, ${problem}`,
    };
  }

  const blocked = fitting.map((listing) => ({
    listing,
    obstacle: listing.closed ?? fleet.limitOn(listing.group, 1) ?? listing.obstacleTo(party),
  }));
  if (blocked.some(({ obstacle }) => !obstacle))
    return { code: 'NOT_CHOSEN', problem: 'was given no node by the strategy' };
  // A cooldown is the one that ends by itself.
  const { listing, obstacle } =
    blocked.find((entry) => entry.obstacle!.code === 'FLAVOR_COOLDOWN') ?? blocked[0]!;
  const among =
    fitting.length > 1
      ? `${plural(fitting.length, 'flavor')}, none of which can be ordered:`
      : 'one flavor, and';
  return { code: obstacle!.code, problem: `fits ${among} ${listing.name} ${obstacle!.problem}` };
}

/** One rejection per code: first of the workloads, then of the flavors. */
export function rejectionsOf(
  unhoused: readonly Unhoused[],
  flavors: readonly FlavorVerdict[],
): Rejection[] {
  const grouped = (
    entries: readonly { id: string; code: string; reason: string }[],
    noun: string,
  ) =>
    [...new Set(entries.map(({ code }) => code))].map((code): Rejection => {
      const alike = entries.filter((entry) => entry.code === code);
      const rest =
        alike.length > 1 ? ` The same goes for ${plural(alike.length - 1, `more ${noun}`)}.` : '';
      const exampleIds = [...new Set(alike.map(({ id }) => id))].slice(0, EXAMPLES);
      return {
        workload: noun === 'workload' ? alike[0]!.id : null,
        code,
        count: alike.length,
        message: alike[0]!.reason + rest,
        exampleIds,
      };
    });
  return [
    ...grouped(
      unhoused.map((entry) => ({ ...entry, id: entry.workload })),
      'workload',
    ),
    ...grouped(
      flavors
        .filter(({ code }) => code !== 'ORDERED')
        .map((entry) => ({ ...entry, id: entry.flavorId })),
      'flavor',
    ),
  ];
}
