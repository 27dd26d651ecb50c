// A connector whose every call goes to a function of the test's, which runs in the same process.
import { z } from '@berth/sdk';

const calls = (id, names) =>
  Object.fromEntries(
    names.map((name) => [name, (...given) => globalThis.scriptedBackends.get(id)(name, ...given)]),
  );

export default {
  name: 'scripted',
  version: '1.0.0',
  sdk: '^0.1.0',
  connectors: [
    {
      name: 'scripted',
      description: 'Does what the test says.',
      options: z.strictObject({ id: z.string() }),
      connect: ({ id }) => ({
        ...calls(id, ['read']),
        drainer: calls(id, ['cordon', 'drain', 'progress', 'restore', 'purge']),
        scaler: calls(id, ['prepare', 'send', 'progress']),
      }),
    },
  ],
};
