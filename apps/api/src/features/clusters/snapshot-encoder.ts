import { MAX_NODES, MAX_WORKLOADS, parseInventory } from '@berth/sdk';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { resultOf, type ThreadReply } from '../../platform/threads.js';
import { openThreads } from '../../platform/worker-pool.js';
import type { EncodedInventory } from '../../store/repositories/pushed-inventories.js';
import { decodeSnapshot, indexOf, type PreparedSnapshot } from '../../store/snapshot-codec.js';
import encodeInventory, { type EncodeTask } from './encode-inventory.js';

export type PreparedInventory = PreparedSnapshot & EncodedInventory;

/** Below this, checking and hashing takes a few milliseconds: less than a thread's start. */
const MAX_INLINE_ENTRIES = 500;
/** The gzipped structure of about as many entries. */
const MAX_INLINE_BASE_BYTES = 4096;
const WORKER_IDLE_MS = 60_000;

function countEntries(inventory: unknown): number {
  if (typeof inventory !== 'object') return 0;
  const lists = Object.values(inventory ?? {}).filter((value) => Array.isArray(value));
  return lists.reduce((sum, list) => sum + list.length, 0);
}

function isLarge({ inventory, patch }: EncodeTask): boolean {
  if (inventory instanceof Uint8Array) return true;
  if (patch && patch.base.structure.gzipped.length > MAX_INLINE_BASE_BYTES) return true;
  return countEntries(inventory) + countEntries(patch?.remove) > MAX_INLINE_ENTRIES;
}

/** Refuses a cluster past the limits before it is copied to a thread, and its other lists checked. */
function requireWithinLimits({ inventory, patch }: EncodeTask): void {
  for (const [list, most] of Object.entries({ nodes: MAX_NODES, workloads: MAX_WORKLOADS })) {
    const entries = (inventory as Record<string, unknown> | null | undefined)?.[list];
    if (Array.isArray(entries) && entries.length > most)
      parseInventory({ [list]: entries }, patch ? 'upsert' : 'inventory');
  }
}

/** Checks, hashes and compresses inventories; large ones off the event loop. */
@Injectable()
export class SnapshotEncoder implements OnApplicationShutdown {
  readonly #workers = openThreads<EncodeTask, ThreadReply<EncodedInventory>>(
    'features/clusters/encode-inventory.js',
    { maxThreads: 2, idleTimeout: WORKER_IDLE_MS },
  );

  /** An inventory that is given as bytes moves to the thread, and so can be used only once. */
  async prepare(inventory: unknown, patch?: EncodeTask['patch']): Promise<PreparedInventory> {
    const task = { inventory, patch };
    requireWithinLimits(task);
    const transferList = inventory instanceof Uint8Array ? [inventory.buffer as ArrayBuffer] : [];
    const encoded = resultOf(
      await (isLarge(task) ? this.#workers.run(task, { transferList }) : encodeInventory(task)),
    );
    return { ...encoded, index: await indexOf(await decodeSnapshot(encoded)) };
  }

  onApplicationShutdown(): Promise<void> {
    return this.#workers.destroy();
  }
}
