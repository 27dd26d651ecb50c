// A price list, as the policy's `flavors`.
import { listed, type Policy } from '@berth/engine';
import type { ListedPrice } from '@berth/host';
import type { Snapshot } from '@berth/sdk';
import { byName } from '../by-name.js';
import { oneLine } from '../output.js';

/** For a type that both price, only the list counts. */
export function withPriceList(policy: Policy, prices: readonly ListedPrice[]): Policy {
  const ids = new Set(prices.map(({ id }) => id));
  const flavors = [
    ...policy.flavors.filter(({ id }) => !ids.has(id)),
    ...prices.map(({ id, poolId, zone, price }) => ({ id, poolId, zone, price })),
  ];
  return { ...policy, flavors };
}

/** A misspelt type, pool or zone would otherwise go unnoticed. */
export function unusedPrices(prices: readonly ListedPrice[], { pools }: Snapshot): string[] {
  const isUsed = ({ id, poolId, zone }: ListedPrice) =>
    pools.some(
      (pool) =>
        (poolId ?? pool.id) === pool.id &&
        pool.flavors.some((flavor) => flavor.id === id && (zone ?? flavor.zone) === flavor.zone),
    );
  const nameOf = ({ id, poolId, zone }: ListedPrice) =>
    [id, poolId && `of pool ${poolId}`, zone && `in ${zone}`].filter(Boolean).join(' ');
  const unused = prices.filter((price) => !isUsed(price));
  if (unused.length === 0) return [];
  const advice = unused.some(({ cpuCores }) => cpuCores === undefined)
    ? ' A type that a saved cluster does not have yet needs its cpuCores and memoryMiB.'
    : '';
  return [`These prices match no flavor of the cluster: ${listed(unused.map(nameOf))}.${advice}`];
}

/** Names each type that a node has and that nothing prices, as a line to add to the list. */
export function missingPrices({ nodes, pools }: Snapshot): string[] {
  const priced = new Set(
    pools.flatMap(({ id: poolId, flavors }) =>
      flavors.flatMap(({ id, zone, price }) =>
        price === undefined ? [] : [poolId, id, zone].join('\n'),
      ),
    ),
  );
  const missing = nodes.flatMap(({ poolId, flavorId, zone }) =>
    flavorId === undefined ||
    [zone, undefined].some((one) => priced.has([poolId, flavorId, one].join('\n')))
      ? []
      : flavorId,
  );
  if (missing.length === 0) return [];
  const lines = byName([...new Set(missing)]).map((id) => `\n  ${oneLine(id)}: PRICE`);
  const effect =
    priced.size === 0
      ? 'Nothing has a price, so nodes are compared by size, and the saving is in no currency.'
      : 'Some nodes have no price, so they stay and are not counted.';
  return [`${effect} Give what these cost an hour, in the file of --prices:${lines.join('')}`];
}
