// Puts what is left of a scale-out to the strategy.
import type { ScaleOutRequest, Tags } from '@berth/sdk';
import type { Demand } from '../../constraints/demand.js';
import { freeOf } from '../../constraints/limits.js';
import { hardLimits } from '../../constraints/resources.js';
import { keptTogether } from '../../packing/partners.js';
import type { Pools } from '../../plan/pools.js';
import type { Context } from '../../state/context.js';
import { groupOf, type Membership } from '../../state/groups.js';
import type { Offer } from './offers.js';

const NO_TAGS: Tags = { bears: [], avoids: [] };

/** A tag per group that someone keeps apart in this scope: its members bear it, and they avoid it. */
function taggerFor(demands: readonly Demand[], scope: 'node' | 'zone'): (demand: Demand) => Tags {
  const keptApart = (demand: Demand) =>
    demand.memberships.filter(
      ({ rule }) => rule.strict && rule.mode === 'apart' && rule.scope === scope,
    );
  const tags = new Map(
    [...new Set(demands.flatMap(keptApart).map(groupOf))].map((group, tag) => [group, tag]),
  );
  const tagsOf = (memberships: readonly Membership[]) => [
    ...new Set(memberships.flatMap((membership) => tags.get(groupOf(membership)) ?? [])),
  ];
  return (demand) =>
    tags.size === 0
      ? NO_TAGS
      : {
          bears: tagsOf(demand.memberships.filter(({ rule }) => !rule.outsider)),
          avoids: tagsOf(keptApart(demand)),
        };
}

/** Workloads that must share a zone are held to the best one that can take them all. */
export function pinZones(pools: Pools, demands: readonly Demand[], offers: readonly Offer[]): void {
  const positions = new Map(demands.map((demand, at) => [demand, at]));
  const nodesIn = ({ group }: Offer) => pools.nodesInZone.get(group.zone) ?? 0;
  const open = offers
    .filter(({ closed }) => !closed)
    .sort(
      (a, b) =>
        b.group.pool.priority - a.group.pool.priority ||
        b.group.flavor.priority - a.group.flavor.priority ||
        nodesIn(a) - nodesIn(b),
    );

  for (const partners of keptTogether(demands, 'zone')) {
    if (partners.length === 1) continue;
    const members = partners.map((demand) => positions.get(demand)!);
    const housedIn = (zone: string | null) =>
      members.filter((at) =>
        open.some(({ group, takes }) => group.zone === zone && takes[at] === 1),
      ).length;
    const zones = [...new Set(open.map(({ group }) => group.zone))];
    const housed = zones.map(housedIn);
    const chosen = zones[housed.indexOf(Math.max(...housed))];
    for (const { group, takes } of open) {
      if (group.zone !== chosen) for (const at of members) takes[at] = 0;
    }
  }
}

/** `context` is the projection's, and `asked` are positions in `demands`. */
export function requestFor(
  context: Context,
  pools: Pools,
  demands: readonly Demand[],
  asked: readonly number[],
  offered: readonly Offer[],
  fallbackPoolId: string | undefined,
): ScaleOutRequest {
  const { state } = context;
  const wanted = asked.map((at) => demands[at]!);
  const extras = [...new Set(wanted.flatMap(({ need }) => Object.keys(need.extra)))].sort();
  const [onNode, inZone] = [taggerFor(wanted, 'node'), taggerFor(wanted, 'zone')];
  const amountOf = (amounts: Readonly<Record<string, number>>, resource: string) =>
    Object.hasOwn(amounts, resource) ? amounts[resource]! : 0;

  const described = wanted.map((demand) => {
    const { need, members } = demand;
    return {
      names: members.map(({ id }) => id),
      needs: [
        need.allocatedCpuCores,
        need.allocatedMemoryMiB,
        members.length,
        ...extras.map((resource) => amountOf(need.extra, resource)),
      ],
      onNode: onNode(demand),
      inZone: inZone(demand),
    };
  });

  const zones = [...new Set(offered.map(({ group }) => group.zone))];
  const offers = offered.map(({ group, takes, node }) => {
    const { cpuCores, memoryMiB, maxWorkloads, extra } = group.flavor;
    // A ceiling below 1 leaves part of a node unused.
    const within = (size: number, column: Float64Array) =>
      Math.min(
        size,
        ...hardLimits(context)
          .filter(({ total, ratio }) => total === column && ratio < 1)
          .map((limit) => freeOf(limit, node)),
      );
    return {
      pool: group.poolPosition,
      flavor: group.flavorPosition,
      zone: zones.indexOf(group.zone),
      room: pools.flavorRoom(group),
      capacity: [
        within(cpuCores, state.index.cpuCores),
        within(memoryMiB, state.index.memoryMiB),
        maxWorkloads,
        ...extras.map((resource) => amountOf(extra, resource)),
      ],
      takes:
        asked.length === demands.length
          ? takes.slice()
          : Uint8Array.from(asked, (at) => takes[at]!),
    };
  });

  const fallbackPool = state.snapshot.pools.findIndex(({ id }) => id === fallbackPoolId);
  return {
    resources: ['cpuCores', 'memoryMiB', 'workloads', ...extras],
    demands: described,
    offers,
    poolRoom: Float64Array.from(state.snapshot.pools, (pool) => pools.poolRoom(pool)),
    nodesInZone: Int32Array.from(zones, (zone) => pools.nodesInZone.get(zone) ?? 0),
    ...(fallbackPool >= 0 && { fallbackPool }),
  };
}
