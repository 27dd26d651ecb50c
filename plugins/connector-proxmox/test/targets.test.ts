// Each fact is checked twice: by the reading that a plan uses, and by the check before a move.
import { describe, expect, test } from 'vitest';
import { connect, disksOn, guest, serve, skipSeconds, smallCluster, takePaths } from './support.js';

const ZFS = { id: 'zfs', type: 'zfspool', content: ['images', 'rootdir'], totalGiB: 500 };
const DIR = { id: 'dir', type: 'dir', content: ['images', 'snippets'], totalGiB: 500 };
const NFS = { id: 'nfs', type: 'nfs', content: ['iso', 'snippets'], shared: true, totalGiB: 500 };

const flags = (text) => text.split(' ');
const V2 = flags('pni ssse3 sse4_1 sse4_2 popcnt aes');
const BROADWELL = [...V2, ...flags('avx avx2 bmi1 bmi2 f16c fma abm movbe xsave adx hle rtm')];
const SKYLAKE = [
  ...BROADWELL,
  ...flags('avx512f avx512bw avx512cd avx512dq avx512vl md_clear hwp'),
];
const intel = (cpuFlags) => ({ cpuModel: 'Intel(R) Xeon(R)', cpuFlags });
const amd = { cpuModel: 'AMD EPYC 9354', cpuFlags: SKYLAKE };
const lxc = { type: 'lxc' };
const stopped = { status: 'stopped' };
const nic = (more = '') => ({ config: { net0: `name=eth0,bridge=vmbr1${more}` } });
const virtio = (more = '') => ({
  config: { net0: `virtio=BC:24:11:00:00:01,bridge=vmbr1${more}` },
});
const withVmbr1 = (fields = {}) => ({ bridges: { vmbr0: {}, vmbr1: fields } });

/** Guest 100 is on a, and c is a's twin. Returns what each check says of a move to b. */
async function judge(fields, { a = {}, b = {}, spoil, version, options, order } = {}) {
  const cluster = smallCluster([guest(100, structuredClone(fields))]);
  cluster.storages.push(...structuredClone([ZFS, DIR, NFS]));
  [a, b, a].forEach((changes, at) => Object.assign(cluster.nodes[at], changes));
  const server = await serve({ cluster, version, migrationMs: 0 });
  spoil?.(server);
  const connection = await connect({ urls: [server.url], token: server.token, ...options });
  await connection.survey();
  const [workload] = (await connection.read()).workloads;
  const move = {
    kind: workload.kind,
    wasRunning: workload.state === 'running',
    restartContainers: true,
    copyLocalDisks: true,
    ...order,
  };
  const reasonFor = (node) =>
    workload.excluded?.find(({ nodeIds }) => nodeIds.includes(node))?.reason;
  return {
    server,
    workload,
    reasonFor,
    planned: workload.lock ?? reasonFor('b'),
    checked: await connection.obstacle(move),
    carryOut: async () => connection.progress(await connection.start(move), move),
  };
}

async function tryMove(fields, setting) {
  const { planned, checked, carryOut } = await judge(fields, setting);
  return { objection: planned ?? checked, ...(await carryOut()) };
}

const MOVED = { objection: undefined, state: 'succeeded' };
const refusal = (text) => ({
  planned: expect.stringContaining(text),
  checked: expect.stringContaining(text),
});

