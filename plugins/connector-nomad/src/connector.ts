import { defineConnector } from '@berth/sdk';
import { ApiClient } from './api/client.js';
import { optionsSchema } from './api/options.js';
import { loadTls } from './api/tls.js';
import { check } from './check.js';
import { createDrainer } from './drain/drainer.js';
import { importDocument } from './import/document.js';
import { impliedPolicy } from './policy.js';
import { ClusterReader } from './read/reader.js';

/** One region of a Nomad cluster. */
export const nomad = defineConnector({
  name: 'nomad',
  description: 'A HashiCorp Nomad region, through its HTTP API.',
  options: optionsSchema,
  policy: impliedPolicy,
  importDocument,

  async connect(options, context) {
    // A bad file is reported now, and not at the first poll.
    await loadTls(options, context);
    const client = new ApiClient(options, () => loadTls(options, context));
    const reader = new ClusterReader(client, options);
    return {
      read: (signal) => reader.read(signal),
      survey: (signal) => reader.survey(signal),
      check: (signal) => check(client, options, signal),
      drainer: createDrainer(client, options),
      close: () => client.close(),
    };
  },
});
