// Puts what is left of a scale-out to the strategy.
import type { Demand, ScaleOutRequest, Tags } from '@berth/sdk';
import { groupOf, type Membership } from '../homes/company.js';
import type { Context } from '../context.js';
import type { Fleet } from './fleet.js';
import type { Listing, Party } from './market.js';
import { partiesOf } from './parties.js';

const NO_TAGS: Tags = { bears: [], avoids: [] };

/** A tag per group that someone keeps apart in this scope: its members bear it, and they avoid it. */
function taggerFor(parties: readonly Party[], scope: 'node' | 'zone'): (party: Party) => Tags {
  const membershipsOf = (party: Party) => party.flatMap(({ memberships }) => memberships);
  const keptApart = (party: Party) =>
    membershipsOf(party).filter(
      ({ rule }) => rule.strict && rule.mode === 'apart' && rule.scope === scope,
    );
  const tags = new Map(
    [...new Set(parties.flatMap(keptApart).map(groupOf))].map((group, tag) => [group, tag]),
  );
  const tagsOf = (memberships: readonly Membership[]) => [
    ...new Set(memberships.flatMap((membership) => tags.get(groupOf(membership)) ?? [])),
  ];
  return (party) =>
    tags.size === 0
      ? NO_TAGS
      : {
          bears: tagsOf(membershipsOf(party).filter(({ rule }) => !rule.outsider)),
          avoids: tagsOf(keptApart(party)),
        };
}

/** Workloads that must share a zone are held to the best one that can take them all. */
export function pinZones(
  fleet: Fleet,
  parties: readonly Party[],
  listings: readonly Listing[],
): void {
  const partyOf = new Map(parties.flatMap((party, at) => party.map((guest) => [guest, at])));
  const nodesIn = ({ group }: Listing) => fleet.nodesInZone.get(group.zone) ?? 0;
  const open = listings
    .filter(({ closed }) => !closed)
    .sort(
      (a, b) =>
        b.group.pool.priority - a.group.pool.priority ||
        b.group.flavor.priority - a.group.flavor.priority ||
        nodesIn(a) - nodesIn(b),
    );

  for (const guests of partiesOf(parties.flat(), 'zone')) {
    if (guests.length === 1) continue;
    const members = guests.map((guest) => partyOf.get(guest)!);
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

/** `asked` are positions in `parties`. */
export function requestFor(
  { state }: Context,
  fleet: Fleet,
  parties: readonly Party[],
  asked: readonly number[],
  offered: readonly Listing[],
  fallbackPoolId: string | undefined,
): ScaleOutRequest {
  const wanted = asked.map((at) => parties[at]!);
  const extras = [...new Set(wanted.flat().flatMap(({ extra }) => Object.keys(extra)))].sort();
  const [onNode, inZone] = [taggerFor(wanted, 'node'), taggerFor(wanted, 'zone')];
  const amountOf = (amounts: Readonly<Record<string, number>>, resource: string) =>
    Object.hasOwn(amounts, resource) ? amounts[resource]! : 0;

  const demands = wanted.map((party): Demand => {
    const sum = (sizeOf: (guest: Party[number]) => number) =>
      party.reduce((total, guest) => total + sizeOf(guest), 0);
    return {
      names: party.map(({ id }) => id),
      needs: [
        sum(({ spec }) => spec.cpuCores),
        sum(({ spec }) => spec.memoryMiB),
        party.length,
        ...extras.map((resource) => sum(({ extra }) => amountOf(extra, resource))),
      ],
      onNode: onNode(party),
      inZone: inZone(party),
    };
  });

  const zones = [...new Set(offered.map(({ group }) => group.zone))];
  const offers = offered.map(({ group, takes }) => {
    const { cpuCores, memoryMiB, maxWorkloads, extra } = group.flavor;
    return {
      pool: group.poolPosition,
      flavor: group.flavorPosition,
      zone: zones.indexOf(group.zone),
      room: fleet.flavorRoom(group),
      capacity: [
        cpuCores,
        memoryMiB,
        maxWorkloads,
        ...extras.map((resource) => amountOf(extra, resource)),
      ],
      takes:
        asked.length === parties.length
          ? takes.slice()
          : Uint8Array.from(asked, (at) => takes[at]!),
    };
  });

  const { pools } = state.snapshot;
  const fallbackPool = pools.findIndex(({ id }) => id === fallbackPoolId);
  return {
    resources: ['cpuCores', 'memoryMiB', 'workloads', ...extras],
    demands,
    offers,
    poolRoom: Float64Array.from(pools, (pool) => fleet.poolRoom(pool)),
    nodesInZone: Int32Array.from(zones, (zone) => fleet.nodesInZone.get(zone) ?? 0),
    ...(fallbackPool >= 0 && { fallbackPool }),
  };
}
