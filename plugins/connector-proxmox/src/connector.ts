import { withDeadline } from '@berth/connector-kit';
import { defineConnector } from '@berth/sdk';
import { ApiClient } from './api/client.js';
import { Connection } from './api/connection.js';
import { Failover } from './api/failover.js';
import { optionsSchema } from './api/options.js';
import { loadTrust } from './api/tls.js';
import { checkUrls } from './check.js';
import { importDocument } from './import/document.js';
import { createMaintainer } from './maintain/maintainer.js';
import { createMigrator } from './migrate/migrator.js';
import { createDiskMover } from './move-disk/disk-mover.js';
import { readHistory } from './read/guest-history.js';
import { ClusterReader } from './read/reader.js';

const SURVEY_LIMIT_MS = 45_000;

/** A Proxmox VE cluster or standalone host. */
export const proxmox = defineConnector({
  name: 'proxmox',
  description: 'A Proxmox VE 8 or 9 cluster, through its API.',
  options: optionsSchema,
  policy: () => ({ fit: { by: 'use' } }),
  importDocument(document) {
    const reading = importDocument(document);
    return reading && { ...reading, fitBy: 'use' };
  },

  async connect(options, context) {
    const trust = await loadTrust(options, context);
    const connections = options.urls.map((url) => new Connection(url, options, trust));
    const failover = new Failover(connections);
    const reader = new ClusterReader(options);
    return {
      read: (signal) => failover.run((client) => reader.read(client), signal),
      async survey(signal) {
        if (signal.aborted) return;
        await withDeadline(SURVEY_LIMIT_MS, signal, (deadline) =>
          failover
            .run((client) => reader.survey(client), deadline)
            .catch((error: unknown) => {
              if (!deadline.aborted) throw error;
            }),
        );
      },
      history: (workload, signal) => readHistory(failover.current(signal), workload),
      check: (signal) => checkUrls(connections.map((each) => new ApiClient(each, signal))),
      migrator: createMigrator(failover, reader, options),
      maintainer: createMaintainer(failover),
      diskMover: createDiskMover(failover, options),
      async close() {
        await Promise.all(connections.map((each) => each.http.close()));
      },
    };
  },
});
