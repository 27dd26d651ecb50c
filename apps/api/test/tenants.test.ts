import { readFileSync } from 'node:fs';
import { GiB, node, vm, workload } from '@berth/testkit';
import { buildSchema, getNamedType, isLeafType, isNonNullType } from 'graphql';
import { createClient } from 'graphql-ws';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { refusal, reservationOf } from './support/client.js';
import {
  expectIntactHistory,
  forget,
  ledgerOf,
  placeAnywhere,
  putLabelled,
  tokenFor,
} from './support/platform.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();
const schema = buildSchema(readFileSync(new URL('../schema.graphql', import.meta.url), 'utf8'));

/** Every field that can be reached from a type, so that one added later is read too. */
function everythingOf(wrapped, path = []) {
  const type = getNamedType(wrapped);
  if (isLeafType(type)) return '';
  if (type.name === 'Decision')
    return `{ ... on PlaceDecision ${everythingOf(schema.getType('PlaceDecision'), path)} }`;
  const fields = Object.values(type.getFields()).filter(
    (field) => !path.includes(getNamedType(field.type)),
  );
  return `{ ${fields.map((field) => `${field.name} ${everythingOf(field.type, [...path, type])}`).join(' ')} }`;
}

/** The least that passes for a value of an input type. */
function sampleOf(wrapped) {
  const type = getNamedType(wrapped);
  if (String(wrapped).startsWith('[')) return [];
  if (type.getValues) return type.getValues()[0].name;
  if (!type.getFields) return { Int: 1, Float: 1, Boolean: true }[type.name] ?? 'c';
  return samplesOf(Object.values(type.getFields()));
}
const samplesOf = (inputs) =>
  Object.fromEntries(
    inputs
      .filter(({ type }) => isNonNullType(type))
      .map(({ name, type }) => [name, sampleOf(type)]),
  );

const operations = ['query', 'mutation', 'subscription'].flatMap((kind) =>
  Object.values(schema.getRootType(kind).getFields()).map((field) => ({ kind, ...field })),
);

function documentOf({ kind, name, args, type }, variables, whole) {
  const given = args.filter((arg) => arg.name in variables);
  const list = (write) => (given.length > 0 ? `(${given.map(write).join(', ')})` : '');
  const selection = whole || isLeafType(getNamedType(type)) ? everythingOf(type) : '{ __typename }';
  const query = `${kind} ${list((arg) => `$${arg.name}: ${arg.type}`)} { ${name}${list((arg) => `${arg.name}: $${arg.name}`)} ${selection} }`;
  return { query, variables };
}

const OPEN_TO_TENANTS = [
  'viewer',
  'strategies',
  'decision',
  'decisions',
  'reservation',
  'ledger',
  'tenants',
  'workloads',
  'search',
  'preview',
  'place',
  'confirmReservation',
  'extendReservation',
  'releaseReservation',
  'forgetWorkload',
];

const nodes = [node('a', { labels: { owner: 'rival-host' } }), node('b')];
const RIVAL = { memoryMiB: 47 * GiB, cpuCores: 13 };
const running = [
  workload('100', 'a', { name: 'rival-db', ...RIVAL }),
  workload('101', 'b', { name: 'rival-nobody', ...RIVAL }),
];

/** The tenant `rival` has workload 100, and 101 is nobody's. Either leaves 17 GiB on its node. */
async function twoTenants() {
  const world = await newWorld();
  const policy = {
    nodes: [{ id: 'a', taints: [{ key: 'rival-taint', effect: 'PreferNoSchedule' }] }],
  };
  const api = await world.serve({
    clusters: [{ id: 'c', connector: 'inventory', policy, maxSnapshotAgeSeconds: 3000 }],
  });
  const secret = await tokenFor(api, { tenant: 'own' });
  const [own, rival] = [api.as(secret), api.as(await tokenFor(api, { tenant: 'rival' }))];
  await api.put('c', { nodes });
  const theirs = await rival.place('c', [vm('rival-order', RIVAL)]);
  await api.confirm(reservationOf(theirs).id, '100');
  const show = (...more) => api.put('c', { nodes, workloads: [...running, ...more] });
  await show();
  world.skip(300);
  await show();
  return { world, api, secret, own, rival, theirs, show };
}

