// The entry point of the worker thread; small inventories call it directly.
import { BerthError, parseInventory } from '@berth/sdk';
import { encodeSnapshot, type EncodedSnapshot } from './codec.js';

/** A refusal is returned, since an error loses its class and fields between threads. */
export type Encoding =
  { encoded: EncodedSnapshot } | { refusal: { message: string; field?: string } };

export default function encodeInventory(inventory: unknown): Encoding {
  try {
    return { encoded: encodeSnapshot(parseInventory(inventory, 'inventory')) };
  } catch (error) {
    if (!(error instanceof BerthError)) throw error;
    return { refusal: { message: error.message, field: error.field } };
  }
}
