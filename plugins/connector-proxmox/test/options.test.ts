import { parseInput } from '@berth/sdk';
import { expect, test } from 'vitest';
import { proxmox } from '../src/index.js';

const valid = { urls: ['https://pve1:8006'], token: 'berth@pve!ci=hunter2' };
const parse = (changes) => parseInput(proxmox.options, { ...valid, ...changes });

test.each([
  ['https://pve1:8006/', 'https://pve1:8006'],
  ['https://pve1:8006/api2/json', 'https://pve1:8006'],
  ['https://pve1:8006/api2/json/', 'https://pve1:8006'],
  ['http://localhost:8006', 'http://localhost:8006'],
  ['http://[::1]:8006', 'http://[::1]:8006'],
])('accepts the URL %s', (url, origin) => {
  expect(parse({ urls: [url] }).urls).toEqual([origin]);
});

test.each([
  [{ urls: [] }, 'urls: must not be empty'],
  [{ urls: ['pve1:8006'] }, 'urls[0]: must be a URL'],
  [{ urls: ['http://pve1:8006'] }, 'only for loopback'],
  [{ urls: ['http://127.0.0.1.example'] }, 'only for loopback'],
  [{ urls: ['https://root:hunter2@pve1'] }, 'must not hold credentials'],
  [{ urls: ['https://pve1/api2/extjs'] }, 'must end after the port'],
  [{ token: 'hunter2' }, 'token: must have the form USER@REALM!ID=SECRET'],
  [{ token: 'berth@pve!ci=hunter2\nmore' }, 'token: must have the form'],
  [{ token: undefined }, 'token: is missing'],
  [{ username: 'berth@pve', password: 'hunter2' }, 'token: does not go with'],
  [{ token: undefined, username: 'berth@pve' }, 'password: is missing'],
  [{ token: undefined, password: 'hunter2' }, 'username: is missing'],
  [{ token: undefined, username: 'berth', password: 'hunter2' }, 'USER@REALM'],
  [{ fingerprints: ['AB:CD'] }, 'fingerprints[0]: must be a SHA-256'],
  [{ fingerprints: ['ab'.repeat(32)], caFile: 'ca.pem' }, 'does not go with caFile'],
  [{ timeoutSeconds: 3 }, 'timeoutSeconds: must be 4 or more'],
  [{ insecure: true }, 'insecure: is not a known key'],
])('refuses %j without quoting a secret', (changes, problem) => {
  expect(() => parse(changes)).toThrow(problem);
  expect(() => parse(changes)).not.toThrow('hunter2');
});

test('parsed options can be logged', () => {
  expect(JSON.stringify(parse({}))).not.toContain('hunter2');
});
