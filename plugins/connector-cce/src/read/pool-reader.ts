import { messageOf, type PoolInput } from '@berth/sdk';
import type { CloudClient } from '../api/client.js';
import type { CceOptions } from '../api/options.js';
import { FlavorCatalog } from '../flavors/catalog.js';
import { unknownSize } from '../pools/obstacle.js';
import type { Ownership } from '../pools/ownership.js';
import { readPools, type NodePool } from '../pools/pool.js';
import { toPoolInput, type PoolContext } from './mapping.js';
import { Shortfalls } from './shortfalls.js';

export interface PoolReading {
  readonly pools: readonly PoolInput[];
  readonly warnings: readonly string[];
}

/** What an operator has to mend. A flavor that is merely sold out is not among them. */
function warningsOf(pool: NodePool, { machines, objection }: PoolContext): string[] {
  const warnings = pool.groups.flatMap(({ name, flavorId }) => {
    if (flavorId === undefined) return `group ${name} of pool ${pool.name} names no flavor`;
    if (machines.has(flavorId)) return [];
    return `ECS does not list the flavor ${flavorId} of pool ${pool.name}, so its size is unknown`;
  });
  if (objection) warnings.push(`Berth does not grow pool ${pool.name}: ${objection}`);
  if (pool.size === undefined) warnings.push(unknownSize(pool).refused);
  return warnings;
}

/** A mistyped name would leave a pool without its minimum. */
function unknownPoolNames(
  { minNodes, subscriptionPools }: CceOptions,
  pools: readonly NodePool[],
): string[] {
  return Object.entries({ minNodes: Object.keys(minNodes), subscriptionPools }).flatMap(
    ([option, names]) =>
      names
        .filter((name) => !pools.some((pool) => pool.name === name))
        .map(
          (name) => `the option ${option} names the pool ${name}, which the cluster does not have`,
        ),
  );
}

/** Reads the pools and their flavors from CCE and ECS. The nodes and pods come from Kubernetes. */
export class PoolReader {
  readonly #catalog: FlavorCatalog;
  readonly #shortfalls = new Shortfalls();

  constructor(
    private readonly client: CloudClient,
    private readonly ownership: Ownership,
    private readonly options: CceOptions,
  ) {
    this.#catalog = new FlavorCatalog(client);
  }

  async read(signal: AbortSignal): Promise<PoolReading> {
    const [nodePools, { byId: machines, warning }] = await Promise.all([
      readPools(this.client, signal),
      this.#catalog.read(signal),
    ]);
    const pools: PoolInput[] = [];
    const warnings = [
      ...(warning ? [warning] : []),
      ...unknownPoolNames(this.options, nodePools),
      ...this.#shortfalls.warnings(nodePools),
    ];
    const minimums = new Map(Object.entries(this.options.minNodes));
    for (const pool of nodePools) {
      const objection = await this.ownership.objection(pool, signal).catch((error: unknown) => {
        signal.throwIfAborted();
        return `CCE's autoscaler add-on may scale this pool: ${messageOf(error)}`;
      });
      const context = {
        region: this.options.region,
        machines,
        objection,
        minNodes: minimums.get(pool.name),
      };
      pools.push(toPoolInput(pool, context));
      warnings.push(...warningsOf(pool, context));
    }
    return { pools, warnings: [...new Set(warnings)] };
  }
}
