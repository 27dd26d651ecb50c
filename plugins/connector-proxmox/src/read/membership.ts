import { ConnectorError, z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { flag, text } from '../api/fields.js';

const statusRows = z.array(
  z.object({
    type: z.string(),
    name: text.catch(''),
    quorate: flag.optional(),
    online: flag.optional(),
  }),
);

export class NoQuorumError extends ConnectorError {}

/** Throws without quorum: such a node still answers, from a view that may be long out of date. */
export async function readMembership(client: ApiClient) {
  const rows = await client.get('/cluster/status', statusRows);
  const cluster = rows.find((row) => row.type === 'cluster');
  if (cluster && !cluster.quorate) {
    throw new NoQuorumError(
      `this node of cluster ${client.quote(cluster.name)} has no quorum`,
      'run `pvecm status` on it, and bring back enough nodes for a majority',
    );
  }
  const offline = rows.filter((row) => row.type === 'node' && row.online === false);
  // A standalone host has no cluster's name.
  return { clusterName: cluster?.name, offlineNodes: new Set(offline.map((row) => row.name)) };
}
