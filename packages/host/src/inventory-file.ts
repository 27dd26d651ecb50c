import { parseInventory, type Snapshot } from '@berth/sdk';
import { inFile, readDocument } from './documents.js';
import type { Registry } from './registry.js';

/** Reads an inventory, or a file saved from a backend's own tools that some connector recognises. */
export async function readInventoryFile(
  path: string,
  registry: Registry,
): Promise<{ snapshot: Snapshot; warnings: readonly string[] }> {
  const document = await readDocument(path);
  return inFile(path, () => {
    for (const connector of registry.connectors.byName.values()) {
      const reading = connector.importDocument?.(document);
      if (reading)
        return { snapshot: parseInventory(reading.inventory), warnings: reading.warnings ?? [] };
    }
    return { snapshot: parseInventory(document), warnings: [] };
  });
}
