// Packing instances of three resources.

export type Size = [number, number, number];

export interface Instance {
  readonly name: string;
  readonly capacity: Size;
  readonly items: readonly Size[];
  readonly optimum?: number;
}

/** Gives a whole number from `low` to `high`. */
export type Draw = (low: number, high: number) => number;

/** The numbers are the same for the same seed. */
export function seededIntegers(seed: number): Draw {
  let state = seed;
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + Math.floor((state / 2 ** 32) * (high - low + 1));
  };
}

const uniform =
  (low: number, high: number) =>
  (draw: Draw): Size => [draw(low, high), draw(low, high), draw(low, high)];

/** The second resource follows the first, or runs against it. */
const paired =
  (second: (first: number, draw: Draw) => number) =>
  (draw: Draw): Size => {
    const first = draw(20, 100);
    return [first, second(first, draw), draw(20, 100)];
  };

/** Classes 1 to 8 of Caprara and Toth (2001), as Panigrahy et al. (2011) extend them. */
const CLASSES: [capacity: number, item: (draw: Draw) => Size][] = [
  [1000, uniform(100, 400)],
  [1000, uniform(1, 1000)],
  [1000, uniform(200, 800)],
  [1000, uniform(50, 200)],
  [1000, uniform(25, 100)],
  [150, uniform(20, 100)],
  [150, paired((first, draw) => draw(first - 10, first + 10))],
  [150, paired((first, draw) => draw(110 - first, 130 - first))],
];

/** Their optimum is not known. */
export function classInstances(seed: number): Instance[] {
  const draw = seededIntegers(seed);
  return CLASSES.flatMap(([capacity, item], position) =>
    [60, 120, 250].map((count) => ({
      name: `class ${position + 1}, ${count}`,
      capacity: [capacity, capacity, capacity],
      items: Array.from({ length: count }, () => item(draw)),
    })),
  );
}

/** Cuts `total` at random into `pieces`. */
function cut(total: number, pieces: number, draw: Draw): number[] {
  const weights = Array.from({ length: pieces }, () => draw(100, 400));
  const sum = weights.reduce((a, b) => a + b);
  return weights.map((weight) => Math.floor((weight * total) / sum));
}

/** Nodes filled to `percent` in every resource, cut into workloads and shuffled. */
function planted(nodes: number, percent: number, cutFirst: typeof cut, draw: Draw): Instance {
  const items = Array.from({ length: nodes }, () => {
    const [total, pieces] = [10 * percent, draw(3, 5)];
    const [second, third] = [cut(total, pieces, draw), cut(total, pieces, draw)];
    return cutFirst(total, pieces, draw).map((first, n): Size => [first, second[n]!, third[n]!]);
  })
    .flat()
    .map((item) => ({ item, key: draw(0, 1e9) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
  const name = `${nodes} nodes, ${percent}% full`;
  return { name, capacity: [1000, 1000, 1000], items, optimum: nodes };
}

function cutWithLargePiece(total: number, pieces: number, draw: Draw): number[] {
  const large = draw(501, 600);
  return [large, ...cut(total - large, pieces - 1, draw)];
}

/** No fewer nodes can do: each holds a piece of over half a node, or the volume is too great. */
export function plantedInstances(seed: number): Instance[] {
  const draw = seededIntegers(seed);
  const byLargePieces = [90, 95, 98].flatMap((percent) =>
    [15, 30, 60].map((nodes) => planted(nodes, percent, cutWithLargePiece, draw)),
  );
  const byVolume = [15, 20, 30, 40, 60].map((nodes) =>
    planted(nodes, Math.floor(100 - 100 / nodes + 1.3), cut, draw),
  );
  return [...byLargePieces, ...byVolume];
}

/** The nodes that first-fit decreasing needs, sorted by the shares of the first `resources`. */
export function firstFitDecreasing({ capacity, items }: Instance, resources: number): number {
  const size = (item: Size) =>
    item.slice(0, resources).reduce((sum, n, r) => sum + n / capacity[r]!, 0);
  const nodes: Size[] = [];
  for (const item of items.toSorted((a, b) => size(b) - size(a))) {
    let free = nodes.find((node) => item.every((need, r) => need <= node[r]!));
    if (!free) nodes.push((free = [...capacity]));
    item.forEach((need, r) => (free[r]! -= need));
  }
  return nodes.length;
}
