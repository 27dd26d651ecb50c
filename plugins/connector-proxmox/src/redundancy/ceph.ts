// Whether a Ceph that runs on the cluster's own nodes can spare one.
import { hasStatus } from '@berth/connector-kit';
import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { text } from '../api/fields.js';
import type { StorageRow } from '../api/resources.js';

/** With one of these, the loss of a further node can stop the guests' disks. Flags such as `noout` do not count. */
const SHORT_OF_COPIES = ['MON_DOWN', 'OSD_DOWN', 'OSD_HOST_DOWN', 'PG_AVAILABILITY', 'PG_DEGRADED'];
/** What a cluster answers whose Ceph is someone else's. */
const NOT_HERE = /not (installed|initialized|enabled|fully configured)/;

const statusReply = z.object({
  health: z.object({ status: text, checks: z.record(z.string(), z.unknown()).default({}) }),
  quorum_names: z.array(text).default([]),
});

export type CephStatus = z.output<typeof statusReply>;

export async function readCeph(client: ApiClient, storages: readonly StorageRow[]) {
  if (!storages.some(({ plugintype }) => plugintype === 'rbd' || plugintype === 'cephfs'))
    return undefined;
  try {
    return await client.get('/cluster/ceph/status', statusReply);
  } catch (error) {
    if (hasStatus(error, 501) || (hasStatus(error, 500) && NOT_HERE.test(error.reason)))
      return undefined;
    throw error;
  }
}

export function cephProblem(name: string, { health, quorum_names: monitors }: CephStatus) {
  const faults = SHORT_OF_COPIES.filter((code) => code in health.checks);
  if (faults.length > 0) return `Ceph reports ${faults.join(', ')}`;
  if (health.status === 'HEALTH_ERR') return 'Ceph reports HEALTH_ERR';
  // Proxmox names a monitor after its node.
  return monitors.includes(name) && monitors.length < 3
    ? 'without its monitor Ceph would lose its quorum'
    : undefined;
}
