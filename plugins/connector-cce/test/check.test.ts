import { expect, test } from 'vitest';
import { setUp, webPool } from './support.js';

const problems = (findings) => findings.filter(({ level }) => level !== 'ok');

test('a sound cluster has no problem, and is not changed', async () => {
  const { server, check } = await setUp();
  const findings = await check();
  expect(problems(findings)).toEqual([]);
  expect(findings).toContainEqual({
    level: 'ok',
    message: 'pool web: 2 of 2 flavors can be ordered',
  });
  expect(server.calls).not.toContain('scale');
});

test.each([
  ['pools', 'error', 'cce:nodepool:list'],
  ['flavors', 'error', 'ecs:cloudServerFlavors:get'],
  ['nodes', 'warning', 'cce:node:list'],
])('names the permission to list %s', async (call, level, permission) => {
  const { server, check } = await setUp();
  server.fail({ call, outcome: 'forbidden' });
  expect(problems(await check())).toMatchObject([{ level, fix: `grant ${permission} in IAM` }]);
});

test('a wrong cluster ID does not hide a problem in Kubernetes', async () => {
  const { server, check } = await setUp(undefined, { options: { clusterId: 'other' } });
  server.kubernetes.forbidden = ['pods'];
  expect(problems(await check())).toMatchObject([
    { level: 'error', fix: 'check region, projectId and clusterId' },
    { level: 'error', message: expect.stringContaining('pods') },
  ]);
});

test.each([
  [[], 'no node pool'],
  [[webPool({ phase: 'Deleting' })], '0 of 2 flavors can be ordered (pool web is being deleted)'],
])('warns when nothing can grow', async (pools, message) => {
  const { check } = await setUp(pools);
  expect(problems(await check())).toEqual([
    { level: 'warning', message: expect.stringContaining(message), fix: expect.any(String) },
  ]);
});

test.each([
  [3600, 'accepts a request that should have expired'],
  [600, 'refuses a request that is signed to expire soon'],
])('finds a gateway whose signatures last %i s', async (signatureSeconds, words) => {
  const { check } = await setUp(undefined, { signatureSeconds });
  expect(problems(await check())).toMatchObject([
    { level: 'error', message: expect.stringContaining(words) },
  ]);
});