describe('a guest goes only where it can start', () => {
  const older = { a: intel(SKYLAKE), b: intel(BROADWELL) };
  const otherVendor = { a: intel(SKYLAKE), b: amd };
  const smallerMtu = { a: withVmbr1({ mtu: 9000 }), b: withVmbr1() };
  const died = (at) => ({ spoil: ({ cluster }) => (cluster.storages[at].diedOn = ['b']) });

  test.each([
    ['has no bridge vmbr1', { ...lxc, ...nic() }, { a: withVmbr1() }],
    ['has no bridge vmbr1', { ...nic(), ...stopped }, { a: withVmbr1(), version: 8 }],
    ['has no bridge vmbr1', nic(), { a: withVmbr1(), b: withVmbr1({ active: 0 }) }],
    ['MTU below', { ...lxc, ...nic(',mtu=9000') }, { a: withVmbr1({ mtu: 9000 }), b: withVmbr1() }],
    ["MTU below the guest's 9000", virtio(',mtu=1'), { ...smallerMtu, version: 8 }],
    ["MTU below the guest's 9000", virtio(), smallerMtu],
    ['architecture aarch64', lxc, { b: { arch: 'aarch64' } }],
    ['architecture aarch64', stopped, { b: { arch: 'aarch64' }, version: 8 }],
    ['older Proxmox VE (8.4.21)', {}, { b: { pveVersion: '8.4.21' } }],
    ['older Proxmox VE (9.1.12)', lxc, { b: { pveVersion: '9.1.12' } }],
    ['avx512bw', { cpuType: 'x86-64-v4' }, older],
    ['avx512bw', { cpuType: 'Skylake-Server-v5', ...stopped }, older],
    ['avx512bw', { cpuType: 'custom-mine' }, older],
    ['avx512bw', { cpuType: 'host' }, older],
    ['(md_clear)', { cpuType: 'Broadwell,flags=+md-clear;-pcid' }, older],
    ['(hle, rtm)', { cpuType: 'Broadwell' }, { ...older, b: intel(BROADWELL.slice(0, -2)) }],
    ['CPU from AMD', { cpuType: 'Skylake-Server' }, otherVendor],
    ['CPU from AMD', { cpuType: 'custom-mine' }, { ...otherVendor, version: 8 }],
    ['CPU from AMD', { cpuType: 'host' }, { ...otherVendor, options: { liveAcrossVendors: true } }],
    ['liveAcrossVendors', {}, otherVendor],
    [
      '32 sockets × cores',
      { config: { sockets: '2', cores: '16', vcpus: '4' } },
      { a: { cpuCores: 32 } },
    ],
    ['no active storage ceph', { disks: disksOn('ceph') }, died(0)],
    ['no active storage nfs', { config: { hookscript: 'nfs:snippets/hook.sh' } }, died(5)],
    ['no active storage nfs', { config: { ide2: 'nfs:iso/a.iso,media=cdrom' } }, died(5)],
  ])('%s (%#)', async (text, fields, setting) => {
    const verdict = await judge(fields, setting);
    expect(verdict).toMatchObject(refusal(text));
    const { reasonFor } = verdict;
    expect(reasonFor('c')).toBeUndefined();
  });

  test.each([
    [
      { ...lxc, ...nic() },
      { a: withVmbr1(), b: withVmbr1() },
    ],
    [nic(), { a: withVmbr1({ mtu: 9000 }), b: withVmbr1() }],
    [virtio(), { ...smallerMtu, version: 8 }],
    [virtio(',mtu=1500'), smallerMtu],
    [{ ...virtio(',mtu=1'), ...stopped }, smallerMtu],
    [{ config: { net0: 'e1000=BC:24:11:00:00:01,bridge=vmbr1,mtu=9000' } }, smallerMtu],
    [{}, { b: { pveVersion: '9.2.9' } }],
    [stopped, { b: { pveVersion: '9.2.9' } }],
    [{}, { a: { pveVersion: '8.4.21' } }],
    [{}, { a: { pveVersion: '9.2.9' } }],
    [{ cpuType: 'x86-64-v3' }, older],
    [{ cpuType: 'Broadwell' }, older],
    [{ cpuType: 'Broadwell-noTSX' }, { ...older, b: intel(BROADWELL.slice(0, -2)) }],
    [{ cpuType: 'custom-mine' }, { a: intel([...BROADWELL, 'hwp']), b: intel(BROADWELL) }],
    [{ cpuType: 'host', ...stopped }, otherVendor],
    [stopped, otherVendor],
    [lxc, otherVendor],
    [{}, { ...otherVendor, options: { liveAcrossVendors: true } }],
  ])('%j moves (%#)', async (fields, setting) => {
    expect(await tryMove(fields, setting)).toEqual(MOVED);
  });

  test.each([
    ['its bridges', '/nodes/b/network'],
    ['its CPU and version', '/nodes/b/status'],
    ['cannot be compared with a', '/nodes/a/status'],
    ['configuration has not been read', '/nodes/a/qemu/100/config'],
    ['replication jobs could not be read', '/cluster/replication'],
  ])('a fact that cannot be read is an objection: %s', async (text, path) => {
    const { planned, checked } = await judge(
      { config: { net0: 'virtio,bridge=vmbr0' }, disks: disksOn('zfs') },
      { spoil: ({ faults }) => faults.push({ path, status: 500 }) },
    );
    expect(planned).toContain(text);
    expect(checked).toContain(`${path} answered 500`);
  });

  test('a storage that holds up the list bars only the guests that use it', async () => {
    const failing = (times) => ({
      spoil: ({ faults }) => faults.push({ path: '/nodes/b/storage', status: 596, times }),
    });
    expect(await tryMove({ disks: disksOn('ceph') }, failing(1))).toEqual(MOVED);
    expect(await judge({ disks: disksOn('ceph') }, failing())).toMatchObject(
      refusal('has no active storage ceph'),
    );
  });

  test('bridges that Berth may not see are missing, and the reason names the privilege', async () => {
    const spoil = ({ acl }) => (acl['/sdn'] = { privileges: [] });
    const config = { net0: 'virtio,bridge=vmbr0' };
    expect(await judge({ config }, { spoil })).toMatchObject(refusal('needs SDN.Audit'));
    expect(await tryMove({ config, tags: ['berth.movable'] }, { spoil })).toEqual(MOVED);
  });

  test('a container is checked with the changes that its restart would apply', async () => {
    const verdict = await judge({ ...lxc, pendingConfig: nic().config }, { a: withVmbr1() });
    expect(verdict).toMatchObject(refusal('has no bridge vmbr1'));
  });
});

