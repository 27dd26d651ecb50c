// Paging through lists that are held in memory in the order of a key. A cursor holds the last key,
// so it stays good when the list changes.
import { compareIds, fields, z } from '@berth/sdk';

const MAX_CURSOR_LENGTH = 4096;
const PROBLEM = 'must be a cursor from an earlier page';

export const cursorOf = (key: string) => Buffer.from(JSON.stringify([key])).toString('base64url');

function keyIn(cursor: string): unknown {
  try {
    return (JSON.parse(Buffer.from(cursor, 'base64url').toString()) as unknown[])[0];
  } catch {
    return undefined;
  }
}

/** Gives the key that a cursor holds. */
export const cursorField = fields.optional(
  z.string().max(MAX_CURSOR_LENGTH, PROBLEM).transform(keyIn).pipe(z.string(PROBLEM)),
);

export const pageSize = (max: number) => z.int().min(0).max(max);

export function pageOf<Item>(
  sorted: readonly Item[],
  keyOf: (item: Item) => string,
  { first = Infinity, after }: { first?: number | undefined; after?: string | undefined },
): Item[] {
  const start =
    after === undefined ? 0 : sorted.findIndex((item) => compareIds(keyOf(item), after) > 0);
  return start < 0 ? [] : sorted.slice(start, start + first);
}
