import type { TestCluster, TestGuest, TestNode } from './cluster.js';

const EPYC = 'AMD EPYC 7543P 32-Core Processor';
const OLDER_EPYC = 'AMD EPYC 7302P 16-Core Processor';

function node(name: string, cpuCores: number, memoryGiB: number, cpuModel: string): TestNode {
  const memoryMiB = memoryGiB * 1024;
  return { name, cpuCores, memoryMiB, cpuModel, hostCpuCores: 0.6, hostMemoryMiB: 6144 };
}

/** `nodes` has the number of each guest's node. */
const SERVICES = [
  { name: 'web', pool: 'shop', cores: 4, gib: 8, disk: 40, nodes: [1, 1, 1, 1, 1, 1, 1, 2, 2, 3] },
  { name: 'api', pool: 'shop', cores: 8, gib: 16, disk: 60, nodes: [1, 1, 1, 1, 1, 2] },
  { name: 'db', pool: 'shop', cores: 8, gib: 48, disk: 400, nodes: [1, 2, 3], local: true },
  { name: 'cache', pool: 'shop', cores: 2, gib: 12, disk: 20, nodes: [1, 2, 3] },
  { name: 'ci', pool: 'build', cores: 8, gib: 16, disk: 120, nodes: [1, 2, 2, 4], local: true },
  { name: 'staging', pool: 'build', cores: 2, gib: 6, disk: 40, nodes: [1, 2, 2, 3, 4, 4] },
  { name: 'dns', pool: 'infra', cores: 1, gib: 1, disk: 8, nodes: [2, 3, 4], container: true },
  { name: 'metrics', pool: 'infra', cores: 2, gib: 4, disk: 80, nodes: [3, 4], container: true },
  { name: 'legacy', pool: 'infra', cores: 2, gib: 8, disk: 60, nodes: [4, 5, 5], stopped: true },
];

const BERTH_TAGS: Readonly<Record<string, string>> = {
  'api-1': 'berth.pin',
  'web-1': 'berth.apart.front',
  'web-8': 'berth.apart.front',
};

function serviceGuests(): TestGuest[] {
  let nextVmid = 100;
  return SERVICES.flatMap((service) =>
    service.nodes.map((nodeNumber, position): TestGuest => {
      const vmid = nextVmid++;
      // Uneven, yet the same on every run.
      const busyness = ((vmid * 37) % 100) / 100;
      const name = `${service.name}-${position + 1}`;
      const stage = service.pool === 'build' ? 'dev' : 'prod';
      return {
        vmid,
        name,
        node: `pve${nodeNumber}`,
        type: service.container ? 'lxc' : 'qemu',
        status: service.stopped ? 'stopped' : 'running',
        cpuCores: service.cores,
        memoryMiB: service.gib * 1024,
        usedCpuCores: service.cores * (0.1 + 0.5 * busyness),
        usedMemoryMiB: Math.round(service.gib * 1024 * (0.55 + 0.4 * busyness)),
        disks: [{ storage: service.local ? 'local-lvm' : 'ceph', sizeGiB: service.disk }],
        config: { net0: `${service.container ? 'name=eth0' : 'virtio'},bridge=vmbr0` },
        tags: [service.name, stage].concat(BERTH_TAGS[name] ?? []).sort(),
        pool: service.pool,
      };
    }),
  );
}

function template(vmid: number, name: string, node: string, storage: string): TestGuest {
  const disks = [{ storage, sizeGiB: 8 }];
  return { vmid, name, node, template: true, cpuCores: 2, memoryMiB: 2048, disks };
}

/** Five unequal nodes, pve1 overloaded and pve5 in maintenance, with 40 guests and two templates. */
export function demoCluster(): TestCluster {
  return {
    name: 'demo',
    quorate: true,
    nodes: [
      node('pve1', 64, 256, EPYC),
      node('pve2', 64, 256, EPYC),
      node('pve3', 32, 192, OLDER_EPYC),
      node('pve4', 32, 128, OLDER_EPYC),
      { ...node('pve5', 16, 64, 'AMD EPYC 7232P 8-Core Processor'), maintenance: true },
    ],
    guests: [
      ...serviceGuests(),
      template(9000, 'debian-13', 'pve1', 'ceph'),
      template(9001, 'ubuntu-24.04', 'pve2', 'local-lvm'),
    ],
    storages: [
      { id: 'ceph', type: 'rbd', content: ['images', 'rootdir'], shared: true, totalGiB: 6000 },
      { id: 'local-lvm', type: 'lvmthin', content: ['images', 'rootdir'], totalGiB: 1700 },
      { id: 'local', type: 'dir', content: ['iso'], totalGiB: 94, otherUsedGiB: 17 },
    ],
  };
}

/** By guest, the size of a second disk. */
const DATA_DISKS_GIB: Readonly<Record<string, number>> = {
  'api-1': 200,
  'api-2': 150,
  'cache-1': 60,
  'cache-2': 50,
  'staging-1': 120,
  'metrics-1': 300,
};

/** Adds an NFS storage to the demo cluster that is 90% full, so that there is storage to balance. */
export function withFullStorage(cluster: TestCluster): TestCluster {
  const nfs = {
    id: 'nfs',
    type: 'nfs',
    content: ['images', 'rootdir'],
    shared: true,
    totalGiB: 1000,
    otherUsedGiB: 20,
  };
  const guests = cluster.guests.map((guest) => {
    const sizeGiB = DATA_DISKS_GIB[guest.name];
    return sizeGiB
      ? { ...guest, disks: [...guest.disks!, { storage: nfs.id, sizeGiB, format: 'raw' }] }
      : guest;
  });
  return { ...cluster, guests, storages: [...cluster.storages, nfs] };
}
