import type { Tags } from '@berth/sdk';

/** The anti-affinity tags present on one node or in one zone. */
export class TagCounts {
  private readonly borne = new Map<number, number>();
  private readonly avoided = new Map<number, number>();

  /** What `base` holds counts as present too. */
  constructor(private readonly base?: TagCounts) {}

  clashesWith(tags: Tags): boolean {
    for (const tag of tags.avoids) if (this.borne.get(tag)) return true;
    for (const tag of tags.bears) if (this.avoided.get(tag)) return true;
    return this.base?.clashesWith(tags) ?? false;
  }

  count({ bears, avoids }: Tags, change: 1 | -1): void {
    for (const tag of bears) this.borne.set(tag, (this.borne.get(tag) ?? 0) + change);
    for (const tag of avoids) this.avoided.set(tag, (this.avoided.get(tag) ?? 0) + change);
  }
}

export function clash(a: Tags, b: Tags): boolean {
  for (const tag of a.avoids) if (b.bears.includes(tag)) return true;
  for (const tag of a.bears) if (b.avoids.includes(tag)) return true;
  return false;
}
