// Which flavors could take which workloads, and which can be ordered at all.
import { labelOf } from '@berth/sdk';
import { hasRoom, labelObstacle, occupy, type Bin } from '../homes/bin.js';
import type { Guest } from '../homes/guest.js';
import type { Homes } from '../homes/homes.js';
import { describeFlavor, flavorKey } from '../ledger/order.js';
import type { Obstacle } from '../migrate/mobility.js';
import type { Context } from '../context.js';
import { freshBin, ZONE_LABEL, type Fleet, type Group } from './fleet.js';
import { UNTIL_CLEARED } from './halt.js';
import type { ScaleOutQuestion } from './request.js';

export type Party = readonly Guest[];

/** No node has this id, since none has a control character. */
export const NEW_NODE = '\n';

const UNKNOWN_ZONE = {
  code: 'ZONE_UNKNOWN',
  problem: 'may come up in any zone, and the workload needs a particular one',
};

function testsZoneLabel({ spec }: Guest): boolean {
  return spec.nodeAffinity.some(({ matchExpressions }) =>
    matchExpressions.some(({ key }) => key === ZONE_LABEL),
  );
}

/** One flavor in one zone, as a scale-out sees it. */
export class Listing {
  /** Per party, 1 when an empty node would take it. */
  readonly takes: Uint8Array;
  readonly #bin: Bin;
  readonly #zoneIsUnknown: boolean;

  constructor(
    readonly group: Group,
    /** Why it cannot be ordered now. */
    readonly closed: Obstacle | undefined,
    parties: readonly Party[],
    private readonly homes: Homes,
    hasZones: boolean,
  ) {
    const bin = (this.#bin = freshBin(group, NEW_NODE));
    this.#zoneIsUnknown = hasZones && group.zone === null;
    const admitted = new Map<string, boolean>();
    const takesAlone = (guest: Guest) => {
      if (!admitted.has(guest.signature)) admitted.set(guest.signature, !labelObstacle(guest, bin));
      return (
        admitted.get(guest.signature)! &&
        hasRoom(guest, bin.free) &&
        !homes.company.brokenRule(guest.memberships, bin) &&
        !this.#needsKnownZone(guest)
      );
    };
    this.takes = new Uint8Array(parties.length);
    parties.forEach((party, at) => {
      this.takes[at] = Number(party.length === 1 ? takesAlone(party[0]!) : !this.obstacleTo(party));
    });
  }

  get name(): string {
    return describeFlavor(this.group);
  }

  obstacleTo(party: Party): Obstacle | undefined {
    const bin = freshBin(this.group, NEW_NODE);
    const { company } = this.homes;
    const aboard: Guest[] = [];
    let obstacle: Obstacle | undefined;
    for (const guest of party) {
      obstacle =
        this.homes.obstacle(guest, bin) ?? (this.#needsKnownZone(guest) ? UNKNOWN_ZONE : undefined);
      if (obstacle) break;
      occupy(bin.free, guest, 1);
      company.add(guest.memberships, bin, 1);
      aboard.push(guest);
    }
    for (const { memberships } of aboard) company.add(memberships, bin, -1);
    return obstacle;
  }

  /** How near it comes to taking a party: a match in labels counts most, and then its size. */
  nearness(party: Party): number {
    const { cpuCores, memoryMiB } = this.group.flavor;
    const share = party.reduce(
      (sum, { spec }) => sum + Math.max(spec.cpuCores / cpuCores, spec.memoryMiB / memoryMiB),
      0,
    );
    const lacksExtra = party.some(({ extra }) =>
      Object.keys(extra).some((resource) => !this.#bin.free.extra.has(resource)),
    );
    return (
      1 / (1 + share) -
      Number(lacksExtra) -
      2 * Number(party.some((guest) => labelObstacle(guest, this.#bin)))
    );
  }

  /** Affinity rules go by a node's zone, and node affinity by its labels. */
  #needsKnownZone(guest: Guest): boolean {
    if (!this.#zoneIsUnknown) return false;
    const { memberships } = guest;
    return (
      [...memberships, ...this.homes.company.bondsOf(memberships)].some(
        ({ rule }) => rule.strict && rule.scope === 'zone',
      ) ||
      (labelOf(this.#bin.labels, ZONE_LABEL) === undefined && testsZoneLabel(guest))
    );
  }
}

/** Why no node of a flavor may be ordered now, whatever it is for. */
export function closureOf(
  { state, now }: Context,
  fleet: Fleet,
  group: Group,
  count = 1,
): Obstacle | undefined {
  const cooldown = state.ledger.poolCooldown(group, now);
  const { unavailable } = group.flavor;
  const limit = fleet.limitOn(group, count);
  if (limit) return limit;
  if (cooldown?.until === UNTIL_CLEARED)
    return {
      code: 'FLAVOR_COOLDOWN',
      problem: `is halted (${cooldown.reason.replace(/\.$/, '')})`,
    };
  if (cooldown) {
    const seconds = Math.ceil((cooldown.until - now) / 1000);
    return {
      code: 'FLAVOR_COOLDOWN',
      problem: `is cooling down for ${seconds} s more (${cooldown.reason.replace(/\.$/, '')})`,
    };
  }
  return unavailable === undefined
    ? undefined
    : { code: 'FLAVOR_UNAVAILABLE', problem: `is unavailable (${unavailable})` };
}

export function listingsOf(
  context: Context,
  fleet: Fleet,
  homes: Homes,
  parties: readonly Party[],
  { fallback }: ScaleOutQuestion,
): Listing[] {
  const failed = new Set(fallback?.failed.map(flavorKey));
  const hasZones = [...fleet.nodesInZone.keys(), ...fleet.groups.map(({ zone }) => zone)].some(
    (zone) => zone !== null,
  );
  return fleet.groups.map((group) => {
    const closed =
      closureOf(context, fleet, group) ??
      (failed.has(flavorKey(group))
        ? { code: 'ALREADY_FAILED', problem: 'has already failed these workloads' }
        : undefined);
    return new Listing(group, closed, parties, homes, hasZones);
  });
}
