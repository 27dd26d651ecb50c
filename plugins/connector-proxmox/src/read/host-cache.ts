import type { ApiClient } from '../api/client.js';
import type { StorageRow } from '../api/resources.js';
import type { HostResources } from '../mapping/hosts.js';
import { readActiveStorages, readBridges } from './host.js';

const REFRESH_AFTER_MS = 60_000;
/** A failed read is repeated sooner, since no guest goes to a node until it has answered. */
const RETRY_AFTER_MS = 15_000;
const REFRESHES_PER_SURVEY = 8;
const ROUND = { ms: 15_000, parallel: 2 };

/** What surveys have learnt of each node's bridges and storages. */
export class HostCache {
  readonly #hosts = new Map<string, { readonly dueAt: number; readonly known: HostResources }>();

  of(node: string): HostResources | undefined {
    return this.#hosts.get(node)?.known;
  }

  /** Reads every node that is new or `young`, and the most overdue of the rest. */
  async refresh(
    client: ApiClient,
    callable: readonly string[],
    storages: readonly StorageRow[],
    young: readonly string[],
  ): Promise<void> {
    // A node may come back with another network, such as after a reboot.
    for (const node of this.#hosts.keys()) if (!callable.includes(node)) this.#hosts.delete(node);
    const overdue = [...this.#hosts]
      .filter(([, { dueAt }]) => dueAt <= Date.now())
      .sort(([, a], [, b]) => a.dueAt - b.dueAt)
      .slice(0, REFRESHES_PER_SURVEY)
      .map(([node]) => node);
    const unread = callable.filter((node) => !this.#hosts.has(node) || young.includes(node));
    await client.each(ROUND, new Set([...unread, ...overdue]), async (limited, node) => {
      const unknown = () => undefined;
      const bridges = await readBridges(limited, node).catch(unknown);
      const activeStorageIds = await readActiveStorages(limited, node, storages).catch(unknown);
      if (limited.signal.aborted) return;
      const dueAt = Date.now() + (bridges ? REFRESH_AFTER_MS : RETRY_AFTER_MS);
      this.#hosts.set(node, { dueAt, known: { bridges, activeStorageIds } });
    });
  }
}
