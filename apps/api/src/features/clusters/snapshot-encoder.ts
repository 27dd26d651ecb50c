import { SnapshotIndex } from '@berth/engine';
import { MAX_NODES, MAX_WORKLOADS, parseInventory } from '@berth/sdk';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { resultOf, type ThreadReply } from '../../platform/threads.js';
import { openThreads } from '../../platform/worker-pool.js';
import {
  decodeSnapshot,
  type EncodedSnapshot,
  type PreparedSnapshot,
} from '../../store/snapshot-codec.js';
import encodeInventory from './encode-inventory.js';

/** Below this, checking and hashing takes a few milliseconds: less than a thread's start. */
const MAX_INLINE_ENTRIES = 500;
const WORKER_IDLE_MS = 60_000;

function countEntries(inventory: unknown): number {
  const lists = Object.values(inventory ?? {}).filter((value) => Array.isArray(value));
  return lists.reduce((sum, list) => sum + list.length, 0);
}

/** Refuses a cluster past the limits before it is copied to a thread, and its other lists checked. */
function requireWithinLimits(inventory: unknown): void {
  for (const [list, most] of Object.entries({ nodes: MAX_NODES, workloads: MAX_WORKLOADS })) {
    const entries = (inventory as Record<string, unknown> | null | undefined)?.[list];
    if (Array.isArray(entries) && entries.length > most)
      parseInventory({ [list]: entries }, 'inventory');
  }
}

/** Checks, hashes and compresses inventories; large ones off the event loop. */
@Injectable()
export class SnapshotEncoder implements OnApplicationShutdown {
  readonly #workers = openThreads<unknown, ThreadReply<EncodedSnapshot>>(
    'features/clusters/encode-inventory.js',
    { maxThreads: 2, idleTimeout: WORKER_IDLE_MS },
  );

  async prepare(inventory: unknown): Promise<PreparedSnapshot> {
    requireWithinLimits(inventory);
    const large = typeof inventory === 'object' && countEntries(inventory) > MAX_INLINE_ENTRIES;
    const encoded = resultOf(
      await (large ? this.#workers.run(inventory) : encodeInventory(inventory)),
    );
    const index = new SnapshotIndex(decodeSnapshot(encoded.structure.json, encoded.usage.json));
    return { ...encoded, index };
  }

  onApplicationShutdown(): Promise<void> {
    return this.#workers.destroy();
  }
}