describe('mapped devices', () => {
  const devices = [
    { usb0: 'mapping=key' },
    { virtiofs0: 'key,cache=auto' },
    { hostpci0: 'mapping=key' },
  ];

  test.each(devices)('a stopped VM with %j moves to the nodes that have it', async (config) => {
    expect(await tryMove({ config, ...stopped })).toEqual(MOVED);
    const spoil = ({ cluster }) => (cluster.mappings = { key: ['a', 'c'] });
    const verdict = await judge({ config, ...stopped }, { spoil });
    expect(verdict).toMatchObject(refusal('lacks'));
    const { reasonFor } = verdict;
    expect([reasonFor('b'), reasonFor('c')]).toEqual(['lacks the mapping key', undefined]);
  });

  test('a mapping that Berth may not see is planned nowhere', async () => {
    const spoil = ({ acl }) => (acl['/mapping'] = { privileges: [] });
    const { planned } = await judge({ config: devices[0], ...stopped }, { spoil });
    expect(planned).toContain('needs Mapping.Audit');
  });
});

describe('what a guest uses of its host', () => {
  test.each([
    [
      'raw LXC setting (lxc.mount.entry)',
      { ...lxc, config: { lxc: [['lxc.mount.entry', '/dev/dri dev/dri none bind']] } },
    ],
    [
      'raw LXC setting (lxc.idmap)',
      { ...lxc, config: { lxc: [['lxc.idmap', 'u 0 200000 1000']] } },
    ],
    ['device passthrough (dev0)', { ...lxc, config: { dev0: 'path=/dev/dri/card0,gid=44' } }],
    ['local snippet (hookscript)', { ...lxc, config: { hookscript: 'dir:snippets/hook.sh' } }],
    [
      'local snippet (cicustom)',
      { config: { cicustom: 'user=nfs:snippets/u.yml,network=dir:snippets/n.yml' } },
    ],
    ['arguments of its own (args)', { config: { args: '-device foo,path=/srv/foo' } }],
    ["host's cores (affinity)", { config: { affinity: '0-3' } }],
    ['NUMA nodes (numa0)', { config: { numa0: 'cpus=0-1,hostnodes=1,memory=4096,policy=bind' } }],
    ['huge pages of 1 GiB (hugepages)', { config: { hugepages: '1024' } }],
    ['GPU (vga)', { config: { vga: 'virtio-gl' }, ...stopped }],
    ['random generator (rng0)', { config: { rng0: 'source=/dev/hwrng' } }],
  ])('%s keeps it there until its owner vouches for it', async (text, fields) => {
    const verdict = await judge(fields);
    expect(verdict).toMatchObject(refusal(text));
    const { planned } = verdict;
    expect(planned).toContain('tag it berth.movable');
    expect(await tryMove({ ...fields, tags: ['berth.movable'] })).toEqual(MOVED);
  });

  test.each([
    ['vga', { config: { vga: 'std,clipboard=vnc' } }],
    ['hostpci0', { config: { hostpci0: '0000:01:00' } }],
    ['mp0', { ...lxc, config: { mp0: '/srv,mp=/srv,shared=0' } }],
  ])('no tag lifts what Proxmox refuses: %s', async (text, fields) => {
    expect(await judge({ ...fields, tags: ['berth.movable'] })).toMatchObject(refusal(text));
  });

  const tun = [
    ['lxc.cgroup2.devices.allow', 'c 10:200 rwm'],
    ['lxc.mount.entry', '/dev/net/tun dev/net/tun none bind,create=file'],
  ];
  test.each([
    { ...lxc, config: { dev0: '/dev/net/tun' } },
    { ...lxc, config: { lxc: tun } },
    ...['1', 'true', 'Yes', 'on'].map((yes) => ({
      ...lxc,
      config: { mp0: `/srv,mp=/srv,shared=${yes}` },
    })),
    { config: { hookscript: 'nfs:snippets/hook.sh' } },
    { config: { vga: 'std,clipboard=vnc' }, ...stopped },
    { config: { vga: 'std,clipboard=vnc', machine: 'pc-q35-10.1' } },
    { config: { vga: 'std,clipboard=vnc', machine: 'q35' }, runningMachine: 'pc-q35-11.0+pve0' },
    { config: { numa0: 'cpus=0-1,memory=4096', hugepages: '2', rng0: 'source=/dev/urandom' } },
    { runningTask: 'vncproxy' },
  ])('%j holds nothing up', async (fields) => {
    expect(await tryMove(fields)).toEqual(MOVED);
  });

  test("moving a VM's disk sets no lock, and still holds it", async () => {
    expect(await judge({ runningTask: 'qmmove' })).toMatchObject(refusal('a running qmmove task'));
  });
});

