import { checkPlugin } from '@berth/testkit';
import { expect, test } from 'vitest';
import plugin from '../src/index.js';
import { serve } from './support.js';

test.each(['token', 'password'])('passes the conformance suite with a %s', async (login) => {
  const server = await serve();
  const { url, token, username, password } = server;
  const options = { urls: [url], ...(login === 'token' ? { token } : { username, password }) };
  const results = await checkPlugin(plugin, { options });
  expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
});
