import {
  BerthError,
  parseInventory,
  type FitBy,
  type ListedFlavor,
  type Snapshot,
} from '@berth/sdk';
import { inFile, readDocument } from './documents.js';
import type { Registry } from './registry.js';

const EMPTY = 'is empty; list the nodes, as in nodes: [{ id: a, cpuCores: 8, memoryMiB: 32768 }]';

/** Reads an inventory, or a file saved from a backend's own tools that some connector recognises. */
export async function readInventoryFile(
  path: string,
  registry: Registry,
  listed: readonly ListedFlavor[] = [],
): Promise<{ snapshot: Snapshot; warnings: readonly string[]; fitBy?: FitBy; caveat?: string }> {
  const document = await readDocument(path);
  return inFile(path, () => {
    if (document === null) throw new BerthError('BAD_USER_INPUT', EMPTY);
    for (const connector of registry.connectors.byName.values()) {
      const reading = connector.importDocument?.(document, listed);
      if (reading)
        return {
          snapshot: parseInventory(reading.inventory),
          warnings: reading.warnings ?? [],
          fitBy: reading.fitBy,
          caveat: reading.caveat,
        };
    }
    return { snapshot: parseInventory(document), warnings: [] };
  });
}
