import { expect, test } from 'vitest';
import { connect, serve, setUp } from './support.js';

const READ = ['read-job'];
const withPolicies = (policies, kind = 'client') =>
  setUp(undefined, {}, { acl: { kind, policies } });
const berth = (namespaces, node = 'write') => ({ berth: { node, namespaces } });

test.each([
  ['management', {}],
  ['disabled', {}],
  ['workload', berth({ '*': READ })],
  ['client', berth({ '*': READ, 'pay*': ['read-job', 'submit-job'] })],
  ['client', { ...berth({ '*': READ, payments: [] }), more: { namespaces: { payments: READ } } }],
])('a %s token with %j sees everything', async (kind, policies) => {
  const { read } = await withPolicies(policies, kind);
  expect((await read()).workloads).toHaveLength(15);
});

test.each([
  [berth({ default: READ }), /read-job on namespace "\*".*Fix: add namespace "\*" \{/],
  [berth({ '*': ['list-jobs'] }), /read-job on namespace "\*".*to the policy berth/],
  [berth({ '*': READ, payments: ['submit-job'] }), /read-job on namespace "payments"/],
  [berth({ '*': READ, 'pay*': [] }), /read-job on namespace "pay\*"/],
  [
    { ...berth({ '*': READ, payments: READ }), wall: { namespaces: { payments: ['deny'] } } },
    /"payments".*remove its deny from the policy wall/,
  ],
  [berth({ '*': READ }, null), /lacks node read.*node \{ policy = "write" \}/],
  [{ ...berth({ '*': READ }), wall: { node: 'deny' } }, /lacks node read/],
])('refuses to read with %j', async (policies, message) => {
  const { read, check } = await withPolicies(policies);
  await expect(read()).rejects.toThrow(message);
  expect(await check()).toEqual([
    { level: 'error', message: expect.stringContaining('lacks'), fix: expect.any(String) },
  ]);
});

test('a policy that is narrowed fails the very next read', async () => {
  const { read, server } = await setUp();
  await read();
  server.acl.policies.berth.namespaces.payments = ['deny'];
  await expect(read()).rejects.toThrow('"payments"');
});

test('an older Nomad says that ACLs are off with an error', async () => {
  const { read, server } = await withPolicies({}, 'disabled');
  server.faults.push({ path: /^\/acl/, status: 400, body: 'ACL support disabled' });
  expect((await read()).nodes).toHaveLength(7);
});

test.each([
  [{ path: /^\/acl\/policy\//, status: 500 }, 'answered 500'],
  [{ path: /^\/acl\/policy\//, status: 200, body: '{"Name":"berth"}' }, 'management token'],
  [{ path: /^\/acl/, status: 404, body: 'Not Found' }, 'answered 404'],
])('refuses when it cannot see the rules: %j', async (fault, message) => {
  const { read, server } = await setUp();
  server.faults.push(fault);
  await expect(read()).rejects.toThrow(message);
});

test.each([undefined, 'unknown'])('the token %s is told to set one', async (token) => {
  const { read } = await connect({ address: (await serve()).url, token });
  await expect(read()).rejects.toThrow('Fix: set token (or NOMAD_TOKEN');
});

test('check says whether the token may drain', async () => {
  const { check, server } = await setUp();
  expect((await check()).map(({ level }) => level)).toEqual(['ok', 'ok']);
  server.acl.policies.berth.node = 'read';
  expect((await check())[1]).toMatchObject({
    level: 'warning',
    fix: expect.stringContaining('node { policy = "write" }'),
  });
});
