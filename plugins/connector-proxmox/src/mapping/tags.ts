import type { AffinityRule } from '@berth/sdk';
import type { GuestRow } from '../api/resources.js';
import { strictRule } from '../ha/resource-affinity.js';

export const MOVABLE_TAG = 'berth.movable';

const GROUP_TAG = /^berth\.(together|apart)\.([^/]+)$/i;
const PROXLB_GROUP_TAG = /^plb_(anti_)?affinity(_[^/]*)?$/i;
const PROXLB_PIN_TAG = /^plb_pin_(.+)$/i;
const PIN_TAG = /^(berth\.pin$|plb_ignore)/i;
const LOOKALIKE_TAG = /^(berth\.|plb[._-]|b[a-z]{3,5}[._+-](pin$|(together|apart)([._+-]|$)))/i;

export function tagsOf({ tags = '' }: GuestRow): string[] {
  return [...new Set(tags.split(/[;,\s\p{Cc}\p{Cs}\uFFFD]+/u).filter(Boolean))].sort();
}

export const isPin = (tag: string) => PIN_TAG.test(tag);
const isMovable = (tag: string) => tag.toLowerCase() === MOVABLE_TAG;

/** The node that the tag keeps its guest on. */
export const nodeOf = (tag: string) => PROXLB_PIN_TAG.exec(tag)?.[1];

export function ruleOf(tag: string): AffinityRule | undefined {
  const [, mode, group] = GROUP_TAG.exec(tag) ?? [];
  if (group) return strictRule(group, mode!.toLowerCase() as AffinityRule['mode']);
  // ProxLB names a group by the whole tag, so its two kinds never share one.
  const proxlb = PROXLB_GROUP_TAG.exec(tag);
  return proxlb ? strictRule(tag, proxlb[1] ? 'apart' : 'together') : undefined;
}

/** It seems to be meant for Berth or ProxLB, but is none of their tags. */
export const isMistyped = (tag: string) =>
  LOOKALIKE_TAG.test(tag) && ![isPin, isMovable, nodeOf, ruleOf].some((read) => read(tag));

/** Its owner says that what it uses of its host, and Berth cannot check, is on every node. */
export const isVouchedFor = (row: GuestRow) => tagsOf(row).some(isMovable);
