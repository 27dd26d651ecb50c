import { expect, test } from 'vitest';
import { GiB, guest, node, shared } from '../../../packages/engine/test/support/builders.js';
import { refusal } from './support/client.js';
import { tokenFor } from './support/platform.js';
import { clusterOf, host, proxmoxBackend } from './support/proxmox.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const [HOUR, DAY] = [3600, 86_400];

const FINDING = 'id code severity clusterId nodeId workloadIds decisionId message fix since';
const findings = (client, clusterId?) =>
  client.send(`query ($clusterId: ID) { findings(clusterId: $clusterId) { ${FINDING} } }`, {
    clusterId,
  });
const codes = async (client, clusterId = 'c') =>
  (await findings(client, clusterId)).map(({ code }) => code);
const scenario = (client, input) =>
  client.send(
    `query ($input: ScenarioInput!) { scenario(input: $input) { strandedIds findings { ${FINDING} } } }`,
    { input },
  );
const forecast = (client) =>
  client.send(
    '{ forecast(clusterId: "c") { resource outlook historyDays growthPerDay runsOutAt } }',
  );

const healthy = (fields = {}) => ({
  nodes: [node('a', fields), node('b'), node('c')],
  workloads: [guest('1', 'a', { name: 'web' })],
});

test('findings follow the cluster, are the same on every replica, and keep to the token', async () => {
  const world = await newWorld();
  const [api, other] = [await world.serve(), await world.serve()];
  await api.put('c', healthy());
  await api.put('d', healthy({ usedMemoryMiB: 59 * GiB }));
  expect(await codes(api)).toEqual([]);

  await api.put('c', healthy({ status: 'offline' }));
  const all = await findings(api);
  expect(all).toMatchObject([
    { clusterId: 'c', code: 'NODE_OFFLINE', nodeId: 'a', workloadIds: ['1'] },
    { clusterId: 'd', code: 'NODE_HOT' },
  ]);
  await api.put('d', healthy({ usedMemoryMiB: 56 * GiB }));
  expect(await findings(other)).toMatchObject(all.map(({ id, since }) => ({ id, since })));
  expect(world.logLines.filter((line) => /has opened/.test(line))).toHaveLength(2);
  const metrics = await fetch(`${other.url}/metrics`, {
    headers: { authorization: `Bearer ${await tokenFor(api, { name: 'm' })}` },
  });
  expect(await metrics.text()).toContain(
    'berth_findings{cluster="c",code="NODE_OFFLINE",severity="CRITICAL"} 1',
  );

  const limited = api.as(await tokenFor(api, { clusterIds: ['d'] }));
  expect(await findings(limited)).toMatchObject([{ clusterId: 'd' }]);
  expect(await refusal(findings(limited, 'c'))).toMatchObject({ code: 'FORBIDDEN' });
  const tenant = api.as(await tokenFor(api, { tenant: 't' }));
  for (const call of [findings, forecast, () => scenario(tenant, { clusterId: 'c' })])
    expect(await refusal(call(tenant))).toMatchObject({ code: 'FORBIDDEN' });

  await api.put('c', healthy());
  expect(await codes(other)).toEqual([]);
});

test('a plan that is stuck, and then fails, stands until a later move makes up for it or a day has passed', async () => {
  const world = await newWorld();
  const api = await world.serve();
  const evacuate = async (clusterId) => api.execute((await api.evacuate(clusterId, ['a'])).id);
  await api.put('c', healthy());
  const plan = await evacuate('c');
  expect(await codes(api)).toEqual([]);
  world.skip(HOUR + 1);
  expect(await findings(api)).toMatchObject([
    {
      code: 'ACTION_STUCK',
      decisionId: plan.id,
      message: expect.stringMatching(/move of web to b is awaiting the client/),
    },
  ]);

  await api.report(plan.migrations[0].id, 'FAILED', { reason: 'No route' });
  expect(await findings(api)).toMatchObject([
    {
      code: 'ACTION_FAILED',
      workloadIds: ['1'],
      message: '1 action failed: the move of web to b. The reason: No route.',
    },
  ]);
  await api.put('c', healthy());
  await api.report((await evacuate('c')).migrations[0].id, 'SUCCEEDED');
  expect(await codes(api)).toEqual([]);

  await api.put('d', healthy());
  await api.report((await evacuate('d')).migrations[0].id, 'FAILED');
  expect(await codes(api, 'd')).toEqual(['ACTION_FAILED']);
  world.skip(DAY + 1);
  expect(await codes(api, 'd')).toEqual([]);
});

