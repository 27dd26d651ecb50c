import { resolve } from 'node:path';
import { z } from '@berth/sdk';
import { expect, test, vi } from 'vitest';
import { nomad } from '../src/index.js';
import { connect, parseOptions, serve } from './support.js';

test.each([
  [undefined, 900_000],
  ['90s', 90_000],
  ['1h30m', 5_400_000],
  ['1.5h', 5_400_000],
  ['.5s', 500],
  ['2m500ms', 120_500],
  ['3000µs', 3],
  ['0', 0],
  [0, 0],
])('reads the deadline %s', (given, ms) => {
  expect(parseOptions({ node_drain_deadline: given }).node_drain_deadline).toBe(ms);
});

test.each([
  ...['15', 15, '1d', '15 m', '15M', '', '1h30', '9999999h', '-1s'].map((value) => ({
    node_drain_deadline: value,
  })),
  { node_purge: 'yes' },
  { node_filter_ignore_drain: '' },
  { node_drain_dedline: '1m' },
  { address: 'nomad:4646' },
  { address: 'https://user:password@nomad.example' },
  { address: 'http://nomad.example:4646', token: 'secret' },
  { address: 'http://10.0.0.1:4646', httpAuth: 'user:password' },
  { token: 'two words' },
  { pools: [{ id: 'no-keys' }] },
  { pools: ['x', 'y'].map((node_class) => ({ id: 'twice', node_class })) },
])('refuses %j', (options) => {
  expect(() => parseOptions(options)).toThrow(Object.keys(options)[0]);
});

test('a client certificate needs its key', () => {
  expect(() => parseOptions({ clientCertFile: 'cli.pem' })).toThrow(
    /^clientKeyFile.*NOMAD_CLIENT_KEY/,
  );
});

test('each variable is the default of its option', () => {
  const variables = {
    NOMAD_ADDR: 'https://nomad.example:4646/v1/',
    NOMAD_TOKEN: 'from-variable',
    NOMAD_REGION: 'eu',
    NOMAD_HTTP_AUTH: 'user:password',
    NOMAD_CACERT: 'ca.pem',
    NOMAD_CAPATH: '',
    NOMAD_CLIENT_CERT: '/cli.pem',
    NOMAD_CLIENT_KEY: '/cli.key',
    NOMAD_TLS_SERVER_NAME: 'server.eu.nomad',
    NOMAD_SKIP_VERIFY: '1',
  };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  const options = parseOptions({});
  expect(options).toMatchObject({
    address: 'https://nomad.example:4646',
    region: 'eu',
    caFile: resolve('ca.pem'),
    caPath: undefined,
    clientCertFile: '/cli.pem',
    clientKeyFile: '/cli.key',
    tlsServerName: 'server.eu.nomad',
    skipVerify: true,
  });
  expect(options.token.reveal()).toBe('from-variable');
  expect(JSON.stringify(options)).not.toMatch(/from-variable|password/);
  expect(parseOptions({ region: 'us', skipVerify: false })).toMatchObject({
    region: 'us',
    skipVerify: false,
  });
});

test.each([
  ['https://one.example', 'https://one.example/v1/', true],
  ['https://one.example', 'https://two.example', false],
  ['https://one.example', 'unix:///secrets/api.sock', true],
  [undefined, 'https://two.example', false],
  [undefined, 'http://127.0.0.1:4646', true],
])("with NOMAD_ADDR %s, %s gets the variables' credentials: %s", (variable, address, gets) => {
  vi.stubEnv('NOMAD_ADDR', variable);
  vi.stubEnv('NOMAD_TOKEN', 'from-variable');
  vi.stubEnv('NOMAD_HTTP_AUTH', 'user:password');
  vi.stubEnv('NOMAD_SKIP_VERIFY', 'true');
  const { token, httpAuth, skipVerify } = parseOptions({ address });
  expect([token, httpAuth, skipVerify].map(Boolean)).toEqual([gets, gets, gets]);
});

test('plain HTTP to another machine is accepted without credentials, or when allowed', () => {
  const address = 'http://nomad.example:4646';
  expect(parseOptions({ address }).address).toBe(address);
  expect(parseOptions({ address, token: 'secret', allowUnencrypted: true }).address).toBe(address);
});

test('NOMAD_NAMESPACE hides nothing', async () => {
  const server = await serve();
  vi.stubEnv('NOMAD_NAMESPACE', 'default');
  const { read } = await connect({ address: server.url, token: server.token });
  expect((await read()).workload('checkout').labels.namespace).toBe('payments');
});

test('the policy holds only what was given, and what blocks a pool', () => {
  const policyOf = (options) => nomad.policy(parseOptions(options)).scaleIn;
  expect(policyOf({})).toStrictEqual({ waitFor: ['joining', 'draining'] });
  expect(policyOf({ node_filter_ignore_drain: 'T' })).toStrictEqual({ waitFor: ['joining'] });
  expect(
    policyOf({
      node_selector_strategy: 'empty',
      node_class: 'web',
      datacenter: 'dc1',
      node_filter_ignore_init: 'true',
      node_filter_ignore_drain: 'false',
      node_filter_ignore_ineligible: 'True',
    }),
  ).toStrictEqual({
    strategy: 'empty',
    nodeSelector: { node_class: 'web', datacenter: 'dc1' },
    includeCordoned: true,
    waitFor: ['draining'],
  });
});

test('the options can be listed as a JSON Schema', () => {
  const { properties } = z.toJSONSchema(nomad.options, { io: 'input', unrepresentable: 'any' });
  expect(properties.node_drain_deadline).toMatchObject({ type: 'string' });
});
