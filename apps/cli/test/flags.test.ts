import { expect, test } from 'vitest';
import { pairCollector, parseLabelValue, parseOptionValue } from '../src/flags/collectors.js';
import { parseAmount } from '../src/flags/numbers.js';
import { parseDisk, parseMiB, parseSeconds } from '../src/flags/quantities.js';

test.each([
  '4GiB',
  '4G',
  '4Gi',
  '4GB',
  '4gib',
  '4 GiB',
  '4\u00a0GB',
  ' 4g ',
  '4.0G',
  '4096MiB',
  '4096m',
  '4194304Ki',
])('%j is 4096 MiB', (size) => expect(parseMiB(size)).toBe(4096));

test.each([
  ['4', /could be MiB or GiB/],
  ['1,5GiB', /comma/],
  ['4,096 MiB', /comma/],
  ['-4GiB', /negative/],
  ['4 gigs', /Use the unit/],
  ['GiB', /like 4GiB/],
  ['Infinity', /like 4GiB/],
  ['0x10GiB', /like 4GiB/],
  ['1.2.3GiB', /like 4GiB/],
  ['', /like 4GiB/],
])('%j is refused with the reason', (size, reason) => {
  expect(() => parseMiB(size)).toThrow(reason);
});

test('a disk may name its storage', () => {
  expect(parseDisk('0.5TiB')).toEqual({ sizeGiB: 512 });
  expect(parseDisk('512 MiB@local-lvm')).toEqual({ sizeGiB: 0.5, storage: 'local-lvm' });
  expect(() => parseDisk('20GiB@')).toThrow(/Name a storage/);
});

test('a duration is in seconds unless it has a unit', () => {
  expect(['90', '90s', '1.5m', '2H', '1d'].map(parseSeconds)).toEqual([90, 90, 90, 7200, 86_400]);
  expect(() => parseSeconds('1w')).toThrow(/like 90s/);
});

test('cores may be a fraction, written with a point', () => {
  expect(parseAmount('0.5')).toBe(0.5);
  expect(() => parseAmount('0,5')).toThrow(/comma/);
});

test('pairs add up, and none is lost silently', () => {
  const collect = pairCollector(parseLabelValue);
  expect(collect('b=x=y', collect('a = 1'))).toEqual({ a: '1', b: 'x=y' });
  expect(() => collect('a=2', { a: '1' })).toThrow(/given twice/);
  expect(() => collect('a=1,b=2')).toThrow(/Repeat the flag/);
  expect(() => collect('ssd')).toThrow(/KEY=VALUE/);
});

test("an option's value is JSON, or else text", () => {
  expect(['.5', '-1', 'true', 'tight'].map(parseOptionValue)).toEqual([0.5, -1, true, 'tight']);
});
