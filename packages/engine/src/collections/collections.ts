// These take any iterable, typed arrays included, and keep its order, which a replay depends on.

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

export function increase<Key>(counts: Map<Key, number>, key: Key, by: number): void {
  counts.set(key, (counts.get(key) ?? 0) + by);
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key) {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export function sumBy<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += amountOf(item);
  return sum;
}

/** The first of the items with the lowest cost. */
export function minBy<Item>(items: Iterable<Item>, costOf: (item: Item) => number) {
  let best: { item: Item; cost: number } | undefined;
  for (const item of items) {
    const cost = costOf(item);
    if (best === undefined || cost < best.cost) best = { item, cost };
  }
  return best?.item;
}

/** Sorts items into the sets that `links` join, directly or through others. Each link joins all that it lists. */
export function linkedSets<Item>(
  items: Iterable<Item>,
  links: Iterable<readonly Item[]>,
): Item[][] {
  const leaders = new Map<Item, Item>();
  const leaderOf = (item: Item): Item => {
    let leader = item;
    while (leaders.has(leader)) leader = leaders.get(leader)!;
    if (leader !== item) leaders.set(item, leader);
    return leader;
  };
  for (const [first, ...others] of links)
    for (const other of others)
      if (leaderOf(other) !== leaderOf(first!)) leaders.set(leaderOf(other), leaderOf(first!));
  return [...groupBy(items, leaderOf).values()];
}
