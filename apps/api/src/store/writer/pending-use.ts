import { isDeepStrictEqual } from 'node:util';
import type { ClusterState, TenantUse } from '@berth/engine';
import type { Sql } from '../postgres/sql.js';
import { saveUse } from '../repositories/tenant-use.js';

/** Finds the tenants whose use one transaction has changed, and writes only their rows. */
export class PendingUse {
  /** The count that the stored rows follow. Undefined if the cluster had stored none. */
  readonly #stored: TenantUse | undefined;

  constructor(locked: ClusterState, storesUse: boolean) {
    this.#stored = storesUse ? locked.tenantUse : undefined;
    // Whoever made the earlier changes has stored them.
    this.#stored?.takeChanged();
  }

  write(sql: Sql, clusterId: string, { tenantUse }: ClusterState): Promise<void> {
    const stored = this.#stored;
    const changed = stored?.takeChanged() ?? new Set(tenantUse.tenants());
    // A new snapshot has been counted afresh.
    if (stored && stored !== tenantUse)
      for (const tenant of new Set([...stored.tenants(), ...tenantUse.tenants()]))
        if (!isDeepStrictEqual(stored.of(tenant), tenantUse.of(tenant))) changed.add(tenant);
    const uses = [...changed].map((tenant) => ({ tenant, used: tenantUse.of(tenant) }));
    return saveUse(sql, clusterId, uses, !stored);
  }
}
