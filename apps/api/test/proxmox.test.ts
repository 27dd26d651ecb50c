import { GiB, vm } from '@berth/testkit';
import { expect, test } from 'vitest';
import { nodeOf, refusal, reservationOf } from './support/client.js';
import { clusterOf, host, proxmoxBackend } from './support/proxmox.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

async function connected(backendOptions = {}, policy = {}) {
  const world = await newWorld();
  const { proxmox, config } = await proxmoxBackend(backendOptions, policy);
  return { world, proxmox, api: await world.serve(config) };
}

test('a VM is placed, created, confirmed and settled', async () => {
  const { proxmox, api } = await connected({}, { reservations: { warmUpSeconds: 0.5 } });
  const decision = await api.place('demo', [
    vm('new-vm', { template: 'debian-13', disks: [{ sizeGiB: 20 }] }),
  ]);
  const [{ nodeId, templateId, templateNodeId, disks }] = decision.placements;
  expect(proxmox.cluster.guests.find(({ vmid }) => `${vmid}` === templateId)).toMatchObject({
    name: 'debian-13',
    node: templateNodeId,
  });
  expect(decision.rejections).toMatchObject([
    { code: 'NODE_CORDONED', message: expect.stringContaining('maintenance') },
  ]);

  proxmox.cluster.guests.push({
    vmid: 4242,
    name: 'new-vm',
    node: nodeId,
    cpuCores: 2,
    memoryMiB: 4 * GiB,
    disks: [{ storage: disks[0].storageId, sizeGiB: 20 }],
  });
  const { id } = await api.confirm(reservationOf(decision).id, '4242');
  await eventually(async () => (await api.reservation(id)).status).toBe('SETTLED');
  expect(await api.replay(decision.id)).toMatchObject({ status: 'REPLAYED', identical: true });
});

test.each(['weighted-score', 'topsis'])(
  'a 16-vCPU VM never goes to the emptiest node, which has 8 threads (%s)',
  async (name) => {
    const { api } = await connected(
      clusterOf([
        host('busy', { hostCpuCores: 24, hostMemoryMiB: 24 * GiB }),
        host('idle', { cpuCores: 8 }),
      ]),
    );
    expect(
      await api.place('demo', [vm('wide', { cpuCores: 16 })], { strategy: { name } }),
    ).toMatchObject({
      placements: [{ nodeId: 'busy', candidateCount: 1 }],
      rejections: [{ code: 'INSUFFICIENT_CPU', exampleIds: ['idle'] }],
    });
  },
);

test('templates of 64 GiB on a 32 GiB node count for nothing under a memory ceiling', async () => {
  const template = {
    vmid: 900,
    name: 'big',
    node: 'a',
    template: true,
    cpuCores: 4,
    memoryMiB: 64 * GiB,
  };
  const { api } = await connected(clusterOf([host('a')], [template]), {
    overcommit: { memory: 1 },
  });
  expect(nodeOf(await api.place('demo', [vm('x', { memoryMiB: 32 * GiB })]))).toBe('a');
});

test('when one node answers 595 it is flagged, and the rest still works', async () => {
  const { api } = await connected(
    clusterOf([host('a', { unreachable: true }), host('b', { hostCpuCores: 8 })]),
  );
  expect(nodeOf(await api.place('demo', [vm('x')]))).toBe('b');
  expect(await api.cluster('demo')).toMatchObject({
    error: null,
    warnings: [expect.stringContaining('595')],
    nodes: [
      { status: 'OFFLINE', statusReason: expect.stringContaining('595') },
      { status: 'READY' },
    ],
  });
});

test.each(['Sys.Audit', 'VM.Audit'])(
  'a token without %s gives an error that names it, never an empty node',
  async (missing) => {
    const privileges = ['Sys.Audit', 'VM.Audit', 'Datastore.Audit', 'Pool.Audit'].filter(
      (name) => name !== missing,
    );
    const { api } = await connected({ acl: { '/': { privileges } } });
    expect(await refusal(api.place('demo', [vm('x')]))).toMatchObject({
      code: 'STALE_SNAPSHOT',
      message: expect.stringContaining(missing),
    });
    expect(await api.cluster('demo')).toMatchObject({
      nodes: [],
      error: expect.stringContaining(missing),
    });
  },
);

test('the token reaches no log, reply or table, even when the backend echoes it', async () => {
  const { world, proxmox, api } = await connected();
  const secret = proxmox.token.split('=').at(-1);
  const decision = await api.place('demo', [vm('x')]);
  proxmox.faults.push({ status: 500, reason: `rejected ${proxmox.token} and ${secret}` });
  await eventually(async () => (await api.cluster('demo')).error).toContain('rejected');
  world.skip(61);

  const seen = [
    decision,
    await refusal(api.place('demo', [vm('y')])),
    await api.cluster('demo'),
    world.logLines,
  ];
  seen.push(await world.sql('TABLE clusters'), await world.sql('TABLE log_entries'));
  expect(world.logLines.join('')).toContain('rejected');
  expect(JSON.stringify(seen)).not.toContain(secret);
});
