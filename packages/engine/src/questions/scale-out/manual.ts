import { BerthError } from '@berth/sdk';
import { listed, plural } from '../../text/format.js';
import { describeFlavor } from '../../ledger/order.js';
import { answerOf, type FlavorVerdict, type ScaleOutAnswer } from './answer.js';
import { rejectionsOf } from './explain.js';
import type { Pools, NodeGroup } from '../../plan/pools.js';
import type { ScaleOutQuestion } from './request.js';

type Manual = NonNullable<ScaleOutQuestion['manual']>;

function narrowed(
  groups: readonly NodeGroup[],
  manual: Manual,
  field: 'poolId' | 'flavorId' | 'zone',
  lack: string,
): NodeGroup[] {
  const kept = groups.filter((group) => group[field] === (manual[field] ?? group[field]));
  if (kept.length > 0) return kept;
  const known = [...new Set(groups.flatMap((group) => group[field] ?? []))];
  const fix = known.length > 0 ? `use one of ${listed(known)}` : 'there is none to choose from';
  throw new BerthError(
    'NOT_FOUND',
    `manual.${field}: ${lack} "${manual[field]}"; ${fix}`,
    `manual.${field}`,
  );
}

/** Orders the flavor that was named, whatever its cooldown. With no zone, it spreads over the flavor's. */
export function orderManually(pools: Pools, manual: Manual): ScaleOutAnswer {
  const ofPool = narrowed(
    pools.groups,
    manual,
    'poolId',
    'the cluster has no pool with flavors named',
  );
  const ofFlavor = narrowed(ofPool, manual, 'flavorId', 'the pool has no flavor');
  const groups = narrowed(ofFlavor, manual, 'zone', 'the flavor is not offered in');

  const counts = new Map<NodeGroup, number>();
  const nodesIn = ({ zone }: NodeGroup) => pools.nodesInZone.get(zone) ?? 0;
  const isDoubtful = ({ flavor }: NodeGroup) => Number(flavor.unavailable !== undefined);
  let ordered = 0;
  for (; ordered < manual.count; ordered++) {
    const [next] = groups
      .filter((group) => !pools.limitOn(group, 1))
      .sort((a, b) => isDoubtful(a) - isDoubtful(b) || nodesIn(a) - nodesIn(b));
    if (!next) break;
    pools.grow(next, 1);
    counts.set(next, (counts.get(next) ?? 0) + 1);
  }

  const rationale = 'It was asked for by name.';
  const refOf = ({ poolId, flavorId, zone }: NodeGroup) => ({ poolId, flavorId, zone });
  const orders = groups
    .filter((group) => counts.has(group))
    .map((group) => {
      const count = counts.get(group)!;
      return {
        ...refOf(group),
        count,
        packing: Array.from({ length: count }, () => []),
        rationale,
      };
    });
  const flavors = groups.map((group): FlavorVerdict => {
    if (counts.has(group)) return { ...refOf(group), code: 'ORDERED', reason: rationale };
    const { code, problem } = pools.limitOn(group, 1) ?? {
      code: 'ZONE_BALANCE',
      problem: 'was not needed to even out the zones',
    };
    return { ...refOf(group), code, reason: `${describeFlavor(group)} ${problem}.` };
  });

  const parts = { orders, flavors, rejections: rejectionsOf([], flavors) };
  const what = `${manual.flavorId} of pool ${manual.poolId}`;
  if (ordered === manual.count)
    return answerOf('DECIDED', `${plural(ordered, 'node')} of ${what}, as asked.`, parts);
  const why = `${describeFlavor(groups[0]!)} ${pools.limitOn(groups[0]!, 1)!.problem}`;
  return ordered === 0
    ? answerOf('NO_FIT', `No node can be ordered: ${why}.`, parts)
    : answerOf(
        'PARTIAL',
        `Only ${ordered} of ${manual.count} nodes of ${what} can be ordered: with them, ${why}.`,
        parts,
      );
}