test('on Proxmox it knows of local disks with no plan made, of a recommendation, and of a stale view', async () => {
  const disks = (storage) => [{ storage, sizeGiB: 5 }];
  const guests = [100, 101, 102].map((vmid) => ({
    vmid,
    node: 'pve1',
    cpuCores: 8,
    usedCpuCores: 8,
    memoryMiB: 4 * GiB,
    disks: disks(vmid === 100 ? 'lvm' : 'ceph'),
  }));
  const { config } = await proxmoxBackend(clusterOf([host('pve1'), host('pve2')], guests));
  const world = await newWorld();
  let api = await world.serve(config);
  const tied = await findings(api);
  expect(tied).toMatchObject([{ code: 'NO_FAILOVER', workloadIds: ['100'] }]);
  await api.stop();

  // The first read after a restart knows no disks.
  world.skip(120);
  api = await world.serve({ clusters: [{ ...config.clusters[0], pollSeconds: 30 }] });
  expect(await findings(api)).toEqual(tied);
  await api.stop();

  const schedule = { mode: 'recommend', holdRounds: 1, peak: 0.5 };
  const backend = await proxmoxBackend(clusterOf([host('pve1'), host('pve2')], guests), {
    rebalance: { schedule },
  });
  api = await world.serve(backend.config);
  await eventually(() => codes(api, 'demo')).toEqual(['NO_FAILOVER', 'AWAITING_APPROVAL']);
  await api.cancel((await findings(api))[1].decisionId);
  await backend.proxmox.close();
  world.skip(HOUR);
  await eventually(() => codes(api, 'demo')).toEqual(['STALE_VIEW', 'NO_FAILOVER']);
  expect(await refusal(scenario(api, { clusterId: 'demo' }))).toMatchObject({
    code: 'STALE_SNAPSHOT',
  });
});

test('a scenario stores nothing', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', healthy());
  const before = await api.heads();
  expect(await scenario(api, { clusterId: 'c', loseNodeIds: ['a', 'b', 'c'] })).toMatchObject({
    strandedIds: ['1'],
    findings: [{ id: null, clusterId: 'c', code: 'WORKLOADS_STRANDED' }],
  });
  expect(await refusal(scenario(api, { clusterId: 'c', loseNodeIds: ['z'] }))).toMatchObject({
    code: 'NOT_FOUND',
    field: 'loseNodeIds[0]',
  });
  expect(await api.heads()).toEqual(before);
  expect(await codes(api)).toEqual([]);
});

test('a forecast rests on the days on which the cluster was seen', async () => {
  const world = await newWorld();
  const api = await world.serve();
  const storageAfter = async (usedGiB) => {
    await api.put('c', { ...healthy(), storages: [shared('ceph', 1000, { usedGiB })] });
    return (await forecast(api)).at(-1);
  };
  for (let day = 0; day < 14; day++) {
    expect(await storageAfter(500 + 15 * day)).toMatchObject({
      outlook: 'TOO_LITTLE_HISTORY',
      historyDays: day,
    });
    world.skip(DAY);
  }
  expect(await storageAfter(710)).toMatchObject({ outlook: 'RUNS_OUT', growthPerDay: 15 });
  expect(await codes(api)).toEqual(['RUNNING_OUT']);
  for (const _ of [1, 2]) {
    world.skip(DAY);
    expect((await forecast(api)).at(-1)).toMatchObject({ historyDays: 15 });
  }
});
