import type { AffinityRule } from '@berth/sdk';
import type { GuestRow } from '../api/resources.js';
import { strictRule } from '../ha/resource-affinity.js';

export const MOVABLE_TAG = 'berth.movable';

/** What one tag asks for. */
export type TagMeaning =
  | { readonly kind: 'pin' | 'movable' }
  | { readonly kind: 'rule'; readonly rule: AffinityRule }
  | { readonly kind: 'node'; readonly node: string }
  /** It seems to be meant for Berth or ProxLB, but is none of their tags. */
  | { readonly kind: 'mistyped' };

const GROUP_TAG = /^berth\.(together|apart)\.([^/]+)$/i;
const PROXLB_GROUP_TAG = /^plb_(anti_)?affinity(_[^/]*)?$/i;
const PROXLB_PIN_TAG = /^plb_pin_(.+)$/i;
const MISTYPED_TAG = /^(berth\.|plb[._-]|b[a-z]{3,5}[._+-](pin$|(together|apart)([._+-]|$)))/i;

export function tagsOf({ tags = '' }: GuestRow): string[] {
  return [...new Set(tags.split(/[;,\s\p{Cc}\p{Cs}\uFFFD]+/u).filter(Boolean))].sort();
}

export function meaningOf(tag: string): TagMeaning | undefined {
  if (/^(berth\.pin$|plb_ignore)/i.test(tag)) return { kind: 'pin' };
  if (tag.toLowerCase() === MOVABLE_TAG) return { kind: 'movable' };
  const [, mode, group] = GROUP_TAG.exec(tag) ?? [];
  if (group) {
    return { kind: 'rule', rule: strictRule(group, mode!.toLowerCase() as AffinityRule['mode']) };
  }
  // ProxLB names a group by the whole tag, so its two kinds never share one.
  const proxlb = PROXLB_GROUP_TAG.exec(tag);
  if (proxlb) return { kind: 'rule', rule: strictRule(tag, proxlb[1] ? 'apart' : 'together') };
  const node = PROXLB_PIN_TAG.exec(tag)?.[1];
  if (node) return { kind: 'node', node };
  return MISTYPED_TAG.test(tag) ? { kind: 'mistyped' } : undefined;
}

/** Its owner says that what it uses of its host, and Berth cannot check, is on every node. */
export function isVouchedFor(row: GuestRow): boolean {
  return tagsOf(row).some((tag) => meaningOf(tag)?.kind === 'movable');
}
