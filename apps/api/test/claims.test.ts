import { parseInput } from '@berth/sdk';
import { expect, test } from 'vitest';
import { signInSchema } from '../../../packages/host/src/sign-in-config.js';
import { principalOf } from '../src/platform/access/claims.js';

const RULES = [
  { claims: { groups: 'customers' }, role: 'placer', tenantClaim: 'org' },
  { claims: { groups: 'regional' }, role: 'operator', clustersClaim: 'https://example.com/sites' },
  { claims: { groups: ['root', 'wheel'], amr: 'mfa' }, role: 'admin' },
  { claims: { 'realm_access.roles': 'ops' }, role: 'operator', clusterIds: ['fra1'] },
  { claims: { email: 'ada@example.com' }, role: 'admin' },
  { claims: { scope: 'place' }, role: 'placer', tenant: 'acme' },
  { claims: { staff: true }, role: 'auditor' },
];
const settings = (more = {}) =>
  parseInput(signInSchema, {
    issuer: 'https://id.example.com',
    audience: 'berth',
    rules: RULES,
    ...more,
  });
const principal = (claims, more?) =>
  principalOf({ iss: 'i', sub: 'u1', exp: 1, ...claims }, settings(more));

test.each([
  [{ groups: ['wheel'], amr: ['pwd', 'mfa'] }, ['ADMIN', null, null]],
  [{ groups: ['root', 'customers'], amr: 'mfa', org: 'acme' }, ['PLACER', 'acme', null]],
  [{ groups: 'customers', org: [42] }, ['PLACER', '42', null]],
  [{ groups: 'regional', 'https://example.com/sites': ['b', 'a'] }, ['OPERATOR', null, ['a', 'b']]],
  [{ realm_access: { roles: ['ops'] } }, ['OPERATOR', null, ['fra1']]],
  [{ email: 'ada@example.com', email_verified: true }, ['ADMIN', null, null]],
  [{ scope: 'openid place' }, ['PLACER', 'acme', null]],
  [{ staff: true }, ['AUDITOR', null, null]],
])('the first rule that matches %j decides', (claims, grant) => {
  const { role, tenant, clusterIds } = principal(claims);
  expect([role, tenant, clusterIds]).toEqual(grant);
});

test.each([
  [
    { groups: ['guests'] },
    'no rule in signIn.rules matches its claims, where "groups" is "guests"',
  ],
  [{ groups: ['root'] }, '"amr" is missing'],
  [{ groups: 'not root', amr: 'mfa' }, 'no rule'],
  [{ groups: [['root']], amr: 'mfa' }, 'no rule'],
  [{ email: 'ada@example.com', email_verified: false }, '"email" is not verified'],
  [{ email: 'ada@example.com' }, '"email" is not verified'],
  ...[undefined, null, '', ' ', [], ['a', 'b'], { id: 'a' }, 'a\0'].map((org) => [
    { groups: 'customers', staff: true, org },
    'a claim must name its one tenant',
  ]),
  ...[undefined, [], ['']].map((sites) => [
    { groups: 'regional', staff: true, 'https://example.com/sites': sites },
    'a claim must name its clusters',
  ]),
  ...['', 'a\nb', 'x'.repeat(255)].map((sub) => [{ sub, staff: true }, 'in the audit log']),
])('%j gets nothing, and is told why', (claims, why) => {
  expect(() => principal(claims)).toThrow(why);
});

test('the key stays when the claims that name a person change', () => {
  const [before, after] = ['ada', 'lovelace'].map((login) =>
    principal({ staff: true, login, name: 'Ada' }, { actorClaim: 'login' }),
  );
  expect([before.name, after.name, after.displayName]).toEqual([
    'oidc:ada',
    'oidc:lovelace',
    'Ada',
  ]);
  expect(after.key).toBe(before.key);
  expect(principal({ staff: true, sub: 'u2' }).key).not.toBe(before.key);
});

const rule = (more) => ({ rules: [{ claims: { groups: 'a' }, role: 'placer', ...more }] });

test.each([
  [{ issuer: 'http://id.example.com' }, 'issuer: must be an https URL'],
  [{ algorithms: ['HS256'] }, 'algorithms[0]'],
  [{ audience: [] }, 'audience'],
  [{ console: { clientId: 'c', bearer: 'id_token' } }, 'audience: must include "c"'],
  [{ console: { clientId: 'c', parameters: { state: 'x' } } }, 'console.parameters'],
  [{ console: { clientId: 'c', parameters: { client_secret: 'x' } } }, 'console.parameters'],
  [rule({ claims: {} }), 'rules[0].claims'],
  [rule({ tenant: null }), 'rules[0].tenant'],
  [rule({ tenantClaim: '' }), 'rules[0].tenantClaim'],
  [rule({ clusterIds: null }), 'rules[0].clusterIds'],
  [rule({ role: 'operator', tenantClaim: 'org' }), 'rules[0].role'],
])('the settings %j are refused', (more, field) => {
  expect(() => settings(more)).toThrow(field);
});
