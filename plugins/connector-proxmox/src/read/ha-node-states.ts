import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import type { NodeRow } from '../api/resources.js';
import { isOlder } from '../mapping/hosts.js';

const FIRST_WITH_HASTATE = '8.2.9';

const managerStatus = z.object({
  manager_status: z.object({ node_status: z.record(z.string(), z.string()).optional() }).optional(),
});

/** Adds `hastate`, such as `maintenance`, where one of these versions may have served rows without it. */
export async function withHaStates(
  client: ApiClient,
  rows: readonly NodeRow[],
  versions: readonly (string | undefined)[],
): Promise<readonly NodeRow[]> {
  const mayLackIt = versions.some((version) => version && isOlder(version, FIRST_WITH_HASTATE));
  if (!mayLackIt || rows.some((row) => row.hastate)) return rows;
  const reply = await client.get('/cluster/ha/status/manager_status', managerStatus);
  const states = new Map(Object.entries(reply.manager_status?.node_status ?? {}));
  return rows.map((row) => ({ ...row, hastate: states.get(row.node) }));
}