test('every other operation and route refuses a tenant', async () => {
  const { api, own, secret } = await twoTenants();
  const socket = createClient({
    url: `${api.url.replace('http', 'ws')}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${secret}` },
    retryAttempts: 0,
  });
  onTestFinished(() => socket.dispose());

  for (const operation of operations.filter(({ name }) => !OPEN_TO_TENANTS.includes(name))) {
    const document = documentOf(operation, samplesOf(operation.args), false);
    const replies = [(await socket.iterate(document).next()).value];
    if (operation.kind !== 'subscription')
      replies.push(await (await own.post(JSON.stringify(document))).json());
    for (const { errors } of replies)
      expect(errors).toMatchObject([
        {
          extensions: { code: 'FORBIDDEN' },
          message: expect.stringContaining(`${operation.name} is not for`),
        },
      ]);
  }

  expect((await own.export()).status).toBe(403);
  expect(await (await own.export()).json()).toMatchObject({
    errors: [{ extensions: { code: 'FORBIDDEN' } }],
  });
  for (const path of ['/healthz', '/readyz', '/metrics', '/', '/graphiql/']) {
    const response = await fetch(api.url + path, {
      headers: { authorization: `Bearer ${secret}` },
    });
    expect(await response.text()).not.toMatch(/rival|cluster="c"/);
  }
  for (const role of ['OPERATOR', 'ADMIN'])
    expect(await refusal(tokenFor(api, { name: role, tenant: 'own', role }))).toMatchObject({
      field: 'role',
    });
});

test("nothing that a tenant reads has another's names or figures", async () => {
  const { world, api, own, rival, theirs } = await twoTenants();
  await putLabelled(api, 'd', {}, { nodes, workloads: running });
  const rivalHold = reservationOf(
    await rival.place('c', [vm('rival-next', { memoryMiB: 0, cpuCores: 0 })]),
  ).id;
  const called = new Set();
  const read = [];
  const call = async (name, variables = {}, client = own) => {
    const document = documentOf(
      operations.find((one) => one.name === name),
      variables,
      true,
    );
    const reply = await (await client.post(JSON.stringify(document))).json();
    called.add(name);
    if (client === own) read.push(reply);
    return reply.errors?.[0].extensions.code ?? reply.data[name];
  };

  const asked = (workloads, more = { clusterId: 'c' }) => ({ input: { workloads, ...more } });
  const [small, large] = [vm('x', { memoryMiB: 10 * GiB }), vm('y', { memoryMiB: 20 * GiB })];
  const placed = await call('place', asked([small]));
  for (const name of ['preview', 'place']) {
    expect((await call(name, asked([large]))).outcome).toBe('NO_FIT');
    expect((await call(name, asked([large], { clusterSelector: {} }))).otherClusters).toHaveLength(
      1,
    );
    expect((await call(name, asked([small], { clusterSelector: {} }))).outcome).toBe('DECIDED');
    expect(await call(name, asked([vm('z', { existingId: '100' })]))).toBe('NOT_FOUND');
  }
  // On the tainted node, as a compromise.
  expect((await call('place', asked([small]))).placements[0].compromises).toHaveLength(1);

  const { id } = placed.placements[0].reservation;
  expect(await call('confirmReservation', { id, workloadId: '100' })).toBe('CONFLICT');
  await call('confirmReservation', { id, workloadId: '102' });
  await call('extendReservation', { id, ttlSeconds: 60 });
  expect((await call('reservation', { id })).status).toBe('CONFIRMED');
  expect(await call('reservation', { id: rivalHold })).toBeNull();
  expect(await call('decision', { id: theirs.id })).toBeNull();
  expect((await call('decision', { id: placed.id })).tenant).toBe('own');
  expect((await call('decisions')).nodes).toHaveLength(5);
  expect((await call('decisions', { filter: { workload: '100' } })).nodes).toEqual([]);
  expect(await call('decisions', { filter: { tenant: 'rival' } })).toBe('FORBIDDEN');
  expect((await call('tenants')).nodes).toMatchObject([{ id: 'own' }]);
  expect(await call('ledger', { clusterId: 'c' })).toHaveLength(2);
  expect(await call('ledger', { clusterId: 'c', tenant: 'rival' })).toBe('FORBIDDEN');
  expect((await call('workloads', { clusterId: 'c' })).totalCount).toBe(0);
  expect(await call('workloads', { clusterId: 'c', filter: { tenant: 'rival' } })).toBe(
    'FORBIDDEN',
  );
  expect(await call('search', { text: 'rival' })).toBeTypeOf('object');
  await call('releaseReservation', { id });
  await call('forgetWorkload', { clusterId: 'c', workloadId: '100' });
  expect((await call('viewer')).tenant).toBe('own');
  await call('strategies');
  // Its figures are the defaults of options, which tell nothing of a cluster.
  expect(JSON.stringify(read.pop())).not.toMatch(/rival/);
  world.skip(3001);
  expect(await call('place', asked([small]))).toBe('STALE_SNAPSHOT');
  expect(read.at(-1).errors[0].message).toMatch('withheld');

  expect(called).toEqual(new Set(OPEN_TO_TENANTS));
  // Names, amounts of room, shares, and the fractions that scores are made of.
  const telling = /rival|\d [GM]iB|\d%|\b0\.\d{3}/;
  expect(JSON.stringify(await call('decisions', { filter: { tenant: 'own' } }, api))).toMatch(
    telling,
  );
  for (const reply of read) expect(JSON.stringify(reply)).not.toMatch(telling);
});

