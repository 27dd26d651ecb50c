// The entry point of the worker thread; small inventories call it directly.
import {
  badInput,
  completeInventory,
  parseEntries,
  parseInput,
  type WrittenInventory,
} from '@berth/sdk';
import { sha256 } from '../../platform/hash.js';
import { acrossThreads } from '../../platform/threads.js';
import { chunkOf, parseChunk } from '../../store/chunks.js';
import type { EncodedInventory } from '../../store/repositories/pushed-inventories.js';
import { decodeSnapshot, encodeSnapshot } from '../../store/snapshot-codec.js';
import { patched, removalsSchema } from './inventory-patch.js';

export interface EncodeTask {
  /** A document, or the bytes of its JSON. With a `patch`, it has the upserts. */
  readonly inventory: unknown;
  readonly patch?: { readonly base: EncodedInventory; readonly remove: unknown };
}

/** The lists whose entries are filled in from others. The rest are the same in the snapshot. */
type Written = Pick<WrittenInventory, 'nodes' | 'storages' | 'templates'>;

function documentOf(inventory: unknown, root: string): unknown {
  if (!(inventory instanceof Uint8Array)) return inventory;
  try {
    return JSON.parse(new TextDecoder().decode(inventory));
  } catch {
    throw badInput(root, 'is not valid JSON');
  }
}

async function entriesOf(base: EncodedInventory): Promise<WrittenInventory> {
  const [snapshot, written] = [await decodeSnapshot(base), await parseChunk<Written>(base.written)];
  return { ...(snapshot as unknown as WrittenInventory), ...written };
}

export default acrossThreads(
  async ({ inventory, patch }: EncodeTask): Promise<EncodedInventory> => {
    const root = patch ? 'upsert' : 'inventory';
    let entries = parseEntries(documentOf(inventory, root), root);
    if (patch) {
      const removals = parseInput(removalsSchema, patch.remove, 'remove');
      entries = patched(await entriesOf(patch.base), entries, removals);
    }
    const snapshot = await encodeSnapshot(completeInventory(entries, root));
    const { nodes, storages, templates } = entries;
    const written = await chunkOf([
      JSON.stringify({ nodes, storages, templates } satisfies Written),
    ]);
    const version = sha256(`${snapshot.hash}\n${written.hash}`);
    return { ...snapshot, version, written: written.gzipped };
  },
);
