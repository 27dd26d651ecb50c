// Why an offer lost, in the words of a decision.
import { decidingFigure, differ, type Merit } from './merit.js';
import type { Offer } from './model.js';

/** The steps at which an offer can lose, in the order they are taken. */
export const STEPS = [
  'NODE_BUDGET',
  'POOL_LIMIT',
  'ZONE_ANTI_AFFINITY',
  'FALLBACK_POOL',
  'POOL_PRIORITY',
  'FLAVOR_PRIORITY',
  'UNNEEDED_EXTRA',
  'FEWER_WORKLOADS',
  'HIGHER_COST',
  'MORE_CORES',
  'MORE_MEMORY',
  'ZONE_BOUND',
  'ZONE_BALANCE',
  'TIE',
] as const;

export interface Loss {
  readonly offer: Offer;
  readonly code: (typeof STEPS)[number];
  /** Completes a sentence that starts with the loser. */
  readonly reason: string;
  /** The same from the winner's side, where it is why that one won. */
  readonly advantage?: string;
}

const figure = (value: number) => String(Math.round(value * 1000) / 1000);

export const counted = (value: number, noun: string): string =>
  `${figure(value)} ${noun}${value === 1 ? '' : 's'}`;

export const memory = (mebibytes: number): string =>
  mebibytes % 256 === 0 ? `${figure(mebibytes / 1024)} GiB` : `${figure(mebibytes)} MiB`;

/** A cost is in money only where every flavor in it has a price. */
export function costText(cost: number, offers: readonly Offer[]): string {
  const isPriced = offers.every(({ flavor }) => flavor.price !== undefined);
  return isPriced ? `${Number(cost.toPrecision(10))} an hour` : `${figure(cost)} by size`;
}

const nameOf = ({ pool, flavor }: Offer) => `${pool.id}/${flavor.id}`;

export const zoneOf = ({ flavor }: Offer) =>
  flavor.zone ? `zone ${flavor.zone}` : 'the unnamed zone';

export const lostToPoolLimit = (offer: Offer): Loss => ({
  offer,
  code: 'POOL_LIMIT',
  reason: `has no room left: this plan takes pool ${offer.pool.id} to its limit of ${counted(offer.pool.maxNodes ?? 0, 'node')}`,
});

export const lostToAntiAffinity = (offer: Offer): Loss => ({
  offer,
  code: 'ZONE_ANTI_AFFINITY',
  reason: `is in ${zoneOf(offer)}, where this plan puts workloads that the remaining ones must avoid`,
});

export const lostToFallbackPool = (offer: Offer, { pool }: Offer): Loss => ({
  offer,
  code: 'FALLBACK_POOL',
  reason: `is outside pool ${pool.id}, whose other flavors go first in a fallback`,
  advantage: `a fallback stays in pool ${pool.id} while it has a flavor left`,
});

export const lostOnPoolPriority = (offer: Offer, { pool }: Offer): Loss => ({
  offer,
  code: 'POOL_PRIORITY',
  reason: `has pool priority ${offer.pool.priority}, against ${pool.priority} for pool ${pool.id}`,
  advantage: `it has the highest pool priority: ${pool.priority}, against ${offer.pool.priority} for pool ${offer.pool.id}`,
});

export const lostOnFlavorPriority = (offer: Offer, winner: Offer): Loss => ({
  offer,
  code: 'FLAVOR_PRIORITY',
  reason: `has flavor priority ${offer.flavor.priority}, against ${winner.flavor.priority} for ${nameOf(winner)}`,
  advantage: `it has the highest flavor priority: ${winner.flavor.priority}, against ${offer.flavor.priority} for ${nameOf(offer)}`,
});

export const lostAsSpecialized = (offer: Offer): Loss => ({
  offer,
  code: 'UNNEEDED_EXTRA',
  reason: `has a GPU or another dear resource, and the workloads that are left do not ask for it`,
  advantage: `they do not ask for the extra resources of ${nameOf(offer)}`,
});

export const lostToSpecialized = (offer: Offer, winner: Offer): Loss => ({
  offer,
  code: 'FEWER_WORKLOADS',
  reason: `is not needed: what it could house fits beside workloads that need ${nameOf(winner)}`,
  advantage: `it takes workloads that ${nameOf(offer)} does not`,
});

export const lostToMix = (offer: Offer, mix: string): Loss => ({
  offer,
  code: 'HIGHER_COST',
  reason: `costs ${costText(offer.cost, [offer])} for each node, and is not in ${mix}`,
});

