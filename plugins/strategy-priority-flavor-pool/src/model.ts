// The request, with its positions resolved.
import type {
  Demand,
  Flavor,
  FlavorOffer,
  Pool,
  ScaleOutRequest,
  Snapshot,
  Tags,
} from '@berth/sdk';

/** A demand, as something to pack. */
export interface Item extends Pick<Demand, 'onNode' | 'inZone'> {
  /** Its position in the request's `demands`. */
  readonly index: number;
  readonly workloads: number;
  readonly needs: Float64Array;
  /** Equal for items with the same tags, which the same offers take. */
  readonly rules: number;
}

export interface Offer extends Pick<FlavorOffer, 'zone' | 'takes'> {
  /** Its position in the request's `offers`, which follows the ids. */
  readonly index: number;
  readonly poolIndex: number;
  readonly pool: Pool;
  readonly flavor: Flavor;
  readonly capacity: Float64Array;
}

export interface NewNode {
  readonly offer: Offer;
  readonly items: readonly Item[];
}

export const hasTags = ({ bears, avoids }: Tags): boolean => bears.length + avoids.length > 0;

export function readOffers({ pools }: Snapshot, request: ScaleOutRequest): Offer[] {
  return request.offers.map(({ pool, flavor, zone, capacity, takes }, index) => ({
    index,
    poolIndex: pool,
    pool: pools[pool]!,
    flavor: pools[pool]!.flavors[flavor]!,
    zone,
    capacity: new Float64Array(capacity),
    takes,
  }));
}

export function readItems({ demands, offers }: ScaleOutRequest): Item[] {
  const known = new Map<string, number>();
  const takenBy = new Uint8Array(offers.length);
  return demands.map(({ names, needs, onNode, inZone }, index) => {
    for (let offer = 0; offer < offers.length; offer++) {
      takenBy[offer] = offers[offer]!.takes[index]!;
    }
    const tags = hasTags(onNode) || hasTags(inZone) ? JSON.stringify([onNode, inZone]) : '';
    const key = takenBy.join('') + tags;
    const rules = known.get(key) ?? known.size;
    known.set(key, rules);
    return {
      index,
      workloads: names.length,
      needs: new Float64Array(needs),
      onNode,
      inZone,
      rules,
    };
  });
}

export function itemsOf(nodes: readonly NewNode[]): Item[] {
  const all: Item[] = [];
  for (const { items } of nodes) for (const item of items) all.push(item);
  return all;
}

export function workloadsOf(items: readonly Item[]): number {
  return items.reduce((sum, item) => sum + item.workloads, 0);
}
