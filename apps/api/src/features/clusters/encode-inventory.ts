// The entry point of the worker thread; small inventories call it directly.
import { parseInventory } from '@berth/sdk';
import { acrossThreads } from '../../platform/threads.js';
import { encodeSnapshot } from '../../store/snapshot-codec.js';

export default acrossThreads((inventory: unknown) =>
  encodeSnapshot(parseInventory(inventory, 'inventory')),
);
