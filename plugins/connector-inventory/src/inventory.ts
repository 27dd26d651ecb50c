import { stat } from 'node:fs/promises';
import {
  defineConnector,
  z,
  type Connection,
  type ConnectorContext,
  type Inventory,
} from '@berth/sdk';

/** File times are coarse: a second write this soon after the first may leave them as they were. */
const TIMESTAMP_GRAIN_MS = 2000;

function fileConnection(file: string, context: ConnectorContext): Connection {
  let last: { version: string; inventory: Inventory } | undefined;
  return {
    async read() {
      // Parsing a large YAML file takes seconds, so it is done only when the file has changed.
      const { ino, size, ctimeMs } = await stat(context.resolvePath(file));
      const version = `${ino} ${size} ${ctimeMs}`;
      if (last?.version === version) return { inventory: last.inventory };

      const atRest = Date.now() - ctimeMs > TIMESTAMP_GRAIN_MS;
      const inventory = (await context.readDocument(file)) as Inventory;
      last = atRest ? { version, inventory } : undefined;
      return { inventory };
    },
  };
}

/** A cluster described in Berth's own format. */
export const inventory = defineConnector({
  name: 'inventory',
  description: 'A cluster that is pushed with putInventory, or read from a JSON or YAML file.',
  options: z.strictObject({
    file: z.string().min(1).optional().describe('Left out, the cluster is pushed over the API.'),
  }),
  connect: ({ file }, context) => (file === undefined ? {} : fileConnection(file, context)),
});
