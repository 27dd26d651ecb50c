import { node, vm } from '@berth/testkit';
import { expect, test } from 'vitest';
import { checkProvider, verifyHistory } from '../src/index.js';
import { refusal } from './support/client.js';
import { newKey, startIssuer } from './support/issuer.js';
import { subscribe } from './support/subscribe.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const RULES = [
  { claims: { groups: 'ops' }, role: 'operator' },
  { claims: { groups: 'customers' }, role: 'placer', tenantClaim: 'org' },
];
const configOf = ({ issuer }, rules = RULES) => ({
  signIn: { issuer, audience: 'berth', console: { clientId: 'console' }, rules },
});
const viewer = (client) => client.send('{ viewer { name kind role tenant } }');
const outcome = (client) =>
  viewer(client).then(
    ({ role }) => role,
    ({ code }) => code,
  );
const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;

test('a JWT acts as its account, for as long as it is valid and the rules allow', async () => {
  const [world, provider] = [await newWorld(), await startIssuer()];
  const api = await world.serve(configOf(provider));
  await api.put('c', { nodes: [node('a')] });
  const as = async (claims) => api.as(await provider.sign(claims));

  const customer = await as({ sub: 'admin', groups: 'customers', org: 'acme' });
  expect(await viewer(customer)).toEqual({
    name: 'oidc:admin',
    kind: 'ACCOUNT',
    role: 'PLACER',
    tenant: 'acme',
  });
  const placed = await customer.place('c', [vm('x')], { idempotencyKey: 'k' });
  expect(placed).toMatchObject({ actor: 'oidc:admin', tenant: 'acme' });
  const renewed = await as({ sub: 'admin', groups: 'customers', org: 'acme', jti: '2' });
  expect((await renewed.place('c', [vm('x')], { idempotencyKey: 'k' })).id).toBe(placed.id);
  expect((await api.decisions({ actor: 'oidc:admin' })).nodes).toHaveLength(1);
  expect((await api.decisions({ actor: 'admin' })).nodes).toEqual([]);
  expect(await refusal(api.createToken({ name: 'OIDC:ada', role: 'AUDITOR' }))).toMatchObject({
    field: 'name',
  });
  const { secret } = await api.createToken({ name: 'old', role: 'AUDITOR' });
  await world.sql("UPDATE api_tokens SET name = 'oidc:ada'");
  expect(await outcome(api.as(secret))).toBe('UNAUTHENTICATED');

  for (const [jwt, why] of [
    [provider.sign({ exp: inSeconds(-2) }), 'has expired'],
    [provider.sign({ exp: undefined }), '"exp"'],
    [provider.sign({ sub: undefined }), '"sub"'],
    [provider.sign({ nbf: inSeconds(600) }), '"nbf"'],
    [provider.sign({ aud: 'wiki' }), 'is for the audience "wiki"'],
    [provider.sign({ aud: undefined }), 'audience'],
    [provider.sign({ iss: `${provider.issuer}/other` }), 'another issuer'],
    [provider.sign({}, await newKey('first')), 'not signed by a key'],
    [provider.sign({}, undefined, { typ: 'logout+jwt' }), 'not an access or ID token'],
    [provider.sign({ aud: ['console', 'berth'], nonce: 'n' }), "the console's ID token"],
    [provider.sign({ aud: ['console', 'berth'], at_hash: 'h' }), "the console's ID token"],
    ['not.a.jwt', 'is not valid'],
  ]) {
    expect(await refusal(viewer(api.as(await jwt)))).toMatchObject({
      code: 'UNAUTHENTICATED',
      message: expect.stringContaining(why),
    });
  }

  // Some providers put a nonce into access tokens too.
  const marked = { aud: ['console', 'berth'], nonce: 'n', typ: 'Bearer' };
  expect(await outcome(await as(marked))).toBe('OPERATOR');

  const [brief, lasting] = await Promise.all(
    [600, 7200].map(async (life) =>
      subscribe(api.url, await provider.sign({ exp: inSeconds(life) }), 'clusterId: "c"'),
    ),
  );
  await eventually(() =>
    world.logLines.filter((line) => line.includes('actionChanged')),
  ).toHaveLength(2);
  world.skip(600);
  await eventually(() => brief).toEqual(['UNAUTHENTICATED']);
  expect(lasting).toEqual([]);
  await api.reload(configOf(provider, [{ ...RULES[0], clusterIds: ['other'] }]));
  await eventually(() => lasting).toEqual(['FORBIDDEN']);
  expect(await outcome(customer)).toBe('FORBIDDEN');
  await api.reload({});
  expect(await outcome(await as({}))).toBe('UNAUTHENTICATED');
});

