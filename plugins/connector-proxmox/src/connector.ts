import { defineConnector } from '@berth/sdk';
import { ApiClient } from './api/client.js';
import { Failover } from './api/failover.js';
import { loadTrust } from './api/tls.js';
import { checkUrls } from './check.js';
import { importDocument } from './import-document.js';
import { createMigrator } from './migrate/migrator.js';
import { optionsSchema } from './options.js';
import { ClusterReader } from './read/reader.js';

/** A Proxmox VE cluster or standalone host. */
export const proxmox = defineConnector({
  name: 'proxmox',
  description: 'A Proxmox VE 8 or 9 cluster, through its API.',
  options: optionsSchema,
  importDocument,

  async connect(options, context) {
    const trust = await loadTrust(options, context);
    const clients = options.urls.map((url) => new ApiClient(url, options, trust));
    const failover = new Failover(clients);
    const reader = new ClusterReader();
    return {
      read: (signal) => failover.run((client) => reader.read(client, signal), signal),
      check: (signal) => checkUrls(clients, signal),
      migrator: createMigrator(failover, reader, options),
      async close() {
        await Promise.all(clients.map((client) => client.close()));
      },
    };
  },
});
