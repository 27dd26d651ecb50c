import type { AffinityRule } from '@berth/sdk';
import { MAX_NAME_LENGTH, type GuestRow } from './resources.js';

const PIN_TAG = /^berth\.pin$/i;
const GROUP_TAG = /^berth\.(together|apart)\.([^/]+)$/i;

export function tagsOf({ tags = '' }: GuestRow): string[] {
  return [...new Set(tags.split(/[;,\s\p{Cc}\p{Cs}\uFFFD]+/u).filter(Boolean))].sort();
}

export function strictRule(group: string, mode: AffinityRule['mode']): AffinityRule {
  return { group, mode, scope: 'node', strict: true };
}

interface TagWishes {
  readonly pinned: boolean;
  readonly affinity: readonly AffinityRule[];
  /** Why some of its tags cannot be followed. */
  readonly problem?: string;
}

export function wishesOf(row: GuestRow): TagWishes {
  const tags = tagsOf(row);
  const wished = tags.flatMap((tag) => {
    const [, mode, group] = GROUP_TAG.exec(tag) ?? [];
    return group ? strictRule(group, mode!.toLowerCase() as AffinityRule['mode']) : [];
  });
  const problemWith = ({ group, mode }: AffinityRule) => {
    if (group.length > MAX_NAME_LENGTH) return `a group's name is over ${MAX_NAME_LENGTH} long`;
    const isTorn = wished.some((other) => other.group === group && other.mode !== mode);
    return isTorn ? `its tags keep "${group}" both together and apart; remove one` : undefined;
  };
  return {
    pinned: tags.some((tag) => PIN_TAG.test(tag)),
    affinity: wished.filter((rule) => !problemWith(rule)),
    problem: wished.map(problemWith).find(Boolean),
  };
}
