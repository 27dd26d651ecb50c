import { checkPlugin } from '@berth/testkit';
import { expect, test } from 'vitest';
import plugin from '../src/index.js';
import { serve } from './support.js';

test('passes the conformance suite', async () => {
  const { options } = await serve();
  const results = await checkPlugin(plugin, { options });
  expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
});
