import { badInput, parseInput, parseInventory, z, type Reading } from '@berth/sdk';
import { hasHiddenFigures, KNOWN_TYPES, savedResources, type Resources } from '../api/resources.js';
import { hasSample } from '../mapping/guests.js';
import { toReading } from '../mapping/reading.js';
import { withLocalDisks } from './disks.js';
import { withCheckedTypes, withNewerFields } from './rows.js';
import { guestName } from '../api/guest-name.js';

const SAVE_COMMAND = '`pvesh get /cluster/resources --output-format json`';
const FIELD = 'resources';

const resourceRow = z.object({ type: z.enum(KNOWN_TYPES) });

function rowsOf(document: unknown): unknown[] | undefined {
  const rows: unknown = (document as { data?: unknown } | null | undefined)?.data ?? document;
  if (!Array.isArray(rows)) return undefined;
  const isOurs = rows.length === 0 || rows.some((row) => resourceRow.safeParse(row).success);
  return isOurs ? rows : undefined;
}

function requireWholeCluster({ nodes, guests }: Resources): void {
  if (nodes.length === 0) {
    throw badInput(FIELD, `has no node rows; save the output of ${SAVE_COMMAND}, without --type`);
  }
  const hidden = nodes.find(hasHiddenFigures);
  if (hidden) {
    throw badInput(
      FIELD,
      `node ${hidden.node} is online but has no figures, as happens without Sys.Audit on /nodes/${hidden.node}; run ${SAVE_COMMAND} as root`,
    );
  }
  const names = new Set(nodes.map((row) => row.node));
  const stray = guests.find((row) => hasSample(row) && !names.has(row.node));
  if (stray) {
    throw badInput(
      FIELD,
      `guest ${guestName(stray)} is on node ${stray.node}, which has no row; save the whole output of ${SAVE_COMMAND}`,
    );
  }
}

/** Converts a saved `/cluster/resources`, bare or inside `data`. */
export function importDocument(document: unknown): Reading | undefined {
  const rows = rowsOf(document);
  if (!rows) return undefined;
  const saved = parseInput(savedResources, withCheckedTypes(rows, FIELD), FIELD);
  const { resources, warnings: aboutRows } = withNewerFields(saved);
  requireWholeCluster(resources);
  const reading = toReading(resources);
  const { workloads, warnings: aboutDisks } = withLocalDisks(
    reading.inventory.workloads ?? [],
    resources,
  );
  const inventory = { ...reading.inventory, workloads };
  // Finds repeated rows and sizes out of range.
  parseInventory(inventory);
  return { inventory, warnings: [...aboutRows, ...reading.warnings, ...aboutDisks] };
}
