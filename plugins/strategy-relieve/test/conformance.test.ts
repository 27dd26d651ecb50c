import { checkPlugin } from '@berth/testkit';
import { expect, test } from 'vitest';
import plugin from '../src/index.js';

test('passes the conformance suite', async () => {
  const results = await checkPlugin(plugin, { runs: 6 });
  expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
});