describe('local disks', () => {
  const snapshot = { config: { parent: 'before-upgrade' } };
  const qcow2 = [{ storage: 'dir', sizeGiB: 8, format: 'qcow2' }];

  test.each([
    ['mp0', lxc],
    ['scsi1', {}],
  ])("shared=1 does not make a storage's volume shared (%s)", async (key, fields) => {
    const config = { [key]: 'lvm:vm-100-disk-1,shared=1,size=100G' };
    const order = { copyLocalDisks: false };
    const { workload, checked } = await judge({ ...fields, config }, { order });
    expect(workload.disks).toMatchObject([{ storage: 'lvm', sizeGiB: 100 }]);
    expect(checked).toContain('local disk (lvm:vm-100-disk-1)');
  });

  test.each([
    ['snapshots on a local disk (rootfs)', { ...lxc, ...snapshot, disks: disksOn('lvm') }],
    ['snapshots on a local disk (scsi0)', { ...stopped, ...snapshot, disks: disksOn('lvm') }],
    ['snapshots on a local disk (scsi0)', { ...snapshot, disks: disksOn('zfs') }],
    ['snapshots on a local disk (scsi0)', { ...snapshot, disks: qcow2 }],
    ['detached local disk of unknown size (unused0)', { config: { unused0: 'lvm:vm-100-disk-3' } }],
  ])('%s (%#)', async (text, fields) => {
    expect(await judge(fields)).toMatchObject(refusal(text));
  });

  test('a snapshot that the configuration does not name stops the move before it starts', async () => {
    const { checked } = await judge({ otherSnapshot: 'monday', disks: disksOn('lvm') });
    expect(checked).toContain('snapshots on a local disk (scsi0)');
  });

  test.each([
    { ...snapshot, disks: disksOn('ceph') },
    { ...lxc, ...snapshot, disks: disksOn('zfs') },
    { ...stopped, ...snapshot, disks: qcow2 },
    { config: { unused0: 'ceph:vm-100-disk-3' } },
  ])('%j moves', async (fields) => {
    expect(await tryMove(fields)).toEqual(MOVED);
  });
});

