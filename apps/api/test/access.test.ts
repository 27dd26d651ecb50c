import { node, vm } from '@berth/testkit';
import { expect, test } from 'vitest';
import { refusal, reservationOf } from './support/client.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();
const inventory = { nodes: [node('a')] };

async function served() {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', inventory);
  const withToken = async (input) => api.as((await api.createToken(input)).secret);
  return { world, api, withToken };
}

test('without a valid token nothing is read or changed', async () => {
  const { world, api } = await served();
  for (const stranger of [api.as(''), api.as('guess')]) {
    const response = await stranger.post(
      JSON.stringify({ query: '{ __schema { types { name } } }' }),
    );
    expect(response.status).toBe(401);
    expect(await response.json()).toEqual({
      errors: [
        { message: expect.any(String), extensions: { code: 'UNAUTHENTICATED', retryable: false } },
      ],
    });
    expect(await refusal(stranger.place('c', [vm('x')]))).toMatchObject({
      code: 'UNAUTHENTICATED',
    });
  }
  for (const path of ['/graphql', '/%67raphql', '/graphql/']) {
    const response = await fetch(`${api.url}${path}?query={clusters{id}}`);
    expect([401, 404]).toContain(response.status);
  }
  expect(await world.eventTypes()).toEqual(['inventory.pushed']);
});

test('each role may do its own work and that of the roles below', async () => {
  const { api, withToken } = await served();
  const roles = ['AUDITOR', 'PLACER', 'OPERATOR', 'ADMIN'];
  for (const [rank, role] of roles.entries()) {
    const client = await withToken({ name: role.toLowerCase() + '-1', role });
    const decision = await api.place('c', [vm('x')]);
    const { id } = reservationOf(decision);
    const { token } = await api.createToken({ name: `spare-${rank}`, role: 'AUDITOR' });
    const plan = await api.rebalance('c');
    const callsByRole = [
      {
        actions: () => client.actions('c'),
        strategies: () => client.send('{ strategies { name } }'),
        clusters: () => client.send('{ clusters { id } }'),
        viewer: () => client.send('{ viewer { name } }'),
        cluster: () => client.cluster('c'),
        decision: () => client.decision(decision.id),
        decisions: () => client.decisions(),
        reservation: () => client.reservation(id),
        preview: () => client.preview('c', [vm('x')]),
        capacity: () => client.capacity('c', vm('x')),
        replay: () => client.replay(decision.id),
      },
      {
        place: () => client.place('c', [vm('x')]),
        extend: () => client.extend(id, 60),
        confirm: () => client.confirm(id, '100'),
        release: () => client.release(id),
      },
      {
        put: () => client.put('c', inventory),
        rebalance: () => client.rebalance('c'),
        evacuate: () => client.evacuate('c', ['a']),
        execute: () => client.execute(plan.id),
        cancel: () => client.cancel(plan.id),
        pause: client.pause,
        resume: client.resume,
        cordon: () => client.cordon('c', 'a'),
        uncordon: () => client.uncordon('c', 'a'),
      },
      {
        tokens: () => client.send('{ tokens { id } }'),
        create: () => client.createToken({ name: 'new', role: 'AUDITOR' }),
        revoke: () => client.revokeToken(token.id),
      },
    ];
    for (const [needed, calls] of callsByRole.entries()) {
      for (const [name, call] of Object.entries(calls)) {
        const result = await call().then(
          () => 'allowed',
          ({ code }) => code,
        );
        expect([role, name, result]).toEqual([
          role,
          name,
          rank >= needed ? 'allowed' : 'FORBIDDEN',
        ]);
      }
    }
  }
});

test('a token that is limited to a cluster sees nothing of the others', async () => {
  const { api, withToken } = await served();
  await api.put('mine', inventory);
  const theirs = await api.place('c', [vm('x')], { idempotencyKey: 'k' });
  const { id } = reservationOf(theirs);
  const limited = await withToken({ name: 'limited', role: 'ADMIN', clusterIds: ['mine'] });
  const own = await limited.place('mine', [vm('x')]);

  expect(await limited.send('{ clusters { id } }')).toEqual([{ id: 'mine' }]);
  expect((await limited.decisions({ workload: 'x' })).nodes).toEqual([own]);
  expect((await limited.decisions({ clusterId: 'c' })).nodes).toEqual([]);
  expect([
    await limited.cluster('c'),
    await limited.decision(theirs.id),
    await limited.reservation(id),
  ]).toEqual([null, null, null]);
  const codes = (calls) => Promise.all(calls.map(async (call) => (await refusal(call)).code));
  expect(
    await codes([
      limited.place('c', [vm('x')], { idempotencyKey: 'k' }),
      limited.place('no-such', [vm('x')]),
      limited.preview('c', [vm('x')]),
      limited.capacity('c', vm('x')),
      limited.put('c', inventory),
      limited.put('new', inventory),
      limited.cordon('c', 'a'),
      limited.createToken({ name: 'wide', role: 'AUDITOR' }),
      limited.createToken({ name: 'wide', role: 'AUDITOR', clusterIds: ['mine', 'c'] }),
    ]),
  ).toEqual(Array(9).fill('FORBIDDEN'));

  const { token } = await api.createToken({ name: 'wide', role: 'AUDITOR' });
  expect(
    await codes([limited.replay(theirs.id), limited.release(id), limited.revokeToken(token.id)]),
  ).toEqual(Array(3).fill('NOT_FOUND'));
  expect(await limited.send('{ tokens { name } }')).toEqual([{ name: 'limited' }]);
});

test('a token is stored as a hash, names the actor, and is dead on every replica once revoked', async () => {
  const { world, api } = await served();
  const { secret, token } = await api.createToken({ name: 'cmp', role: 'PLACER' });
  const elsewhere = (await world.serve()).as(secret);
  expect((await elsewhere.place('c', [vm('x')])).actor).toBe('cmp');
  expect(
    JSON.stringify(await world.sql('TABLE api_tokens')) + world.logLines.join(''),
  ).not.toContain(secret);
  expect(await refusal(api.createToken({ name: 'cmp', role: 'ADMIN' }))).toMatchObject({
    code: 'CONFLICT',
  });
  expect(await refusal(api.createToken({ name: 'berth', role: 'ADMIN' }))).toMatchObject({
    field: 'name',
  });

  expect(await api.revokeToken(token.id)).toEqual(await api.revokeToken(token.id));
  expect(await refusal(elsewhere.cluster('c'))).toMatchObject({ code: 'UNAUTHENTICATED' });
  expect((await api.createToken({ name: 'cmp', role: 'PLACER' })).token).toMatchObject({
    createdBy: 'admin',
    revokedAt: null,
  });
});
