import { checkPlugin } from '@berth/testkit';
import { expect, test } from 'vitest';
import plugin from '../src/index.js';
import { serve } from './support.js';

test('passes the conformance suite', async () => {
  const server = await serve();
  const options = { address: server.url, token: server.token };
  const results = await checkPlugin(plugin, { options });
  expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
});