describe('replication', () => {
  const order = { copyLocalDisks: false };
  const replicated = (...replicas) => ({ disks: disksOn('zfs', 'ceph'), replicas });

  test.each([{}, lxc, stopped, { config: { parent: 'monday', unused0: 'zfs:vm-100-disk-7' } }])(
    '%j moves to its replica although the policy copies no disks',
    async (fields) => {
      const verdict = await judge({ ...replicated({ target: 'b' }), ...fields }, { order });
      expect(verdict).toMatchObject({ planned: undefined, checked: undefined });
      expect(verdict.workload.replicaNodeIds).toEqual(['b']);
      expect(await verdict.carryOut()).toEqual({ state: 'succeeded' });
    },
  );

  test.each([
    ['is no target', replicated({ target: 'c' })],
    ['is no target', { ...replicated({ target: 'c' }), ha: true }],
    ['is failing', replicated({ target: 'b', fail_count: 3 })],
    ['is being removed', replicated({ target: 'b', remove_job: 'full' })],
    ['is behind', replicated({ target: 'b', last_sync: 0 }, { target: 'c' })],
  ])('b %s (%#)', async (text, fields) => {
    expect(await judge(fields)).toMatchObject(refusal(text));
  });

  test.each([
    replicated({ target: 'b', last_sync: 0 }),
    replicated({ target: 'b', disable: 1 }),
    { ...replicated({ target: 'b' }), config: { scsi5: 'zfs:vm-100-disk-5,replicate=0,size=9G' } },
    { ...replicated({ target: 'b' }), config: { scsi5: 'lvm:vm-100-disk-5,size=9G' } },
  ])('where whole disks would be copied, the policy must allow that (%#)', async (fields) => {
    const { workload, reasonFor, checked, carryOut } = await judge(fields, { order });
    expect(workload.replicaNodeIds).toBeUndefined();
    expect(reasonFor('c')).toContain('is no target');
    expect(checked).toContain('the policy does not allow copying it');
    expect((await carryOut()).reason).toContain('with-local-disks');
    expect(await tryMove(fields)).toEqual(MOVED);
  });
});

test('a survey learns of every node at once, and later ones ask a few at a time', async () => {
  const nodes = Array.from({ length: 20 }, (_, i) => ({
    name: `n${10 + i}`,
    cpuCores: 8,
    memoryMiB: 16384,
  }));
  nodes[19].bridges = {};
  const guests = [guest(100, { node: 'n10', config: { net0: 'virtio,bridge=vmbr0' } })];
  const server = await serve({ cluster: { ...smallCluster(guests), nodes } });
  const { survey, read } = await connect({ urls: [server.url], token: server.token });
  await survey();
  const { excluded } = (await read()).workloads[0];
  expect(excluded).toEqual([{ nodeIds: ['n29'], reason: 'has no bridge vmbr0' }]);

  takePaths(server);
  await survey();
  expect(takePaths(server).sort()).toEqual([
    '/cluster/replication',
    '/cluster/resources',
    '/cluster/tasks',
  ]);
  skipSeconds(61);
  await survey();
  expect(takePaths(server, '/network')).toHaveLength(8);
});

test('a guest that is new since the last plan is not shown as locked', async () => {
  const server = await serve({ cluster: smallCluster() });
  const { survey, read } = await connect({ urls: [server.url], token: server.token });
  await survey();
  server.cluster.guests.push(guest(100));
  expect((await read()).workloads[0].lock).toBe('its configuration has not been read');
  skipSeconds(61);
  expect((await read()).workloads[0].lock).toBeUndefined();
});

test('before 8.2.9, only the HA manager says that a node is in maintenance', async () => {
  const old = { pveVersion: '8.1.4' };
  const setting = { version: 8, a: old, b: { ...old, maintenance: true } };
  const { server, checked } = await judge({}, setting);
  expect(checked).toContain('node b is in maintenance');
  const { read } = await connect({ urls: [server.url], token: server.token });
  expect((await read()).nodes.map(({ status }) => status)).toEqual(['ready', 'cordoned', 'ready']);
});
