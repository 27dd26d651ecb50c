import { GiB } from '@berth/testkit';
import { expect, test } from 'vitest';
import { refusal } from './support/client.js';
import { clusterOf, host, proxmoxBackend } from './support/proxmox.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

const PLAN = `... on StorageDecision { id kind actor strategy outcome summary steps { id }
  diskMoves { id status failure workloadId diskId sizeGiB fromStorageId toStorageId } }`;
const balance = (api, input) =>
  api.send(
    `mutation ($input: BalanceStorageInput!) { balanceStorage(input: $input) { ${PLAN} } }`,
    { input },
  );
const planOf = (api, id) => api.send(`query ($id: ID!) { decision(id: $id) { ${PLAN} } }`, { id });
const statusesOf = async (api, id) => (await planOf(api, id)).diskMoves.map(({ status }) => status);
const heldOn = async (api, id) =>
  (await api.cluster(id)).storages.map(({ reservedGiB }) => reservedGiB);

/** Ceph is at 90%, and the first two disks bring it to 80%. */
const inventory = (movedTo = 'ceph') => ({
  nodes: [{ id: 'a', cpuCores: 16, memoryMiB: 64 * GiB }],
  storages: ['ceph', 'nfs'].map((id) => ({ id, shared: true, totalGiB: 1000 })),
  workloads: [
    {
      id: '1',
      name: 'web',
      nodeId: 'a',
      cpuCores: 1,
      memoryMiB: GiB,
      disks: [
        { id: 'data', storage: movedTo, sizeGiB: 60 },
        { storage: movedTo, sizeGiB: 40 },
        { storage: 'ceph', sizeGiB: 800 },
      ],
    },
  ],
});

test('on a pushed cluster the client moves the disks, and the plan is explained, audited and replayed', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', inventory());
  expect(await refusal(balance(api, { clusterId: 'c', emptyStorageId: 'x' }))).toMatchObject({
    code: 'NOT_FOUND',
    field: 'emptyStorageId',
  });
  expect(await refusal(balance(api, { clusterId: 'c', limit: 80 }))).toMatchObject({
    code: 'BAD_USER_INPUT',
    field: 'limit',
  });

  const { id, diskMoves, ...plan } = await balance(api, { clusterId: 'c' });
  expect(plan).toMatchObject({
    kind: 'BALANCE_STORAGE',
    strategy: 'fewest-gib',
    outcome: 'DECIDED',
  });
  expect(diskMoves).toMatchObject([
    { diskId: 'data', sizeGiB: 60, toStorageId: 'nfs' },
    { diskId: 'disk-1' },
  ]);
  await api.execute(id);
  expect(await statusesOf(api, id)).toEqual(['AWAITING_CLIENT', 'QUEUED']);
  for (const move of diskMoves) await api.report(move.id, 'SUCCEEDED');
  expect(await heldOn(api, 'c')).toEqual([0, 100]);
  await api.put('c', inventory('nfs'));
  expect(await heldOn(api, 'c')).toEqual([0, 0]);
  expect((await balance(api, { clusterId: 'c' })).outcome).toBe('NOTHING_TO_DO');

  expect(await api.replay(id)).toMatchObject({ status: 'REPLAYED', identical: true });
  expect((await refusal(api.replay(id, { strategy: { name: 'relieve' } }))).message).toContain(
    'no plugin answers',
  );
  expect((await api.whyNot(id, 'a')).verdicts.map(({ code }) => code)).toEqual([
    'CHOSEN',
    'CHOSEN',
    'STORAGE_LIMIT',
  ]);
  expect((await api.events({ workload: 'web' })).nodes.map(({ summary }) => summary)).toContain(
    'The move of disk data of web (1) from ceph to nfs succeeded.',
  );
  expect(
    await world.sql('SELECT disk_id, size_gib, status FROM audit.disk_moves ORDER BY 1'),
  ).toEqual([
    { disk_id: 'data', size_gib: 60, status: 'SUCCEEDED' },
    { disk_id: 'disk-1', size_gib: 40, status: 'SUCCEEDED' },
  ]);
  expect((await api.verify()).intact).toBe(true);
});