/** Between flavors with no price, the resource that makes one dearer says more than its cost does. */
function tellingFigure(
  merit: Merit,
  best: Merit,
  offers: readonly Offer[],
): keyof Merit | undefined {
  const deciding = decidingFigure(merit, best);
  if (deciding !== 'cost' || offers.some(({ flavor }) => flavor.price !== undefined))
    return deciding;
  const resource = differ(merit.cpuCores, best.cpuCores) ? 'cpuCores' : 'memoryMiB';
  return merit[resource] > best[resource] ? resource : 'cost';
}

/** `merit` is what its packing reached or, if it was never packed, the best it could reach. */
export function lostOnMerit(
  offer: Offer,
  { merit, packed }: { merit: Merit; packed: boolean },
  winner: Offer,
  best: Merit,
): Loss {
  const [atMost, atLeast] = packed ? ['', ''] : ['at most ', 'at least '];
  const workloads = counted(best.workloads, 'workload');
  switch (tellingFigure(merit, best, [offer, winner])) {
    case 'workloads':
      return {
        offer,
        code: 'FEWER_WORKLOADS',
        reason: `houses ${atMost}${counted(merit.workloads, 'workload')}, against ${best.workloads} for ${nameOf(winner)}`,
        advantage: `it houses the most workloads: ${best.workloads}, against ${atMost}${merit.workloads} for ${nameOf(offer)}`,
      };
    case 'cost': {
      const [own, lowest] = [costText(merit.cost, [offer]), costText(best.cost, [winner])];
      return {
        offer,
        code: 'HIGHER_COST',
        reason: `costs ${atLeast}${own} for ${workloads}, against ${lowest} for ${nameOf(winner)}`,
        advantage: `it costs the least: ${lowest}, against ${atLeast}${own} for ${nameOf(offer)}`,
      };
    }
    case 'cpuCores':
      return {
        offer,
        code: 'MORE_CORES',
        reason: `needs ${atLeast}${counted(merit.cpuCores, 'core')} for ${workloads}, against ${figure(best.cpuCores)} for ${nameOf(winner)}`,
        advantage: `it needs the fewest cores: ${figure(best.cpuCores)}, against ${atLeast}${figure(merit.cpuCores)} for ${nameOf(offer)}`,
      };
    default:
      return {
        offer,
        code: 'MORE_MEMORY',
        reason: `needs ${atLeast}${memory(merit.memoryMiB)} of memory for ${workloads}, against ${memory(best.memoryMiB)} for ${nameOf(winner)}`,
        advantage: `it needs the least memory: ${memory(best.memoryMiB)}, against ${atLeast}${memory(merit.memoryMiB)} for ${nameOf(offer)}`,
      };
  }
}

/** `nodes` is what the loser's zone has, and `winnerNodes` what the winner's had before its last node. */
export function lostOnZone(offer: Offer, nodes: number, winner: Offer, winnerNodes: number): Loss {
  if (offer.zone === winner.zone || nodes === winnerNodes) {
    const zones = offer.zone === winner.zone ? '' : `, with ${counted(nodes, 'node')} in each zone`;
    const named = (each: Offer) => nameOf(each) + (zones ? ` in ${zoneOf(each)}` : '');
    return {
      offer,
      code: 'TIE',
      reason: `ties with ${named(winner)}${zones}, and comes later by id`,
      advantage: `it ties with ${named(offer)}${zones}, and comes first by id`,
    };
  }
  return {
    offer,
    code: 'ZONE_BALANCE',
    reason: `is in ${zoneOf(offer)}, which has ${counted(nodes, 'node')}, against ${winnerNodes} in ${zoneOf(winner)}`,
    advantage: `${zoneOf(winner)} has ${counted(winnerNodes, 'node')}, against ${nodes} in ${zoneOf(offer)}`,
  };
}

export const lostToBoundWorkloads = (offer: Offer, winner: Offer): Loss => ({
  offer,
  code: 'ZONE_BOUND',
  reason: `is not needed: what it could house fits beside workloads that need another zone's nodes, such as those in ${zoneOf(winner)}`,
});

export const lostOnTie = (offer: Offer, winner: Offer): Loss => ({
  offer,
  code: 'TIE',
  reason: `ties with ${nameOf(winner)} on workloads, cost, cores and memory, and would leave the zones no more even`,
  advantage: `it ties with ${nameOf(offer)}, which would leave the zones no more even`,
});
