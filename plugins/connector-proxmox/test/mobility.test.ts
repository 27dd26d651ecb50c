import { describe, expect, test } from 'vitest';
import {
  byId,
  disksOn,
  guest,
  named,
  setUp,
  setUpGuests,
  skipSeconds,
  takePaths,
} from './support.js';

const configCalls = (server) => takePaths(server, '/config').length;

async function surveyed(fields) {
  const { survey, read } = await setUpGuests([guest(100, fields)]);
  await survey();
  const { workloads, warnings } = await read();
  return { ...workloads[0], warnings };
}

describe('tags', () => {
  test('pin a guest and put it in groups', async () => {
    expect(
      await surveyed({ tags: ['berth.pin', 'berth.together.a.b', 'Berth.Apart.c'] }),
    ).toMatchObject({
      pinned: true,
      affinity: expect.arrayContaining([
        { group: 'c', mode: 'apart', scope: 'node', strict: true },
        { group: 'a.b', mode: 'together', scope: 'node', strict: true },
      ]),
      warnings: [],
    });
  });

  test.each([
    ['both together and apart', ['berth.together.x', 'berth.apart.x']],
    ['name is over 256', [`berth.apart.${'x'.repeat(300)}`]],
    ...[
      'berth.aprt.web',
      'berth.pinned',
      'berth.apart',
      'berht.apart.web',
      'berth_pin',
      'plb_antiaffinity_web',
    ].map((tag) => [`guest-100 (100) is pinned: its tag "${tag}" is not understood`, [tag]]),
    ['"plb_pin_z" names no node', ['plb_pin_z']],
    ['over 64 affinity rules', Array.from({ length: 65 }, (_, i) => `berth.apart.${i}`)],
  ])('that cannot be followed pin it, with a warning: %s', async (text, tags) => {
    expect(await surveyed({ tags })).toMatchObject({
      pinned: true,
      warnings: [expect.stringContaining(text)],
    });
  });

  test('that are not meant for Berth do nothing', async () => {
    const tags = ['berth', 'berth-managed', 'backup-pinned', 'plbx'];
    expect(await surveyed({ tags })).toMatchObject({ pinned: false, affinity: [], warnings: [] });
  });

  test('a mistyped one also binds the members of the group that it may mean', async () => {
    const { read } = await setUpGuests([
      guest(100, { node: 'b', tags: ['berth.aprt.web', 'berth.togther.db'] }),
      guest(101, { tags: ['berth.apart.web'] }),
      guest(102, { node: 'b', tags: ['berth.together.db'] }),
      guest(103, { tags: ['berth.apart.dns', 'berth.together.mail'] }),
    ]);
    const { workloads, warnings } = await read();
    expect(workloads.map(({ pinned }) => pinned)).toEqual([true, false, true, false]);
    expect(byId(workloads, '101').excluded).toMatchObject([{ nodeIds: ['b'] }]);
    expect(byId(workloads, '103').excluded).toBeUndefined();
    expect(warnings[1]).toContain(
      `guest-102 (102) is pinned: the tag "berth.togther.db" of guest guest-100 (100)`,
    );
  });

  const rule = (group, mode) => ({ group, mode, scope: 'node', strict: true });
  const onNodes = (...values) => ({ key: 'node', operator: 'In', values });

  test.each([
    [['plb_ignore'], { pinned: true }],
    [['plb_ignore_dev'], { pinned: true }],
    [
      ['plb_affinity_web', 'plb_anti_affinity_web'],
      {
        pinned: false,
        affinity: [rule('plb_affinity_web', 'together'), rule('plb_anti_affinity_web', 'apart')],
      },
    ],
    [
      ['plb_pin_a', 'plb_pin_C'],
      { pinned: false, nodeAffinity: [{ matchExpressions: [onNodes('a', 'c')] }] },
    ],
  ])("ProxLB's %j are honoured", async (tags, expected) => {
    expect(await surveyed({ tags })).toMatchObject({ ...expected, warnings: [] });
  });

  test("ProxLB's pins hold along with HA's node rule", async () => {
    const haRules = [
      { rule: 'r', type: 'node-affinity', resources: 'vm:100', nodes: 'a,b', strict: 1 },
    ];
    const { read } = await setUpGuests([guest(100, { ha: true, tags: ['plb_pin_a'] })], {
      haRules,
    });
    const [term, ...others] = (await read()).workloads[0].nodeAffinity;
    expect(term.matchExpressions).toEqual(
      expect.arrayContaining([onNodes('a', 'b'), onNodes('a')]),
    );
    expect(others).toEqual([]);
  });
});

