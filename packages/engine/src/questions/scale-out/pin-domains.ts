// Gives each workload with a spread rule a domain, before the strategy packs them and chooses flavors.
import { costOf, isSpecialized } from '@berth/sdk';
import { increase, sumBy } from '../../collections/collections.js';
import { passesAll, SLACK } from '../../constraints/check.js';
import { put, type Demand } from '../../constraints/demand.js';
import { hasSpread, inPasses, spreadChecks, type SpreadCheck } from '../../constraints/spread.js';
import type { Pools } from '../../plan/pools.js';
import type { Remainder } from '../../plan/set-aside.js';
import type { Offer } from './offers.js';
import { ascending } from './pin-zones.js';

/** The shares of a node's CPU, memory and workload slots that a demand takes. */
function sharesOf({ need, members }: Demand, { group: { flavor } }: Offer): number[] {
  return [
    need.allocatedCpuCores / flavor.cpuCores,
    need.allocatedMemoryMiB / flavor.memoryMiB,
    members.length / flavor.maxWorkloads,
  ];
}

/** A rough count of the nodes that the demands so far need, so that the limits are shared among the domains. */
class Estimate {
  readonly #nodes = new Map<unknown, number>();
  /** By offer, what is left of its nodes, as in `sharesOf`. */
  readonly #free = new Map<Offer, number[]>();

  constructor(
    private readonly pools: Pools,
    private budget: number,
  ) {}

  hasRoom(offer: Offer, demand: Demand): boolean {
    const free = this.#free.get(offer);
    return !!free && sharesOf(demand, offer).every((share, at) => share <= free[at]! + SLACK);
  }

  mayGrow({ group }: Offer): boolean {
    return (
      this.budget > 0 &&
      (this.#nodes.get(group) ?? 0) < this.pools.flavorRoom(group) &&
      (this.#nodes.get(group.pool) ?? 0) < this.pools.poolRoom(group.pool)
    );
  }

  add(offer: Offer, demand: Demand): void {
    if (!this.hasRoom(offer, demand)) {
      this.budget--;
      for (const counted of [offer.group, offer.group.pool]) increase(this.#nodes, counted, 1);
      this.#free.set(offer, [1, 1, 1]);
    }
    const shares = sharesOf(demand, offer);
    this.#free.set(
      offer,
      this.#free.get(offer)!.map((free, at) => free - shares[at]!),
    );
  }
}

const domainsOf = (checks: readonly SpreadCheck[], { node }: Offer) =>
  checks.map(({ topology }) => topology.domainOf[node]).join();

/**
 * Houses the workloads one at a time, as a scheduler would, and holds each to the offers of the domain
 * that it came to. Returns those that need no new node once the others have evened their groups out.
 */
export function pinDomains(
  pools: Pools,
  { homeless: demands, packer, projection }: Remainder,
  offers: readonly Offer[],
  maxNodes: number,
): Set<Demand> {
  const { state } = projection.context;
  const waiting = new Set<Demand>();
  // With no budget at all, the workloads are still put to the strategy, so that the answer blames the budget.
  const estimate = new Estimate(pools, maxNodes || Infinity);
  const acrossNodes = (demand: Demand) =>
    spreadChecks(state, demand).filter(({ isByNode }) => !isByNode);
  const narrow = (at: number, keeps: (offer: Offer) => boolean) => {
    for (const offer of offers) if (offer.takes[at] === 1 && !keeps(offer)) offer.takes[at] = 0;
  };

  const house = (at: number): boolean => {
    const demand = demands[at]!;
    const free = demand.members.length === 1 ? packer.find(demand) : undefined;
    if (free !== undefined) {
      put(state, demand, free);
      waiting.add(demand);
      narrow(at, () => false);
      return true;
    }
    const checks = acrossNodes(demand);
    const rankOf = (offer: Offer) => {
      const { pool, flavor, zone } = offer.group;
      return [
        Number(!estimate.hasRoom(offer, demand)),
        -pool.priority,
        -flavor.priority,
        Number(isSpecialized(flavor)),
        sumBy(checks, (check) => check.countAt(offer.node)),
        Math.max(...sharesOf(demand, offer)),
        costOf(flavor),
        pools.nodesInZone.get(zone) ?? 0,
      ];
    };
    const [best] = offers
      .filter((offer) => !offer.closed && offer.takes[at] === 1 && passesAll(checks, offer.node))
      .filter((offer) => estimate.hasRoom(offer, demand) || estimate.mayGrow(offer))
      .map((offer) => ({ offer, rank: rankOf(offer) }))
      .sort((a, b) => ascending(a.rank, b.rank));
    if (!best) return false;
    estimate.add(best.offer, demand);
    put(state, demand, projection.samples.get(best.offer.group)!.bought);
    narrow(at, (offer) => domainsOf(checks, offer) === domainsOf(checks, best.offer));
    return true;
  };

  state.peek(() => {
    const spread = [...demands.keys()].filter(
      (at) => hasSpread(demands[at]!) && acrossNodes(demands[at]!).length > 0,
    );
    for (const at of inPasses(spread, () => true, house)) {
      // A closed offer in the right domain is what the answer should name.
      const checks = acrossNodes(demands[at]!);
      narrow(at, ({ closed, node }) => closed !== undefined && passesAll(checks, node));
    }
  });
  return waiting;
}