test('keys are followed through rotations and outages, with few reads', async () => {
  const [world, provider] = [await newWorld(), await startIssuer()];
  provider.isDown = true;
  const api = await world.serve(configOf(provider));
  const jwt = await provider.sign();
  const first = api.as(jwt);
  const policy = async () => (await fetch(api.url)).headers.get('content-security-policy');
  /** Sends 20 tokens with unknown keys, and gives their outcomes and how many reads they caused. */
  async function strangers() {
    const [before, outcomes] = [provider.reads, new Set()];
    for (let at = 0; at < 20; at++) {
      const key = { ...provider.keys[0], kid: `unknown-${at}` };
      outcomes.add(await outcome(api.as(await provider.sign({ iat: inSeconds(-60) }, key))));
    }
    return [[...outcomes], provider.reads - before];
  }

  expect(await outcome(api)).toBe('ADMIN');
  expect(await refusal(viewer(first))).toMatchObject({
    code: 'SIGN_IN_UNAVAILABLE',
    retryable: true,
  });
  const seen = subscribe(api.url, jwt, 'clusterId: "c"');
  await eventually(() => seen).toEqual(['closed 1013']);
  expect(await (await fetch(`${api.url}/sign-in.json`)).json()).toMatchObject({
    errors: [{ extensions: { code: 'SIGN_IN_UNAVAILABLE' } }],
  });
  expect(await policy()).toMatch(/connect-src 'self'$/);
  world.skip(5);
  expect(await strangers()).toEqual([['SIGN_IN_UNAVAILABLE'], 1]);
  expect(world.logLines.filter((line) => line.includes('provider cannot be read'))).toHaveLength(1);

  provider.isDown = false;
  world.skip(5);
  expect(await outcome(first)).toBe('OPERATOR');
  expect((await policy()).split('; ').at(-1)).toBe(`connect-src 'self' ${provider.issuer}/token`);
  world.skip(5);
  expect(await strangers()).toEqual([['UNAUTHENTICATED'], 1]);

  provider.keys.unshift(await newKey('second'));
  const second = api.as(await provider.sign({ iat: inSeconds(20) }));
  expect(await outcome(second)).toBe('SIGN_IN_UNAVAILABLE');
  world.skip(5);
  expect([await outcome(second), await outcome(first)]).toEqual(['OPERATOR', 'OPERATOR']);
  provider.keys.pop();
  world.skip(301);
  expect([await outcome(first), await outcome(second)]).toEqual(['UNAUTHENTICATED', 'OPERATOR']);

  provider.isDown = true;
  await api.reload(configOf(provider));
  world.skip(3000);
  expect(await outcome(second)).toBe('OPERATOR');
  world.skip(601);
  expect(await outcome(second)).toBe('SIGN_IN_UNAVAILABLE');
});

test('the check names what is wrong with a provider', async () => {
  const provider = await startIssuer();
  async function check(metadata, algorithms = ['ES256']) {
    provider.metadata = metadata;
    const findings = await checkProvider({ ...configOf(provider).signIn, algorithms });
    return findings.map(({ level, message }) => `${level}: ${message}`).join('\n');
  }
  expect(await check({ end_session_endpoint: provider.issuer })).toMatch(/^ok: .*\nok: /);
  expect(await check({})).toMatch(/warning: .*end_session_endpoint/);
  expect(await check({}, ['RS256'])).toMatch(/error: .*no signing key for RS256/);
  expect(await check({ issuer: `${provider.issuer}/` })).toMatch(/error: .*calls itself/);
  expect(await check({ code_challenge_methods_supported: ['plain'] })).toMatch(/error: .*PKCE/);
  expect(await check({ token_endpoint: 'javascript:0' })).toMatch(/error: .*not an https URL/);
  provider.isDown = true;
  expect(await check({})).toMatch(/error: Cannot read .*HTTP 502/);
});

test('an API token expires, and its use is written once a minute', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', { nodes: [node('a')] });
  const at = (seconds) => new Date(inSeconds(seconds) * 1000).toISOString();
  const expiresAt = at(600);
  const { secret } = await api.createToken({ name: 'brief', role: 'ADMIN', expiresAt });
  const brief = api.as(secret);
  const listed = async () => (await api.send('{ tokens { expiresAt lastUsedAt } }'))[0];
  expect(await listed()).toEqual({ expiresAt, lastUsedAt: null });

  for (const [client, time, code] of [
    [api, at(-1), 'BAD_USER_INPUT'],
    [brief, null, 'FORBIDDEN'],
    [brief, at(700), 'FORBIDDEN'],
  ]) {
    const made = client.createToken({ name: 'next', role: 'ADMIN', expiresAt: time });
    expect(await refusal(made)).toMatchObject({ code, field: 'expiresAt' });
  }
  await eventually(listed).toMatchObject({ lastUsedAt: expect.any(String) });
  const first = await listed();
  world.skip(20);
  const seen = subscribe(api.url, secret, 'clusterId: "c"');
  await brief.createToken({ name: 'next', role: 'ADMIN', expiresAt });
  expect(await listed()).toEqual(first);
  world.skip(40);
  await eventually(listed).not.toEqual(first);

  world.skip(540);
  expect((await refusal(viewer(brief))).message).toContain(`expired at ${expiresAt}`);
  await eventually(() => seen).toEqual(['UNAUTHENTICATED']);

  const problems = async () =>
    (await verifyHistory(world.databaseUrl)).logs.flatMap((log) => log.problems);
  expect(await problems()).toEqual([]);
  await world.sql("UPDATE api_tokens SET expires_at = NULL WHERE name = 'brief'");
  expect(await problems()).toMatchObject([{ code: 'ROW_ALTERED' }]);
});
