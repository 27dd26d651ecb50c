// The order of lists for people. JSON keeps the server's order, and a ranking or a plan its own.
import { compareIds } from '@berth/sdk';

/** A fixed locale, so that every machine prints the same. */
const collator = new Intl.Collator('en', { numeric: true });

/** Sorts as people count, with pve2 before pve10. */
export function byName<Item>(
  items: readonly Item[],
  nameOf: (item: Item) => string = String,
): Item[] {
  return items.toSorted((a, b) => {
    const [first, second] = [nameOf(a), nameOf(b)];
    return collator.compare(first, second) || compareIds(first, second);
  });
}

/** Sorts a table's rows by their first cells, then their second, and so on. */
export function sortedRows<Row extends readonly string[]>(rows: readonly Row[]): Row[] {
  return byName(rows, (row) => row.join('\t'));
}