test("a tenant cannot act as another, or on another's workload", async () => {
  const { api, own, rival, show } = await twoTenants();
  const codeOf = async (call) => (await refusal(call)).code;
  const held = reservationOf(await rival.place('c', [vm('rival-new')])).id;
  await show(workload('102', 'b', { name: 'rival-new' }));
  const before = await ledgerOf(api, { tenant: 'rival' });

  expect(await codeOf(own.place('c', [vm('x')], { tenant: 'rival' }))).toBe('FORBIDDEN');
  for (const call of [
    () => own.confirm(held, '5'),
    () => own.extend(held, 5),
    () => own.release(held),
  ])
    expect(await codeOf(call())).toBe('NOT_FOUND');
  for (const existingId of ['100', '101', '102', '999']) {
    expect(await codeOf(own.place('c', [vm('x', { existingId })]))).toBe('NOT_FOUND');
    expect(await forget(own, existingId)).toBe(false);
  }
  for (const [name, workloadId] of [
    ['x', '100'],
    ['x', '101'],
    ['rival-db', '100'],
    ['rival-order', '100'],
  ]) {
    const { id } = reservationOf(await own.place('c', [vm(name)]));
    expect(await codeOf(own.confirm(id, workloadId))).toBe('CONFLICT');
    await own.release(id, { nodeFault: true });
  }
  expect(await ledgerOf(api, { tenant: 'rival' })).toEqual(before);
  expect((await api.cluster('c')).cooldowns).toEqual([]);

  expect((await rival.place('c', [vm('rival-db', { existingId: '100' })])).outcome).toBe('DECIDED');
  expect(await forget(rival, '100')).toBe(true);
  await expectIntactHistory(api);
});

test("groups and keys are each tenant's own", async () => {
  const { own, rival } = await twoTenants();
  const pair = (prefix) =>
    [1, 2].map((n) => vm(prefix + n, { affinity: [{ group: 'g', mode: 'APART' }] }));
  const place = (client, idempotencyKey) =>
    placeAnywhere(client, {}, pair(idempotencyKey), { idempotencyKey });
  const [first, second] = [await place(own, 'k'), await place(rival, 'k')];
  expect([first, second]).toMatchObject([
    { outcome: 'DECIDED', tenant: 'own' },
    { outcome: 'DECIDED', tenant: 'rival' },
  ]);
  expect((await place(own, 'k')).id).toBe(first.id);
  expect((await place(own, 'more')).outcome).toBe('NO_FIT');
});
