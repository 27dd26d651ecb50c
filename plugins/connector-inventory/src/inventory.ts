import { stat } from 'node:fs/promises';
import {
  defineConnector,
  z,
  type Connection,
  type ConnectorContext,
  type Inventory,
} from '@berth/sdk';

function fileConnection(file: string, context: ConnectorContext): Connection {
  let last: { version: string; inventory: Inventory } | undefined;
  return {
    async read() {
      // Parsing a large YAML file takes seconds, so it is done only when the file has changed.
      const { ino, size, ctimeNs } = await stat(context.resolvePath(file), { bigint: true });
      const version = `${ino} ${size} ${ctimeNs}`;
      if (last?.version !== version) {
        last = { version, inventory: (await context.readDocument(file)) as Inventory };
      }
      return { inventory: last.inventory };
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
