import { checkPlugin } from '@berth/testkit';
import { expect, test } from 'vitest';
import plugin from '../src/index.js';
import { connect, deployment } from './support.js';

test('passes the conformance suite', async () => {
  const { management } = await connect({ deployments: [deployment('small')] });
  const options = {
    kubernetes: { server: management.url, token: management.token },
    clusterName: 'prod',
  };
  const results = await checkPlugin(plugin, { options });
  expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
});
