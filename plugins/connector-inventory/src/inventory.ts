import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  defineConnector,
  z,
  type Connection,
  type ConnectorContext,
  type Inventory,
} from '@berth/sdk';

/** File times are coarse: a second write this soon after the first may leave them as they were. */
const TIMESTAMP_GRAIN_MS = 2000;

/** A file that has not changed for this long is taken to be whole. */
const SETTLE_MS = 250;

async function versionOf(path: string) {
  const { ino, size, ctimeMs } = await stat(path);
  return { version: `${ino} ${size} ${ctimeMs}`, ageMs: Date.now() - ctimeMs };
}

function fileConnection(file: string, context: ConnectorContext): Connection {
  const path = context.resolvePath(file);
  let last: { version: string; inventory: Inventory } | undefined;
  return {
    async read(signal) {
      for (;;) {
        // Parsing a large YAML file takes seconds, so it is done only when the file has changed.
        const { version, ageMs } = await versionOf(path);
        if (last?.version === version) return { inventory: last.inventory };

        // Half of a YAML file is often valid, and would show busy nodes as empty.
        const inventory = (await context.readDocument(file)) as Inventory;
        if (ageMs < SETTLE_MS) {
          await sleep(SETTLE_MS, undefined, { signal });
          if ((await versionOf(path)).version !== version) continue;
        }
        last = ageMs > TIMESTAMP_GRAIN_MS ? { version, inventory } : undefined;
        return { inventory };
      }
    },
  };
}

/** A cluster described in Berth's own format. */
export const inventory = defineConnector({
  name: 'inventory',
  description: 'A cluster that is pushed with putInventory, or read from a JSON or YAML file.',
  options: z.strictObject({
    file: z
      .string()
      .min(1)
      .optional()
      .describe(
        'The inventory file to poll. Replace it by renaming, so that no poll reads half of it. Any replica may be the one that polls, so each needs the same file. Left out, the cluster is pushed with `putInventory`.',
      ),
  }),
  connect: ({ file }, context) => (file === undefined ? {} : fileConnection(file, context)),
});
