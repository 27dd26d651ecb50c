import { blockOf } from '../pools/health.js';
import type { NodePool } from '../pools/pool.js';

const PATIENCE_MINUTES = 15;

/**
 * Notices targets that CCE does not reach. Berth never lowers one, since that could delete a
 * working node, and CCE may yet fill it after another flavor was bought in its place.
 */
export class Shortfalls {
  #shortSince = new Map<string, number>();

  warnings(pools: readonly NodePool[]): string[] {
    const earlier = this.#shortSince;
    this.#shortSince = new Map();
    return pools.flatMap((pool) =>
      pool.groups.flatMap((group) => {
        const { name, targetNodes, existingNodes } = group;
        if (existingNodes === undefined || (targetNodes ?? 0) <= existingNodes) return [];
        // A node that arrives starts the wait again.
        const key = JSON.stringify([pool.uid, name, existingNodes]);
        const since = earlier.get(key) ?? Date.now();
        this.#shortSince.set(key, since);
        const isLate = Date.now() - since >= PATIENCE_MINUTES * 60_000;
        const why =
          blockOf(pool, group)?.refused ??
          (isLate ? `none has come for ${PATIENCE_MINUTES} minutes` : undefined);
        if (why === undefined) return [];
        return `group ${name} of pool ${pool.name} has ${existingNodes} of the ${targetNodes} nodes ordered (${why}). The rest may still come and be billed; if they are not wanted, lower the group's size in CCE`;
      }),
    );
  }
}
