import { startTestServer } from '@berth/connector-proxmox/test-server';
import { GiB } from '@berth/testkit';
import { onTestFinished } from 'vitest';

/** A Proxmox test server, and the configuration that has it as the cluster `demo`. */
export async function proxmoxBackend(backendOptions = {}, policy = {}) {
  const proxmox = await startTestServer(backendOptions);
  onTestFinished(() => proxmox.close());
  const options = { urls: [proxmox.url], token: proxmox.token };
  return {
    proxmox,
    config: { clusters: [{ id: 'demo', connector: 'proxmox', options, policy, pollSeconds: 0.6 }] },
  };
}

export const host = (name, fields = {}) => ({ name, cpuCores: 32, memoryMiB: 32 * GiB, ...fields });

export const clusterOf = (nodes, guests = []) => ({
  cluster: {
    name: 'test',
    nodes,
    guests,
    storages: [
      { id: 'lvm', type: 'lvmthin', content: ['images'], totalGiB: 500 },
      { id: 'ceph', type: 'rbd', content: ['images', 'rootdir'], totalGiB: 500, shared: true },
    ],
  },
});
