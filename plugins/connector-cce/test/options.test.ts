import { parseInput } from '@berth/sdk';
import { expect, test } from 'vitest';
import { endpointOf } from '../src/api/options.js';
import { cce } from '../src/index.js';

const valid = {
  region: 'ap-southeast-3',
  projectId: 'p1',
  clusterId: 'c-1',
  accessKey: 'AKhunter2',
  secretKey: 'SKhunter2',
  kubernetes: { kubeconfig: 'kubeconfig.yaml' },
};
const noKey = { accessKey: undefined, secretKey: undefined };
const parse = (changes) => parseInput(cce.options, { ...valid, ...changes });

test('endpoints follow the region unless they are given', () => {
  expect(endpointOf('cce', parse({}))).toBe('https://cce.ap-southeast-3.myhuaweicloud.com');
  expect(endpointOf('ecs', parse({}))).toBe('https://ecs.ap-southeast-3.myhuaweicloud.com');
  const own = parse({ cceEndpoint: 'https://cce.example.test/', ecsEndpoint: 'http://[::1]:81' });
  expect(endpointOf('cce', own)).toBe('https://cce.example.test');
  expect(endpointOf('ecs', own)).toBe('http://[::1]:81');
});

test.each([
  [{ region: 'example.test/' }, 'region: must be a region'],
  [{ projectId: '../p' }, 'projectId: must be'],
  [{ clusterId: 'c?x=1' }, 'clusterId: must be'],
  [{ cceEndpoint: 'cce.example.test' }, 'cceEndpoint: must be a URL'],
  [{ cceEndpoint: 'http://cce.example.test' }, 'only for loopback'],
  [{ ecsEndpoint: 'http://127.0.0.1.example.test' }, 'only for loopback'],
  [{ cceEndpoint: 'https://me:hunter2@cce.example.test' }, 'must not hold credentials'],
  [{ cceEndpoint: 'https://cce.example.test/api/v3' }, 'must end after the host'],
  [{ cceEndpoint: 'https://cce.example.test' }, 'ecsEndpoint: is missing'],
  [{ ecsEndpoint: 'https://ecs.example.test' }, 'cceEndpoint: is missing'],
  [noKey, 'accessKey: is missing'],
  [{ secretKey: undefined }, 'secretKey: is missing'],
  [{ token: 'hunter2' }, 'token: does not go with'],
  [{ ...noKey, token: 'hunter2', securityToken: 'hunter2' }, 'token: does not go with'],
  [{ securityToken: 'hunter2\nmore' }, 'securityToken: must be one word'],
  [{ kubernetes: undefined }, 'kubernetes: '],
  [{ insecure: true }, 'insecure: is not a known key'],
])('refuses %j without quoting a secret', (changes, problem) => {
  expect(() => parse(changes)).toThrow(problem);
  expect(() => parse(changes)).not.toThrow('hunter2');
});

test('parsed options can be logged', () => {
  expect(JSON.stringify(parse({ securityToken: 'hunter2' }))).not.toContain('hunter2');
  expect(JSON.stringify(parse({ ...noKey, token: 'hunter2' }))).not.toContain('hunter2');
});
