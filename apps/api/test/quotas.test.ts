import { GiB, node, vm, workload } from '@berth/testkit';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { sqlOn } from '../src/store/postgres/sql.js';
import { tryLockTenant } from '../src/store/repositories/tenant-use.js';
import { refusal, reservationOf } from './support/client.js';
import {
  create,
  expectIntactHistory,
  forget,
  placeAnywhere,
  tokenFor,
} from './support/platform.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

const ACME = { tenant: 'acme' };
const nodes = [node('a', { cpuCores: 1000, memoryMiB: 4000 * GiB })];
const running = (id, fields = {}) =>
  workload(id, 'a', { cpuCores: 2, memoryMiB: 4 * GiB, ...fields });
const codesOf = ({ rejections }) => rejections.map(({ code }) => code).join();

const USE = '{ resource used limit }';
const tenantsOf = (client, args = {}) =>
  client.send(
    `query ($tenant: ID, $clusterId: ID, $first: Int, $after: String) {
      tenants(tenant: $tenant, clusterId: $clusterId, first: $first, after: $after) {
        nodes { id total ${USE} clusters { clusterId resources ${USE} } } totalCount pageInfo { hasNextPage endCursor } } }`,
    args,
  );
const coresOf = async (client) => (await tenantsOf(client, ACME)).nodes[0].total[0].used;

const PLACE =
  'mutation ($input: PlaceInput!) { place(input: $input) { outcome rejections { code } } }';

test('200 racing requests on three replicas reach a quota exactly, in a cluster and across clusters', async () => {
  const world = await newWorld();
  const config = {
    defaultPolicy: { tenants: { local: { quota: { workloads: 61 } } } },
    totalQuotas: { tenants: { acme: { cpuCores: 150 } } },
  };
  const replicas = await Promise.all([0, 1, 2].map(() => world.serve(config)));
  const workloads = [running('1', ACME), running('2', { tenant: 'local' })];
  for (const id of ['c', 'd', 'e']) await replicas[0].put(id, { nodes, workloads });

  const race = async (tenant, whereOf) => {
    const answers = await Promise.all(
      Array.from({ length: 200 }, (_, n) =>
        replicas[n % 3].send(PLACE, {
          input: { tenant, workloads: [vm(`vm${n}`)], ...whereOf(n) },
        }),
      ),
    );
    const refused = answers.filter(({ outcome }) => outcome !== 'DECIDED');
    expect(new Set(refused.map(codesOf))).toEqual(new Set(['QUOTA_EXCEEDED']));
    const [{ held }] = await world.sql(
      'SELECT count(*)::int AS held FROM reservations WHERE tenant = $1',
      [tenant],
    );
    expect(held).toBe(200 - refused.length);
    return held;
  };
  expect(await race('local', () => ({ clusterId: 'c' }))).toBe(60);
  const anywhere = (n) =>
    n % 10 === 0 ? { clusterSelector: {} } : { clusterId: 'cde'[Math.floor(n / 3) % 3] };
  expect(await race('acme', anywhere)).toBe((150 - 3 * 2) / 2);
  expect(await coresOf(replicas[1])).toBe(150);
});

/** Clusters `c` and `d`, where acme may have 6 cores in all and runs 2 in `d`. */
async function served(config = { totalQuotas: { tenants: { acme: { cpuCores: 6 } } } }) {
  const world = await newWorld();
  const api = await world.serve(config);
  const show = async (...workloads) => {
    world.skip(1);
    await api.put('c', { nodes, workloads });
  };
  await show();
  await api.put('d', { nodes, workloads: [running('1', ACME), running('2', { tenant: 'rival' })] });
  return { world, api, show, acme: api.as(await tokenFor(api, { ...ACME, clusterIds: ['c'] })) };
}

test('every question agrees on a total, and a decision replays with the use that it met', async () => {
  const { api, acme } = await served();
  const big = [vm('big', { cpuCores: 5 })];
  const message =
    'The tenant "acme" may have 6 cores in all clusters together, has 2 cores, and asks for another 5 cores.';
  const refused = await acme.place('c', big);
  for (const answer of [
    refused,
    await acme.preview('c', big),
    await placeAnywhere(api, {}, big, ACME),
  ])
    expect(answer).toMatchObject({
      outcome: 'NO_FIT',
      summary: message,
      rejections: [{ code: 'QUOTA_EXCEEDED', message }],
    });
  const capacity = 'query ($input: CapacityInput!) { capacity(input: $input) { count limitedBy } }';
  expect(
    await api.send(capacity, { input: { clusterId: 'c', workload: vm('x'), ...ACME } }),
  ).toEqual({
    count: 2,
    limitedBy: 'QUOTA_EXCEEDED',
  });
  const placed = await acme.place('c', [vm('x')]);
  // A request that names no tenant draws on the owner's quota.
  expect(codesOf(await api.place('d', [vm('1', { existingId: '1', cpuCores: 5 })]))).toBe(
    'QUOTA_EXCEEDED',
  );

  await api.put('d', { nodes });
  expect(await api.replay(refused.id)).toMatchObject({
    identical: true,
    decision: { summary: message },
  });
  expect(await api.whyNot(refused.id, 'a')).toMatchObject({
    verdicts: [{ code: 'QUOTA_EXCEEDED', message }],
  });
  await api.put('d', { nodes, workloads: [running('1', { ...ACME, cpuCores: 99 })] });
  expect((await api.replay(placed.id)).identical).toBe(true);
  await expectIntactHistory(api);
});

