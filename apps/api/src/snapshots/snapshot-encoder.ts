import { SnapshotIndex } from '@berth/engine';
import { BerthError } from '@berth/sdk';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Piscina } from 'piscina';
import { decodeSnapshot, type EncodedSnapshot } from './codec.js';
import encodeInventory, { type Encoding } from './encode-inventory.js';

/** Below this, checking and hashing takes a few milliseconds: less than a thread's start. */
const MAX_INLINE_ENTRIES = 500;
const WORKER_IDLE_MS = 60_000;
/** By way of `dist`, so that it is also found when this file runs from source. */
const WORKER = new URL('../../dist/snapshots/encode-inventory.js', import.meta.url);

export interface PreparedSnapshot extends EncodedSnapshot {
  readonly index: SnapshotIndex;
}

function countEntries(inventory: unknown): number {
  const lists = Object.values(inventory ?? {}).filter((value) => Array.isArray(value));
  return lists.reduce((sum, list) => sum + list.length, 0);
}

/** Checks, hashes and compresses inventories; large ones off the event loop. */
@Injectable()
export class SnapshotEncoder implements OnApplicationShutdown {
  readonly #workers = new Piscina<unknown, Encoding>({
    filename: WORKER.href,
    minThreads: 0,
    maxThreads: 2,
    idleTimeout: WORKER_IDLE_MS,
  });

  async prepare(inventory: unknown): Promise<PreparedSnapshot> {
    const large = typeof inventory === 'object' && countEntries(inventory) > MAX_INLINE_ENTRIES;
    const result = large ? await this.#workers.run(inventory) : encodeInventory(inventory);
    if ('refusal' in result) {
      throw new BerthError('BAD_USER_INPUT', result.refusal.message, result.refusal.field);
    }
    const { structure, usage } = result.encoded;
    return {
      ...result.encoded,
      index: new SnapshotIndex(decodeSnapshot(structure.json, usage.json)),
    };
  }

  onApplicationShutdown(): Promise<void> {
    return this.#workers.destroy();
  }
}