test.each([
  [{ lock: 'backup' }, 'backup'],
  [{ lock: 'backup', config: { hostpci0: '0000:01:00' } }, 'PCI passthrough (hostpci0)'],
  [{ ha: true, hastate: 'fence' }, 'HA state fence'],
  [{ ha: true }, undefined],
  [{ config: { hostpci0: '0000:01:00,pcie=1' }, status: 'stopped' }, 'PCI passthrough (hostpci0)'],
  [{ config: { usb0: 'mapping=key' } }, 'USB passthrough (usb0)'],
  [{ config: { usb0: 'mapping=key' }, status: 'stopped' }, undefined],
  [
    { config: { usb0: 'spice', serial0: 'socket', ide0: 'lvm:vm-100-cloudinit,media=cdrom' } },
    undefined,
  ],
  [{ config: { ide2: 'isos:iso/a.iso,media=cdrom' } }, 'a local image in its drive (ide2)'],
  [{ config: { ide2: 'ceph:iso/a.iso,media=cdrom' } }, undefined],
  [{ type: 'lxc', config: { mp0: '/srv,mp=/srv' } }, 'a path or drive of the host (mp0)'],
  [{ type: 'lxc', config: { mp0: '/srv,mp=/srv,shared=1' } }, undefined],
])('%j has the lock %s', async (fields, lock) => {
  expect((await surveyed(fields)).lock).toBe(lock);
});

test.each([
  [{}, true],
  [{ cpuType: 'host,flags=+aes' }, false],
  [{ cpuType: 'flags=+aes,cputype=max' }, false],
  [{ type: 'lxc' }, true],
])('%j has a portable CPU: %s', async (fields, portableCpu) => {
  expect(await surveyed(fields)).toMatchObject({ portableCpu });
});

describe('a survey', () => {
  const setUpMany = (count) =>
    setUpGuests(
      Array.from({ length: count }, (_, i) => guest(100 + i, { disks: disksOn('ceph') })),
    );
  const known = ({ workloads }) => workloads.filter(({ disks }) => disks.length > 0).length;

  test('finds every disk and mount point, the real ones first', async () => {
    const config = {
      efidisk0: 'lvm:vm-100-disk-2,size=512M',
      unused0: 'lvm:vm-100-disk-3',
      virtio0: 'size=2T,file=ceph:x',
    };
    expect((await surveyed({ config })).disks).toMatchObject([
      { storage: 'ceph', sizeGiB: 2048 },
      { storage: 'lvm', sizeGiB: 0.5 },
      { storage: 'lvm', sizeGiB: 0 },
    ]);
    expect((await surveyed({ type: 'lxc', disks: disksOn('ceph', 'lvm') })).disks).toHaveLength(2);
  });

  test('sums too many disks by storage', async () => {
    const disks = disksOn(...Array(70).fill('ceph'));
    expect((await surveyed({ type: 'lxc', disks })).disks).toEqual([
      { storage: 'ceph', sizeGiB: 560, lock: 'its guest has over 64 disks' },
    ]);
  });

  test('is kept for five minutes, and a failed refresh loses nothing', async () => {
    const { server, survey, read } = await setUpMany(3);
    const calls = () => survey().then(() => configCalls(server));
    expect([await calls(), await calls()]).toEqual([3, 0]);
    skipSeconds(301);
    server.faults.push({ path: /config$/, status: 500, times: 1 });
    expect([await calls(), known(await read())]).toEqual([3, 3]);
    skipSeconds(61);
    expect(await calls()).toBe(1);
  });

  test('keeps what it has when aborted, and the next goes on from there', async () => {
    const { server, survey, read } = await setUpMany(6);
    server.faults.push({ path: '/nodes/a/qemu/103/config', connection: 'hang', times: 1 });
    const controller = new AbortController();
    const surveying = survey(controller.signal);
    await expect.poll(async () => known(await read()), { timeout: 20_000 }).toBe(5);
    await expect.poll(() => server.faults[0].times, { timeout: 20_000 }).toBe(0);
    controller.abort();
    await surveying;
    takePaths(server);
    await survey();
    expect([configCalls(server), known(await read())]).toEqual([1, 6]);
  });

  test('stops asking a node that does not answer', async () => {
    const { server, survey } = await setUpMany(20);
    server.cluster.nodes[0].unreachable = true;
    await survey();
    expect(configCalls(server)).toBe(2);
  });

  test.each([{ name: 'another' }, { memoryMiB: 1024 }, { type: 'lxc' }])(
    'is not inherited after %j',
    async (change) => {
      const { vm, survey, read } = await setUpMany(2);
      await survey();
      Object.assign(vm, change);
      expect(known(await read())).toBe(1);
    },
  );

  test('is not inherited by a twin under a reused id, but follows a guest that moves', async () => {
    const { server, vm, survey, read } = await setUpMany(2);
    await survey();
    const twin = server.cluster.guests.pop();
    await read();
    server.cluster.guests.push(twin);
    vm.node = 'b';
    expect((await read()).workloads.map(({ disks }) => disks.length)).toEqual([1, 0]);
  });
});

test('the demo cluster is lopsided, and has a guest of each kind that a plan must mind', async () => {
  const { survey, read } = await setUp();
  await survey();
  const { nodes, workloads } = await read();
  const [busy, , , idle] = nodes.map((node) => node.usedCpuCores / node.cpuCores);
  expect(busy).toBeGreaterThan(2 * idle);
  expect(workloads.every(({ portableCpu }) => portableCpu)).toBe(true);
  expect(named(workloads, 'api-1').pinned).toBe(true);
  expect(
    workloads.filter(({ affinity }) => affinity.length > 0).map(({ nodeId }) => nodeId),
  ).toEqual(['pve1', 'pve2']);
  expect(named(workloads, 'db-1').disks[0].storage).toBe('local-lvm');
  expect(named(workloads, 'dns-1')).toMatchObject({ kind: 'container', state: 'running' });
});
