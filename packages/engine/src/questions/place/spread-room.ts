// How much of each node's room the copies of a workload can use while they keep to its spread rules.
import { groupBy, sumBy } from '../../collections/collections.js';
import type { SpreadCheck } from '../../constraints/spread.js';

interface Slot {
  /** The members that it has. */
  readonly count: number;
  readonly room: number;
}

/** Gives `total` out among the slots, to those with the fewest members first. */
function shareOut(slots: readonly Slot[], total: number): number[] {
  const upTo = (level: number) =>
    slots.map(({ count, room }) => Math.max(0, Math.min(room, level - count)));
  let [low, high] = [0, slots.reduce((most, { count, room }) => Math.max(most, count + room), 0)];
  while (low < high) {
    const level = Math.ceil((low + high) / 2);
    if (sumBy(upTo(level), Number) <= total) low = level;
    else high = level - 1;
  }
  const [shares, next] = [upTo(low), upTo(low + 1)];
  let left = total - sumBy(shares, Number);
  return shares.map((share, at) => share + Number(next[at]! > share && left-- > 0));
}

/** The most members that a domain may have once all of `domains` are full. */
function finalLimit(check: SpreadCheck, domains: ReadonlyMap<number, Slot>): number {
  const { maxPerDomain, maxSkew, minDomains = 0 } = check.rule;
  const { sizes, count } = check.topology;
  if (maxPerDomain !== undefined) return maxPerDomain;
  if (count < minDomains) return maxSkew;
  let fewest = Infinity;
  sizes.forEach((size, domain) => {
    const most = (check.counts.get(domain) ?? 0) + (domains.get(domain)?.room ?? 0);
    if (size > 0) fewest = Math.min(fewest, most);
  });
  return fewest + maxSkew;
}

/** `rooms` are by node. Each rule counts the copies as members, and `total` is the most that there can be. */
export function roomWithin(
  checks: readonly SpreadCheck[],
  rooms: ReadonlyMap<number, number>,
  total: number,
): Map<number, number> {
  const left = new Map(rooms);
  const byNode = checks.find(({ isByNode }) => isByNode);
  const sum = (nodes: Iterable<number>) => sumBy(nodes, (node) => left.get(node)!);

  const trim = (check: SpreadCheck, most: number) => {
    const nodesIn = groupBy(left.keys(), (node) => check.topology.domainOf[node]!);
    const domains = new Map(
      [...nodesIn].map(([domain, nodes]) => [
        domain,
        { count: check.countAt(nodes[0]!), room: sum(nodes) },
      ]),
    );
    const limit = finalLimit(check, domains);
    const allowed = [...domains.values()].map(({ count, room }) => ({
      count,
      room: Math.max(0, Math.min(room, limit - count)),
    }));
    const shares = shareOut(allowed, most);
    [...nodesIn.values()].forEach((nodes, at) => {
      const slots = nodes.map((node) => ({
        count: byNode?.countAt(node) ?? 0,
        room: left.get(node)!,
      }));
      shareOut(slots, shares[at]!).forEach((share, nth) => left.set(nodes[nth]!, share));
    });
  };

  // What one rule takes away may lower the emptiest domain of another.
  for (const most of [Infinity, total]) {
    for (let before = Infinity; sum(left.keys()) < before;) {
      before = sum(left.keys());
      for (const check of checks) trim(check, most);
    }
  }
  return left;
}
