// The entry point of the worker thread; small inventories call it directly.
import { parseInventory } from '@berth/sdk';
import { acrossThreads } from '../threads.js';
import { encodeSnapshot } from './codec.js';

export default acrossThreads((inventory: unknown) =>
  encodeSnapshot(parseInventory(inventory, 'inventory')),
);
