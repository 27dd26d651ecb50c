// A schedule may order only so many nodes, and the cheapest mix can be one of many small ones.
import type { NodeOrders } from '@berth/sdk';
import type { Item, Offer } from './model.js';

/** The positions of CPU, memory and the number of workloads among the request's resources. */
const SIZES = [0, 1, 2];

/** How many demands are on the nodes that Berth will keep. */
export function housedWithin({ orders }: NodeOrders, maxNodes: number): number {
  return orders
    .flatMap(({ packing }) => packing)
    .slice(0, maxNodes)
    .flat().length;
}

/** The offers of which `maxNodes` could not hold the work, and that a larger one of equal priority can stand in for. */
export function tooSmall(offers: readonly Offer[], items: readonly Item[], maxNodes: number) {
  const needs = SIZES.map((size) => items.reduce((sum, item) => sum + item.needs[size]!, 0));
  const replaces = (large: Offer, small: Offer) =>
    large.pool.priority === small.pool.priority &&
    large.flavor.priority === small.flavor.priority &&
    (small.specialized || !large.specialized) &&
    SIZES.every((size) => large.capacity[size]! >= small.capacity[size]!) &&
    SIZES.some((size) => large.capacity[size]! > small.capacity[size]!) &&
    items.every(({ index }) => large.takes[index]! >= small.takes[index]!);
  return offers.filter(
    (offer) =>
      SIZES.some((size) => offer.capacity[size]! * maxNodes < needs[size]!) &&
      offers.some((other) => replaces(other, offer)),
  );
}
