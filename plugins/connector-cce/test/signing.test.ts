import { expect, test } from 'vitest';
import { authorization, sdkDate } from '../src/api/signing.js';
import { authenticationProblem } from '../src/test-server/gateway.js';

const NOW = Date.UTC(2026, 0, 1);
const POOLS = '/api/v3/projects/p/clusters/c/nodepools';
const headers = { 'content-type': 'application/json', 'x-sdk-date': '20260101T000000Z' };
const account = { accessKey: 'TESTAK', secretKey: 'TESTSK', token: 'unused' };

/** Huawei's own signer gives these. */
const VECTORS = [
  {
    method: 'GET',
    target: `${POOLS}?showDefaultNodePool=true`,
    body: '',
    signature: 'f0b311f5d4464511ad9a85b0515d9155ea4d78d5f162327716e6c9e62df6c993',
  },
  {
    method: 'POST',
    target: `${POOLS}/n/operation/scale`,
    body: '{"spec":{"desiredNodeCount":3}}',
    signature: 'e5328039346aa3ea3f5b2c97a11e0252273912c4abb266cab9a8d5c1b8c8eb7c',
  },
];

const headerWith = (signature) =>
  `SDK-HMAC-SHA256 Access=TESTAK, SignedHeaders=content-type;host;x-sdk-date, Signature=${signature}`;

function sign({ method, target, body }) {
  const url = new URL(target, 'https://cce.example.test');
  return authorization({ method, url, headers, body }, 'TESTAK', 'TESTSK');
}

function verify({ method, target, body }, header, now = NOW) {
  const sent = { ...headers, host: 'cce.example.test', authorization: header };
  const request = { method, target, headers: sent, body: Buffer.from(body) };
  return authenticationProblem(request, account, now);
}

test.each(VECTORS)('signs the known $method request', (vector) => {
  expect(sign(vector)).toBe(headerWith(vector.signature));
});

test.each(VECTORS)('the test server accepts the known $method request and no other', (vector) => {
  const header = headerWith(vector.signature);
  expect(verify(vector, header)).toBeUndefined();
  for (const change of [{ body: '{}' }, { method: 'PUT' }, { target: POOLS }]) {
    expect(verify({ ...vector, ...change }, header)).toContain('signature fail');
  }
  expect(verify(vector, header, NOW + 16 * 60_000)).toBe('signature expired');
});

test('both sides agree on unsorted queries and on characters that need encoding', () => {
  const request = { method: 'GET', target: '/a%20b/(c)?z=%C3%A9*&a-b=1&a=x%2By', body: '' };
  expect(verify(request, sign(request))).toBeUndefined();
});

test('dates have no separators or fractions', () => {
  expect(sdkDate(new Date(NOW + 3_723_456))).toBe('20260101T010203Z');
});
