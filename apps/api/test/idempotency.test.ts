import { GiB, node, vm } from '@berth/testkit';
import { expect, test } from 'vitest';
import { refusal, reservationOf } from './support/client.js';
import { tokenFor } from './support/platform.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();
const key = { idempotencyKey: 'order-1' };

async function served(config = {}) {
  const world = await newWorld();
  const api = await world.serve(config);
  await api.put('c', { nodes: [node('a')] });
  return { world, api };
}

test('the same key and input give the first decision, with its reservation as it is now', async () => {
  const { api } = await served();
  const first = await api.place('c', [vm('x', { labels: { a: '1', b: '2' } })], key);
  await api.release(reservationOf(first).id);
  const again = await api.place('c', [vm('x', { labels: { b: '2', a: '1' }, disks: [] })], {
    ...key,
    reserve: true,
  });
  expect(again).toMatchObject({
    id: first.id,
    placements: [{ reservation: { status: 'RELEASED' } }],
  });
});

test('other input is a conflict, and another tenant has keys of its own', async () => {
  const { api } = await served();
  const first = await api.place('c', [vm('x')], key);
  expect(await refusal(api.place('c', [vm('x', { cpuCores: 3 })], key))).toMatchObject({
    code: 'IDEMPOTENCY_CONFLICT',
    field: 'idempotencyKey',
  });
  expect((await api.place('c', [vm('x')], { ...key, tenant: 'acme' })).id).not.toBe(first.id);
});

test('a key that was used in a cluster that the token does not see is free', async () => {
  const { api } = await served();
  await api.put('d', { nodes: [node('a')] });
  const limited = api.as(await tokenFor(api, { role: 'OPERATOR', clusterIds: ['d'] }));
  const asks = [
    (client, clusterId) => client.place(clusterId, [vm('x')], key),
    (client, clusterId) => client.rebalance(clusterId, { idempotencyKey: 'plan-1' }),
  ];
  for (const ask of asks) {
    const [hidden, own] = [await ask(api, 'c'), await ask(limited, 'd')];
    const again = [await ask(api, 'c'), await ask(limited, 'd'), await ask(api, 'd')];
    expect(again.map(({ id }) => id)).toEqual([hidden.id, own.id, own.id]);
  }
  expect((await refusal(limited.place('d', [vm('y')], key))).code).toBe('IDEMPOTENCY_CONFLICT');
});

test('concurrent retries through two replicas book once', async () => {
  const { world, api } = await served();
  const replicas = [api, await world.serve()];
  const decisions = await Promise.all(
    Array.from({ length: 30 }, (_, i) => replicas[i % 2].place('c', [vm('x')], key)),
  );
  expect(new Set(decisions.map(({ id }) => id)).size).toBe(1);
  expect((await api.cluster('c')).nodes[0].reservedMemoryMiB).toBe(4 * GiB);
});

test('a key raced on two clusters books one, and its neighbours are unharmed', async () => {
  const { api } = await served();
  await api.put('d', { nodes: [node('a')] });
  const outcomes = await Promise.all(
    Array.from({ length: 10 }, (_, i) =>
      Promise.all(
        ['c', 'd'].map((clusterId) =>
          api.place(clusterId, [vm('x')], { idempotencyKey: `k${i}` }).then(
            ({ outcome }) => outcome,
            ({ code }) => code,
          ),
        ),
      ),
    ),
  );
  for (const pair of outcomes)
    expect(new Set(pair)).toEqual(new Set(['DECIDED', 'IDEMPOTENCY_CONFLICT']));
});

test('a retry is answered while the snapshot is stale, and a refusal does not use its key up', async () => {
  const { world, api } = await served({
    clusters: [{ id: 'c', connector: 'inventory', maxSnapshotAgeSeconds: 60 }],
  });
  const first = await api.place('c', [vm('x')], key);
  world.skip(61);
  expect((await api.place('c', [vm('x')], key)).id).toBe(first.id);

  const other = () => api.place('c', [vm('y')], { idempotencyKey: 'order-2' });
  expect(await refusal(other())).toMatchObject({ code: 'STALE_SNAPSHOT', retryable: true });
  await api.put('c', { nodes: [node('a')] });
  expect((await other()).outcome).toBe('DECIDED');
});
