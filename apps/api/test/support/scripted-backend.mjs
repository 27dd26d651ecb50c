// A connector whose every call goes to a function of the test's, which runs in the same process.
import { z } from '@berth/sdk';

const calls = (id, names, prefix = '') =>
  Object.fromEntries(
    names.map((name) => [
      name,
      (...given) => globalThis.scriptedBackends.get(id)(prefix + name, ...given),
    ]),
  );

export default {
  name: 'scripted',
  version: '1.0.0',
  sdk: '^0.1.0',
  connectors: [
    {
      name: 'scripted',
      description: 'Does what the test says.',
      options: z.strictObject({ id: z.string(), terminates: z.boolean().optional() }),
      connect: ({ id, terminates }) => ({
        ...calls(id, ['read']),
        drainer: calls(id, ['cordon', 'drain', 'progress', 'restore', 'purge']),
        ...(terminates && {
          terminator: calls(id, ['obstacle', 'prepare', 'send', 'progress'], 'terminator.'),
        }),
        scaler: calls(id, ['prepare', 'send', 'progress']),
      }),
    },
  ],
};
