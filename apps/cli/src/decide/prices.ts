// A price list, as the policy's `flavors`.
import { listed, type ConsolidationAnswer, type Policy } from '@berth/engine';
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
export function unusedPrices(prices: readonly ListedPrice[], { nodes, pools }: Snapshot): string[] {
  const known = [
    ...nodes.map(({ flavorId: id, poolId, zone }) => ({ id, poolId, zone })),
    ...pools.flatMap(({ id: poolId, flavors }) =>
      flavors.map(({ id, zone }) => ({ id, poolId, zone })),
    ),
  ];
  const isUsed = ({ id, poolId, zone }: ListedPrice) =>
    known.some(
      (one) =>
        one.id === id && (poolId ?? one.poolId) === one.poolId && (zone ?? one.zone) === one.zone,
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

/** Gives each type that a node has and that nothing prices, as a line to add to the list. */
export function missingPrices(
  { unit, unpriced }: Pick<ConsolidationAnswer, 'unit' | 'unpriced'>,
  { nodes }: Snapshot,
): string[] {
  const ids = new Set(
    (unit === 'SIZE' ? nodes : unpriced).flatMap(({ flavorId }) => flavorId ?? []),
  );
  const lines = byName([...ids]).map((id) => `\n  ${oneLine(id)}: PRICE`);
  return ids.size > 0
    ? [`Give what these cost an hour, in the file of --prices:${lines.join('')}`]
    : [];
}
