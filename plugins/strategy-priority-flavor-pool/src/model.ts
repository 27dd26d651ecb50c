// The request, with its positions resolved.
import {
  costOf,
  isSpecialized,
  type Column,
  type Demand,
  type Flavor,
  type FlavorOffer,
  type Pool,
  type ScaleOutRequest,
  type Snapshot,
  type Tags,
} from '@berth/sdk';

/** A demand, as something to pack. */
export interface Item extends Pick<Demand, 'onNode' | 'inZone'> {
  /** Its position in the request's `demands`. */
  readonly index: number;
  readonly workloads: number;
  readonly needs: Float64Array;
  /** A tag that it both bears and avoids on its node. */
  readonly aloneBy: number | undefined;
  /** Equal for items with the same tags, which the same offers take. */
  readonly rules: number;
  /** Per resource, the least that any item with those rules needs. */
  readonly least: Float64Array;
}

export interface Offer extends Pick<FlavorOffer, 'zone' | 'takes'> {
  /** Its position in the request's `offers`, which follows the ids. */
  readonly index: number;
  readonly poolIndex: number;
  readonly pool: Pool;
  readonly flavor: Flavor;
  /** What one node counts for when resources are compared. */
  readonly machine: Pick<Flavor, 'cpuCores' | 'memoryMiB'>;
  /** Of one node: its price, or else what its size makes it. */
  readonly cost: number;
  /** It is bought only for items that no other offer takes. */
  readonly specialized: boolean;
  readonly capacity: Float64Array;
  /** Equal for offers of the same size and cost, in the same zone, that take the same items. */
  readonly kind: number;
}

export interface NewNode {
  readonly offer: Offer;
  readonly items: readonly Item[];
}

export const hasTags = ({ bears, avoids }: Tags): boolean => bears.length + avoids.length > 0;

const decoder = new TextDecoder();

/** Ones and zeros as a string, to be a map's key. */
const textOf = (flags: Column) => decoder.decode(new Uint8Array(flags));

/** Sizes that are read from live nodes differ by up to this share between a flavor's zones. */
const SIZE_TOLERANCE = 0.1;

/** The flavor in the first zone where it is about the same, so that noise does not decide the zone. */
function standardOf(flavor: Flavor, zones: readonly Flavor[]): Flavor {
  const cost = costOf(flavor);
  const tolerance = flavor.price === undefined ? SIZE_TOLERANCE * cost : 0;
  return zones.find(
    (each) => each.price === flavor.price && Math.abs(costOf(each) - cost) <= tolerance,
  )!;
}

export function readOffers({ pools }: Snapshot, request: ScaleOutRequest): Offer[] {
  const kinds = new Map<string, number>();
  return request.offers.map((offer, index) => {
    const { zone, takes } = offer;
    const pool = pools[offer.pool]!;
    const flavor = pool.flavors[offer.flavor]!;
    const capacity = new Float64Array(offer.capacity);
    const standard = standardOf(
      flavor,
      pool.flavors.filter(({ id }) => id === flavor.id),
    );
    const machine = standard.machine ?? standard;
    const cost = costOf(standard);
    const key = [
      zone,
      cost,
      machine.cpuCores,
      machine.memoryMiB,
      ...capacity,
      textOf(takes),
    ].join();
    const kind = kinds.get(key) ?? index;
    kinds.set(key, kind);
    const specialized = isSpecialized(flavor);
    return {
      index,
      poolIndex: offer.pool,
      pool,
      flavor,
      machine,
      cost,
      specialized,
      zone,
      capacity,
      takes,
      kind,
    };
  });
}

export function readItems({ demands, offers }: ScaleOutRequest): Item[] {
  const known = new Map<string, Pick<Item, 'rules' | 'least'>>();
  const takenBy = new Uint8Array(offers.length);
  return demands.map(({ names, needs, onNode, inZone }, index) => {
    for (let offer = 0; offer < offers.length; offer++) {
      takenBy[offer] = offers[offer]!.takes[index]!;
    }
    const tags = hasTags(onNode) || hasTags(inZone) ? JSON.stringify([onNode, inZone]) : '';
    const key = textOf(takenBy) + tags;
    if (!known.has(key)) known.set(key, { rules: known.size, least: new Float64Array(needs) });
    const { rules, least } = known.get(key)!;
    needs.forEach((need, r) => (least[r] = Math.min(least[r]!, need)));
    return {
      index,
      workloads: names.length,
      needs: new Float64Array(needs),
      onNode,
      inZone,
      aloneBy: onNode.avoids.find((tag) => onNode.bears.includes(tag)),
      rules,
      least,
    };
  });
}

export function itemsOf(nodes: readonly NewNode[]): Item[] {
  const all: Item[] = [];
  for (const { items } of nodes) for (const item of items) all.push(item);
  return all;
}

/** Those of `items` that are on none of the nodes. */
export function leftOut(items: readonly Item[], nodes: readonly NewNode[]): Item[] {
  const housed = new Set(itemsOf(nodes));
  return items.filter((item) => !housed.has(item));
}

export function workloadsOf(items: readonly Item[]): number {
  return items.reduce((sum, item) => sum + item.workloads, 0);
}
