// Puts what is left of a scale-out to the strategy.
import type { ScaleOutRequest, Tags } from '@berth/sdk';
import { increase } from '../../collections/collections.js';
import type { Demand } from '../../constraints/demand.js';
import { freeOf } from '../../constraints/limits.js';
import { hardLimits } from '../../constraints/resources.js';
import { spreadChecks } from '../../constraints/spread.js';
import type { Pools } from '../../plan/pools.js';
import type { Context } from '../../state/context.js';
import { groupOf, type Membership } from '../../state/groups.js';
import type { Offer } from './offers.js';

const NO_TAGS: Tags = { bears: [], avoids: [] };

const countIn = (group: string, { memberships }: Demand) =>
  memberships.filter((one) => one.rule.spread && !one.rule.outsider && groupOf(one) === group)
    .length;

/** By spread group, how many members a new node may have, where the demands bring more. */
function limitsPerNode({ state }: Context, demands: readonly Demand[]): Map<string, number> {
  const [limits, members] = [new Map<string, number>(), new Map<string, number>()];
  for (const demand of demands) {
    for (const one of demand.memberships)
      if (one.rule.spread && !one.rule.outsider) increase(members, groupOf(one), 1);
    for (const { isByNode, group, limit } of spreadChecks(state, demand))
      if (isByNode) limits.set(group, Math.min(limit, limits.get(group) ?? Infinity));
  }
  return new Map([...limits].filter(([group, limit]) => limit < (members.get(group) ?? 0)));
}

/**
 * A tag per group that someone keeps apart in this scope: its members bear it, and they avoid it.
 * The same goes for the spread groups whose members must each be `alone`.
 */
function taggerFor(
  demands: readonly Demand[],
  scope: 'node' | 'zone',
  alone: ReadonlySet<string> = new Set(),
): (demand: Demand) => Tags {
  const keptApart = (demand: Demand) =>
    demand.memberships.filter(({ rule, tenant }) =>
      rule.spread
        ? alone.has(groupOf({ rule, tenant })) && !rule.spread.countedOnly
        : rule.strict && rule.mode === 'apart' && rule.scope === scope,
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
  const limits = [...limitsPerNode(context, wanted)];
  const alone = new Set(limits.flatMap(([group, limit]) => (limit === 1 ? [group] : [])));
  const limited = limits.filter(([group]) => !alone.has(group));
  const [onNode, inZone] = [taggerFor(wanted, 'node', alone), taggerFor(wanted, 'zone')];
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
        ...limited.map(([group, limit]) => Math.min(limit, countIn(group, demand))),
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
        ...limited.map(([, limit]) => limit),
      ],
      takes:
        asked.length === demands.length
          ? takes.slice()
          : Uint8Array.from(asked, (at) => takes[at]!),
    };
  });

  const fallbackPool = state.snapshot.pools.findIndex(({ id }) => id === fallbackPoolId);
  return {
    resources: [
      'cpuCores',
      'memoryMiB',
      'workloads',
      ...extras,
      ...limited.map((_, at) => `spread ${at}`),
    ],
    demands: described,
    offers,
    poolRoom: pools.poolRooms(),
    nodesInZone: Int32Array.from(zones, (zone) => pools.nodesInZone.get(zone) ?? 0),
    ...(fallbackPool >= 0 && { fallbackPool }),
  };
}
