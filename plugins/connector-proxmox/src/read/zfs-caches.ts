import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { optionalText } from '../api/fields.js';
import type { StorageRow } from '../api/resources.js';
import { isOlder } from '../mapping/hosts.js';
import { nodesWithZfs } from '../mapping/storages.js';
import { nodePath } from './host.js';

/** A node's history has one point a minute. */
const REFRESH_AFTER_MS = 60_000;
/** After this long the cache may have shrunk, so its recorded size is not used. */
const MAX_AGE_MS = 300_000;
const CALLS_PER_POLL = 8;
const ROUND = { ms: 3000, parallel: 2 };

const history = z.array(z.object({ time: z.coerce.number(), arcsize: optionalText }));

/** The size of ZFS's cache on each node that has a ZFS storage. Only version 9 records it. */
export class ZfsCaches {
  readonly #sizes = new Map<string, { readonly bytes: number; readonly expiresAt: number }>();
  readonly #dueAt = new Map<string, number>();

  of(node: string): number | undefined {
    const size = this.#sizes.get(node);
    return size && size.expiresAt > Date.now() ? size.bytes : undefined;
  }

  /** It never fails: a size may stay unknown. The first poll reads all that it has time for. */
  async refresh(
    client: ApiClient,
    storages: readonly StorageRow[],
    callable: ReadonlySet<string>,
    versionOf: (node: string) => string | undefined,
  ): Promise<void> {
    const dueAt = (node: string) => this.#dueAt.get(node) ?? 0;
    const due = [...nodesWithZfs(storages)]
      .filter((node) => callable.has(node) && dueAt(node) <= Date.now())
      .filter((node) => !isOlder(versionOf(node) ?? '9', '9'))
      .sort((a, b) => dueAt(a) - dueAt(b))
      .slice(0, this.#dueAt.size === 0 ? undefined : CALLS_PER_POLL);
    await client.each(ROUND, due, (limited, node) => this.#load(limited, node));
  }

  async #load(client: ApiClient, node: string): Promise<void> {
    this.#dueAt.set(node, Date.now() + REFRESH_AFTER_MS);
    const points = await client
      .get(`${nodePath(node)}/rrddata`, history, { timeframe: 'hour', cf: 'AVERAGE' })
      .catch(() => []);
    const [last] = points
      .filter(({ arcsize }) => Number(arcsize) >= 0)
      .sort((a, b) => b.time - a.time);
    if (!last) return;
    const ageMs = Math.max(0, client.clusterTime(Date.now()) - last.time * 1000);
    this.#sizes.set(node, {
      bytes: Number(last.arcsize),
      expiresAt: Date.now() + MAX_AGE_MS - ageMs,
    });
  }
}
