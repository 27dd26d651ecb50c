import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { flag, optionalText, text } from '../api/fields.js';
import type { StorageRow } from '../api/resources.js';
import { dependsOnSettings, type StorageSettings } from '../mapping/storage-types.js';

const REFRESH_AFTER_MS = 600_000;
const RETRY_AFTER_MS = 60_000;
const CALL_LIMIT_MS = 3000;

const storageList = z.array(
  z.object({ storage: text, sparse: flag.optional(), preallocation: optionalText }),
);

/** The storages' configuration, read only where a type alone does not say whether it is thin. */
export class StorageSettingsCache {
  #settings = new Map<string, StorageSettings>();
  #askedFor = new Set<string>();
  #dueAt = 0;

  of(id: string): StorageSettings | undefined {
    return this.#settings.get(id);
  }

  /** It never fails: what was known stays. */
  async refresh(client: ApiClient, rows: readonly StorageRow[]) {
    const ids = rows.filter(dependsOnSettings).map((row) => row.storage);
    const isStale = this.#dueAt <= Date.now();
    if (!ids.some((id) => isStale || !this.#askedFor.has(id))) return;
    this.#askedFor = new Set(ids);
    const listed = await client
      .within(CALL_LIMIT_MS, (limited) => limited.get('/storage', storageList))
      .catch(() => undefined);
    if (listed) this.#settings = new Map(listed.map((each) => [each.storage, each]));
    this.#dueAt = Date.now() + (listed ? REFRESH_AFTER_MS : RETRY_AFTER_MS);
  }
}
