import { ConnectorError } from '@berth/sdk';

export interface Page<Item> {
  readonly items: readonly Item[];
  /** The token of the following page. Left out or empty, this page is the last. */
  readonly next?: string;
}

/** Every item of a paged list, or an error. `what` names the list in messages. */
export async function allPages<Item>(
  what: string,
  read: (token: string | undefined) => Promise<Page<Item>>,
  maxPages = Infinity,
): Promise<Item[]> {
  const pages: (readonly Item[])[] = [];
  const seen = new Set<string>();
  let token: string | undefined;
  while (pages.length < maxPages) {
    const { items, next } = await read(token);
    pages.push(items);
    if (!next) return pages.flat();
    if (seen.has(next)) {
      const fix = 'let any proxy in front of the server pass the query string on';
      throw new ConnectorError(`${what} gave the same page twice`, fix);
    }
    seen.add(next);
    token = next;
  }
  throw new ConnectorError(`${what} did not end after ${maxPages} pages`);
}
