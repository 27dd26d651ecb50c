import { groupOf } from '../homes/company.js';
import type { Guest } from '../homes/guest.js';

/** Sorts guests into the sets that strict TOGETHER rules of a scope bind, each in the given order. */
export function partiesOf(guests: readonly Guest[], scope: 'node' | 'zone'): Guest[][] {
  const groupsOf = (guest: Guest) =>
    guest.memberships.filter(({ rule }) => !rule.outsider).map(groupOf);
  const binding = new Set(
    guests
      .flatMap(({ memberships }) => memberships)
      .filter(({ rule }) => rule.strict && rule.mode === 'together' && rule.scope === scope)
      .map(groupOf),
  );
  if (binding.size === 0) return guests.map((guest) => [guest]);

  const leaders = new Map<string, string>();
  const leaderOf = (group: string): string => {
    let leader = group;
    while (leaders.has(leader)) leader = leaders.get(leader)!;
    if (leader !== group) leaders.set(group, leader);
    return leader;
  };
  const bonds = guests.map((guest) => groupsOf(guest).filter((group) => binding.has(group)));
  for (const [first, ...others] of bonds) {
    for (const other of others) {
      if (leaderOf(other) !== leaderOf(first!)) leaders.set(leaderOf(other), leaderOf(first!));
    }
  }

  const parties = new Map<string | Guest, Guest[]>();
  guests.forEach((guest, position) => {
    const [bond] = bonds[position]!;
    const key = bond === undefined ? guest : leaderOf(bond);
    if (!parties.has(key)) parties.set(key, []);
    parties.get(key)!.push(guest);
  });
  return [...parties.values()];
}
