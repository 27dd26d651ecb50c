import { nomad } from '@berth/connector-nomad';
import { parseInput, parseInventory } from '@berth/sdk';
import { onTestFinished } from 'vitest';

// Whoever runs the tests may have a cluster of their own in these.
for (const name of Object.keys(process.env))
  if (name.startsWith('NOMAD_')) delete process.env[name];

const signal = () => new AbortController().signal;

/** The connector alone, with no Berth server. */
export async function connect(options) {
  const context = { clusterId: 'test', resolvePath: (path) => path };
  const connection = await nomad.connect(parseInput(nomad.options, options), context);
  onTestFinished(() => connection.close());
  return {
    check: () => connection.check(signal()),
    read: async () => {
      await connection.survey(signal());
      return parseInventory((await connection.read(signal())).inventory);
    },
    /** The drainer's methods, aimed at one node. */
    removal: (nodeId) => {
      const order = {
        nodeId,
        decisionId: crypto.randomUUID(),
        wasCordoned: false,
        requireFit: true,
      };
      const call = (method) => connection.drainer[method](order, signal());
      return {
        cordon: () => call('cordon'),
        start: async () => (await call('cordon')) ?? (await call('drain')),
        progress: () => call('progress'),
        restore: () => call('restore'),
      };
    },
  };
}
