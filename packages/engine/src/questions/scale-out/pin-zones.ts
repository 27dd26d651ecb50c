import { costOf, isSpecialized } from '@berth/sdk';
import type { Demand } from '../../constraints/demand.js';
import { keptTogether } from '../../packing/partners.js';
import type { Pools } from '../../plan/pools.js';
import type { Offer } from './offers.js';

/** Compares lists of figures, the first that differs deciding. */
export function ascending(a: readonly number[], b: readonly number[]): number {
  const at = a.findIndex((figure, position) => figure !== b[position]);
  return at < 0 ? 0 : a[at]! - b[at]!;
}

/**
 * Workloads that must share a zone are held to the one that takes the most of them. Priority comes
 * next, then doing without specialized flavors, then cost, and then the fewest nodes.
 */
export function pinZones(pools: Pools, demands: readonly Demand[], offers: readonly Offer[]): void {
  const positions = new Map(demands.map((demand, at) => [demand, at]));
  const open = offers
    .filter(({ closed }) => !closed)
    .map(({ group: { zone, pool, flavor }, takes }) => ({
      zone,
      takes,
      figures: [-pool.priority, -flavor.priority, Number(isSpecialized(flavor)), costOf(flavor)],
    }));
  const zones = [...new Set(open.map(({ zone }) => zone))];

  /** The sums, over the members, of the figures of the best offer for each. Lower is better. */
  const rankOf = (zone: string | null, members: readonly number[]) => {
    const best = members.flatMap((at) =>
      open
        .filter((offer) => offer.zone === zone && offer.takes[at] === 1)
        .map(({ figures }) => figures)
        .sort(ascending)
        .slice(0, 1),
    );
    const sums = best.reduce(
      (total, figures) => total.map((sum, at) => sum + figures[at]!),
      [0, 0, 0, 0],
    );
    return [-best.length, ...sums, pools.nodesInZone.get(zone) ?? 0];
  };

  for (const partners of keptTogether(demands, 'zone')) {
    if (partners.length === 1) continue;
    const members = partners.map((demand) => positions.get(demand)!);
    const [chosen] = zones
      .map((zone) => ({ zone, rank: rankOf(zone, members) }))
      .sort((a, b) => ascending(a.rank, b.rank));
    for (const { zone, takes } of open) {
      if (zone !== chosen!.zone) for (const at of members) takes[at] = 0;
    }
  }
}