test('a schedule moves disks on Proxmox once each, through a lost reply and a restart, and says when an original stays', async () => {
  const guests = [30, 20].map((sizeGiB, at) => ({
    vmid: 100 + at,
    name: `vm-${at}`,
    node: 'a',
    cpuCores: 1,
    memoryMiB: GiB,
    disks: [{ storage: 'ceph', sizeGiB }],
    migrationMs: Infinity,
  }));
  const backend = clusterOf([host('a')], guests);
  backend.cluster.storages[1].otherUsedGiB = 400;
  backend.cluster.storages.push({
    id: 'nfs',
    type: 'nfs',
    content: ['images'],
    totalGiB: 500,
    shared: true,
  });
  const policy = {
    balanceStorage: { schedule: { mode: 'auto', intervalSeconds: 1, holdRounds: 1 } },
  };
  const { proxmox, config } = await proxmoxBackend(backend, policy);
  proxmox.faults.push({ method: 'POST', connection: 'lose-reply', times: 1 });
  const world = await newWorld();
  const first = await world.serve(config);
  await eventually(() => proxmox.diskMoves).toHaveLength(2);
  await first.stop();

  guests[1].diskMoveFault = 'keep-original';
  for (const guest of guests) guest.migrationMs = 0;
  const api = await world.serve(config);
  const [{ id }] = (await api.decisions({ kind: 'BALANCE_STORAGE' })).nodes;
  await eventually(() => statusesOf(api, id)).toEqual(['SUCCEEDED', 'FAILED']);
  expect(await planOf(api, id)).toMatchObject({
    actor: 'schedule',
    diskMoves: [
      { diskId: 'scsi0' },
      { failure: expect.stringContaining('did not delete the original, ceph:vm-101-disk-0') },
    ],
  });
  const lastRound = async () =>
    (await api.send('{ cluster(id: "demo") { balanceStorageSchedule { lastRound } } }'))
      .balanceStorageSchedule.lastRound;
  await eventually(lastRound).toContain('That leaves ceph at 84%');
  expect(proxmox.requests.filter(({ method }) => method === 'POST')).toHaveLength(2);
  await eventually(() => heldOn(api, 'demo')).toEqual([0, 0, 0]);
  expect((await api.cluster('demo')).pauseReason).toContain("the original of vm-1's scsi0");
});

test('an evacuation on Proxmox sends a local disk to a storage of another name', async () => {
  const vm = {
    vmid: 100,
    name: 'vm',
    node: 'a',
    cpuCores: 1,
    memoryMiB: GiB,
    disks: [{ storage: 'lvm', sizeGiB: 20 }],
  };
  const backend = { ...clusterOf([host('a'), host('b')], [vm]), migrationMs: 0 };
  backend.cluster.storages[0].nodes = ['a'];
  backend.cluster.storages.push({
    id: 'zfs',
    type: 'zfspool',
    content: ['images'],
    totalGiB: 500,
    nodes: ['b'],
  });
  const { config } = await proxmoxBackend(backend, { migration: { localDisks: true } });
  config.clusters[0].options.storageGroups = { fast: ['lvm', 'zfs'] };
  const api = await (await newWorld()).serve(config);
  const { id } = await api.evacuate('demo', ['a']);
  await api.execute(id);
  const actions =
    '{ actions(clusterId: "demo") { status ... on Migration { storageMap { fromStorageId toStorageId } } } }';
  await eventually(() => api.send(actions)).toEqual([
    { status: 'SUCCEEDED', storageMap: [{ fromStorageId: 'lvm', toStorageId: 'zfs' }] },
  ]);
  expect(vm).toMatchObject({ node: 'b', disks: [{ storage: 'zfs' }] });
});
