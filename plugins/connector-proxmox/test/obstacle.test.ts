import { describe, expect, test } from 'vitest';
import { apart, disksOn, guest, setUpGuests, together } from './support.js';

const container = { kind: 'container' };
const wasStopped = { wasRunning: false };
const stoppedContainer = { ...container, ...wasStopped };

describe.each([8, 9])('on Proxmox VE %i', (version) => {
  const setUpOne = (fields = {}) => setUpGuests([guest(100, fields)], {}, { version });

  test.each([
    [{ disks: disksOn('ceph') }, {}],
    [{ disks: disksOn('lvm') }, { copyLocalDisks: true }],
    [{ ha: true }, {}],
    [{ config: { ide0: 'lvm:vm-100-cloudinit,media=cdrom', serial0: 'socket' } }, {}],
    [{ status: 'stopped', config: { hostpci0: 'mapping=gpu' } }, wasStopped],
    [{ type: 'lxc', status: 'stopped' }, stoppedContainer],
    [{ type: 'lxc' }, { ...container, restartContainers: true }],
  ])('nothing forbids %j with %j', async (fields, order) => {
    expect(await (await setUpOne(fields)).obstacle(order)).toBeUndefined();
  });

  test.each([
    ['already on b', { node: 'b' }, {}],
    ['on c now, not on a', { node: 'c' }, {}],
    ['no longer listed', { type: 'lxc' }, {}],
    ['locked (backup)', { lock: 'backup' }, {}],
    ['HA state freeze', { ha: true, hastate: 'freeze' }, {}],
    ['node z is not in the cluster', {}, { toNodeId: 'z' }],
    ['devices: hostpci0', { config: { hostpci0: '0000:01:00' } }, {}],
    ['local image isos:iso/a.iso', { config: { ide2: 'isos:iso/a.iso,media=cdrom' } }, {}],
    ['local disk', { disks: disksOn('lvm') }, {}],
    ['local disk', { disks: disksOn('lvm'), status: 'stopped' }, wasStopped],
    ['local disk', { type: 'lxc', disks: disksOn('lvm'), status: 'stopped' }, stoppedContainer],
    ['running container', { type: 'lxc', ha: true }, container],
    [
      'of the host (mp0)',
      { type: 'lxc', status: 'stopped', config: { mp0: '/srv,mp=/srv' } },
      stoppedContainer,
    ],
    ['has just been stopped', { status: 'stopped' }, {}],
    ['has just been started', { type: 'lxc' }, { ...stoppedContainer, restartContainers: true }],
  ])('%s (%#)', async (text, fields, order) => {
    expect(await (await setUpOne(fields)).obstacle(order)).toContain(text);
  });

  test.each([
    ['no quorum', ({ cluster }) => (cluster.quorate = false)],
    ['node b is offline', ({ cluster }) => (cluster.nodes[1].status = 'offline')],
    ['node a is offline', ({ cluster }) => (cluster.nodes[0].status = 'offline')],
    ['node b is in maintenance', ({ cluster }) => (cluster.nodes[1].maintenance = true)],
    ['b lacks ceph', ({ cluster }) => (cluster.storages[0].nodes = ['a'])],
    ['b has no active storage ceph', ({ cluster }) => (cluster.storages[0].unavailableOn = ['b'])],
    ['lacks VM.Migrate on /vms. Fix: pveum role add', ({ acl }) => acl['/'].privileges.shift()],
    [
      'modify /vms/100 --roles PVEAuditor,BerthMigrate',
      ({ acl }) => (acl['/vms/100'] = { privileges: ['VM.Audit'] }),
    ],
  ])('%s', async (text, spoil) => {
    const { server, obstacle } = await setUpOne({ disks: disksOn('ceph') });
    spoil(server);
    expect(await obstacle()).toContain(text);
  });
});

test('a source that does not answer is no verdict', async () => {
  const { server, obstacle } = await setUpGuests([guest(100)]);
  server.cluster.nodes[0].unreachable = true;
  await expect(obstacle()).rejects.toThrow('595');
});

describe('HA', () => {
  const pair = () => [guest(100, { ha: true }), guest(101, { ha: true })];

  test.each([
    ['qemu', 'vm:100', {}],
    ['lxc', 'ct:100', { ...container, restartContainers: true }],
  ])('a rival on the target bars a %s guest', async (type, sid, order) => {
    const guests = [guest(100, { type, ha: true }), guest(101, { node: 'b', ha: true })];
    const { obstacle } = await setUpGuests(guests, { haRules: [apart('r', `${sid},vm:101`)] });
    expect(await obstacle(order)).toContain('vm:101 (resource-affinity) bars b');
    expect(await obstacle({ ...order, toNodeId: 'c' })).toBeUndefined();
  });

  test('frozen, it holds up only its own guests', async () => {
    const { obstacle } = await setUpGuests([guest(100, { ha: true }), guest(101)], {
      haDisarmed: 'freeze',
    });
    expect(await obstacle()).toContain('frozen');
    expect(await obstacle({ workloadId: '101' })).toBeUndefined();
  });

  test('a partner may come along only once a reading has listed it', async () => {
    const { server, read, obstacle } = await setUpGuests(pair());
    await read();
    server.cluster.haRules = [together('r', 'vm:100,vm:101')];
    expect(await obstacle()).toContain('HA would move vm:101 along');
    await read();
    expect(await obstacle()).toBeUndefined();
  });

  test('a partner that would come along must be able to start there too', async () => {
    const partner = guest(101, { ha: true, type: 'lxc', config: { net0: 'bridge=vmbr0' } });
    const { server, obstacle } = await setUpGuests([guest(100, { ha: true }), partner], {
      haRules: [together('r', 'vm:100,ct:101')],
    });
    expect(await obstacle()).toContain(
      'guest-101 (101) along, which cannot move: it is a running container',
    );
    expect(await obstacle({ restartContainers: true })).toBeUndefined();
    server.cluster.nodes[1].bridges = {};
    expect(await obstacle({ restartContainers: true })).toContain('b has no bridge vmbr0');
  });

  test('a replica that has made no reading works the partners out', async () => {
    const { server, obstacle } = await setUpGuests(pair(), {
      haRules: [together('r', 'vm:100,vm:101')],
    });
    expect(await obstacle()).toBeUndefined();
    server.faults.push({ path: '/cluster/ha/rules', status: 500 });
    expect(await obstacle()).toContain('vm:101');
  });
});