test("a tenant reads its own use, and of hidden clusters only a limited resource's total", async () => {
  const { api, acme } = await served({
    defaultPolicy: { tenants: { idle: { quota: { workloads: 1 } } } },
    totalQuotas: { tenants: { acme: { cpuCores: 6 }, unseen: { cpuCores: 1 } } },
  });
  const { id } = await acme.place('c', [vm('x')]);
  const uses = (cpu) => [
    { resource: 'cpuCores', ...cpu },
    { resource: 'memoryMiB', used: 4 * GiB, limit: null },
    { resource: 'diskGiB', used: 0, limit: null },
    { resource: 'workloads', used: 1, limit: null },
  ];
  expect((await tenantsOf(acme)).nodes).toEqual([
    {
      id: 'acme',
      total: uses({ used: 4, limit: 6 }),
      clusters: [{ clusterId: 'c', resources: uses({ used: 2, limit: null }) }],
    },
  ]);
  for (const args of [{ tenant: 'rival' }, { clusterId: 'd' }])
    expect((await refusal(tenantsOf(acme, args))).code).toBe('FORBIDDEN');

  const auditor = api.as(await tokenFor(api, { role: 'AUDITOR', clusterIds: ['c'] }));
  const idsOf = (page) => page.nodes.map((one) => one.id);
  expect(idsOf(await tenantsOf(auditor))).toEqual(['acme', 'idle']);
  const entry = (await auditor.events({ types: ['decision.made'] })).nodes.find(
    (one) => one.id === id,
  );
  expect(entry.data.totalQuotas).toEqual([
    { tenant: 'acme', limits: { cpuCores: 6 }, usedElsewhere: { cpuCores: 2 } },
  ]);

  const page = await tenantsOf(api, { first: 3 });
  expect(page).toMatchObject({ totalCount: 4, pageInfo: { hasNextPage: true } });
  const rest = await tenantsOf(api, { after: page.pageInfo.endCursor });
  expect([...idsOf(page), ...idsOf(rest)]).toEqual(['acme', 'idle', 'rival', 'unseen']);
});

test('forgetting, extending and confirming late are no way round a quota', async () => {
  const { world, api, acme, show } = await served();
  await create(acme, vm('web'), '100');
  await show(running('100', { name: 'web' }));
  expect(await forget(acme, '100')).toBe(true);
  await show(running('100', { name: 'web' }));
  expect(await coresOf(acme)).toBe(4);

  const late = reservationOf(await acme.place('c', [vm('late')], { ttlSeconds: 1 }));
  world.skip(2);
  await acme.place('c', [vm('next')]);
  expect((await refusal(acme.extend(late.id, 600))).code).toBe('CONFLICT');
  for (const client of [acme, api])
    expect((await refusal(client.confirm(late.id, '101'))).message).toContain('may have 6 cores');
  expect(await coresOf(acme)).toBe(6);

  // A workload that exists is counted, even past the quota.
  await show(running('100', { name: 'web' }), running('101', { name: 'late' }));
  await acme.confirm(late.id, '101');
  expect(await coresOf(acme)).toBe(8);
  await show();
  expect(await coresOf(acme)).toBe(4);
  await expectIntactHistory(api);
});

test('a quota that a reload adds or lowers counts what is there, also what a replica without it adds', async () => {
  const { world, api, acme } = await served({});
  await acme.place('c', [vm('before')]);
  expect(await world.sql('TABLE tenant_use')).toEqual([]);

  await api.reload({ totalQuotas: { default: { workloads: 4 } } });
  expect((await acme.place('c', [vm('third')])).outcome).toBe('DECIDED');
  await (await world.serve()).place('d', [vm('fourth')], ACME);
  expect(codesOf(await acme.place('c', [vm('fifth')]))).toBe('QUOTA_EXCEEDED');

  await api.reload({ defaultPolicy: { tenantQuota: { workloads: 1 } } });
  expect((await acme.place('c', [vm('fifth')])).summary).toContain(
    '1 workload in this cluster, has 2',
  );
});

test("while a tenant's lock is taken elsewhere, only that tenant's placements wait", async () => {
  const { world, api, acme } = await served();
  const other = new pg.Client({ connectionString: world.databaseUrl });
  await other.connect();
  onTestFinished(() => other.end());
  await other.query('BEGIN');
  expect(await tryLockTenant(sqlOn(other), 'acme')).toBe(true);

  let isAnswered = false;
  const waiting = acme.place('c', [vm('x')]).finally(() => (isAnswered = true));
  expect((await acme.preview('c', [vm('x')])).outcome).toBe('DECIDED');
  expect((await api.place('c', [vm('y')], { tenant: 'rival' })).outcome).toBe('DECIDED');
  expect(isAnswered).toBe(false);
  await other.query('COMMIT');
  expect((await waiting).outcome).toBe('DECIDED');
});
