// Which flavors could take which workloads, and which can be ordered at all.
import { labelOf } from '@berth/sdk';
import { affinityChecks } from '../../constraints/affinity.js';
import { passesAll, violationOf, type Check, type Violation } from '../../constraints/check.js';
import type { Demand } from '../../constraints/demand.js';
import { exclusions } from '../../constraints/exclusions.js';
import { labels, taints } from '../../constraints/labels.js';
import { SPREAD } from '../../constraints/spread.js';
import { describeFlavor, flavorKey } from '../../ledger/order.js';
import { whyClosed, ZONE_LABEL, type NodeGroup, type Pools } from '../../plan/pools.js';
import type { Remainder } from '../../plan/set-aside.js';
import type { Context } from '../../state/context.js';
import { groupOf } from '../../state/groups.js';
import type { ScaleOutQuestion } from './request.js';

const UNKNOWN_ZONE = {
  code: 'ZONE_UNKNOWN',
  problem: 'may come up in any zone, and the workload needs a particular one',
};

function testsZoneLabel({ members }: Demand): boolean {
  return members.some(({ spec }) =>
    [...spec.nodeAffinity, ...(spec.excluded ?? []).flatMap(({ outside = [] }) => outside)].some(
      ({ matchExpressions }) => matchExpressions.some(({ key }) => key === ZONE_LABEL),
    ),
  );
}

function isSpreadByZone({ memberships }: Demand): boolean {
  return memberships.some(
    ({ rule: { spread } }) =>
      spread?.scope === 'zone' && !spread.topologyKey && !spread.countedOnly,
  );
}

/** The skew changes with each workload that the plan houses, so it is judged for the plan as a whole. */
const withoutSkew = (checks: readonly Check[]) => checks.filter(({ code }) => code !== SPREAD);

/** One flavor in one zone, as a scale-out sees it. */
export class Offer {
  /** Per demand, 1 when an empty node would take it. */
  readonly takes: Uint8Array;
  /** An empty node of it, in the projection. */
  readonly node: number;
  readonly #context: Context;

  constructor(
    readonly group: NodeGroup,
    /** Why it cannot be ordered now. */
    readonly closed: Violation | undefined,
    private readonly remainder: Remainder,
    /** Given when its zone is unknown: the groups on which a pending workload has a strict rule by zone. */
    private readonly zonedGroups: ReadonlySet<string> | undefined,
  ) {
    this.takes = new Uint8Array(remainder.homeless.length);
    this.node = remainder.projection.samples.get(group)!.empty;
    this.#context = remainder.projection.context;
  }

  get name(): string {
    return describeFlavor(this.group);
  }

  obstacleTo(demand: Demand): Violation | undefined {
    return this.misfitOf(demand) ?? violationOf(this.remainder.packer.checks(demand), this.node);
  }

  /** The same without the skew of its spread groups. */
  misfitOf(demand: Demand): Violation | undefined {
    return (
      violationOf(withoutSkew(this.remainder.packer.checks(demand)), this.node) ??
      (this.needsKnownZone(demand) ? UNKNOWN_ZONE : undefined)
    );
  }

  /** How near it comes to taking a demand: a match in labels counts most, and then its size. */
  nearness(demand: Demand): number {
    const { cpuCores, memoryMiB, extra } = this.group.flavor;
    const share = Math.max(
      demand.need.allocatedCpuCores / cpuCores,
      demand.need.allocatedMemoryMiB / memoryMiB,
    );
    const lacksExtra = Object.keys(demand.need.extra).some(
      (resource) => !Object.hasOwn(extra, resource),
    );
    const matches = [labels, taints, exclusions].every((rule) =>
      passesAll(rule(this.#context, demand), this.node),
    );
    return 1 / (1 + share) - Number(lacksExtra) - 2 * Number(!matches);
  }

  /** Affinity rules go by a node's zone, and node affinity by its labels. */
  needsKnownZone(demand: Demand): boolean {
    const { zonedGroups } = this;
    if (!zonedGroups) return false;
    const { state } = this.#context;
    return (
      isSpreadByZone(demand) ||
      demand.memberships.some((one) => zonedGroups.has(groupOf(one))) ||
      (demand.memberships.length > 0 &&
        affinityChecks(state, demand, true).some(({ rule }) => rule.scope === 'zone')) ||
      (testsZoneLabel(demand) &&
        labelOf(state.snapshot.nodes[this.node]!.labels, ZONE_LABEL) === undefined)
    );
  }
}

export function offersOf(
  context: Context,
  pools: Pools,
  remainder: Remainder,
  { fallback }: ScaleOutQuestion,
): Offer[] {
  const failed = new Set(fallback?.failed.map(flavorKey));
  const hasZones = [...pools.nodesInZone.keys(), ...pools.groups.map(({ zone }) => zone)].some(
    (zone) => zone !== null,
  );
  const zonedGroups = new Set(
    remainder.homeless
      .flatMap(({ memberships }) => memberships)
      .filter(({ rule }) => rule.strict && rule.scope === 'zone')
      .map(groupOf),
  );
  const offers = pools.groups.map((group) => {
    const closed =
      whyClosed(context, pools, group) ??
      (failed.has(flavorKey(group))
        ? { code: 'ALREADY_FAILED', problem: 'has already failed these workloads' }
        : undefined);
    const isZoneUnknown = hasZones && group.zone === null;
    return new Offer(group, closed, remainder, isZoneUnknown ? zonedGroups : undefined);
  });
  remainder.homeless.forEach((demand, at) => {
    const checks = withoutSkew(remainder.packer.checks(demand));
    for (const offer of offers)
      offer.takes[at] = Number(passesAll(checks, offer.node) && !offer.needsKnownZone(demand));
  });
  return offers;
}
