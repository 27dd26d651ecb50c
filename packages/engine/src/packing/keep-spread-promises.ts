// Puts the members of spread groups on the nodes that were bought for them, in an order that their rules allow.
import { groupBy } from '../collections/collections.js';
import type { Demand } from '../constraints/demand.js';
import { inPasses } from '../constraints/spread.js';
import { isSpread } from '../state/group-rules.js';
import { groupOf } from '../state/groups.js';
import type { Packer } from './packer.js';

/** Partners, and the node that was bought for them, if one was. */
export interface Claim {
  readonly partners: readonly Demand[];
  readonly node?: number;
}

/** Mixes the claims of different keys evenly. That only saves passes. */
function interleaved(claims: readonly Claim[], keyOf: (claim: Claim) => unknown): Claim[] {
  return [...groupBy(claims, keyOf).values()]
    .flatMap((alike) => alike.map((claim, nth) => ({ claim, share: nth / alike.length })))
    .sort((a, b) => a.share - b.share)
    .map(({ claim }) => claim);
}

/**
 * A promised member may have to wait until others, for which nothing was bought, have evened its
 * group out. Those take their turns too, on any node but the `reserved` ones.
 */
export function keepSpreadPromises(
  packer: Packer,
  claims: readonly Claim[],
  reserved: ReadonlySet<number>,
): void {
  const { state } = packer.context;
  const groupAndZone = ({ partners, node }: Claim) => {
    const membership = partners.flatMap(({ memberships }) => memberships).find(isSpread)!;
    return `${groupOf(membership)}\n${state.index.zoneOf[node ?? -1]}`;
  };
  const byNode = interleaved(claims, ({ node }) => node);
  inPasses(
    interleaved(byNode, groupAndZone),
    () => true,
    ({ partners, node }) => {
      if (node !== undefined) return packer.putEach(partners, () => node);
      const free = packer.find(partners[0]!);
      return free !== undefined && !reserved.has(free) && packer.putEach(partners, () => free);
    },
  );
}
