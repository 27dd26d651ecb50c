import { expect, it } from 'vitest';
import { parseQuantity } from '../src/index.js';

it.each([
  ['250m', 0.25],
  ['.5', 0.5],
  ['5.', 5],
  ['+2', 2],
  ['-1500m', -1.5],
  ['500000u', 0.5],
  ['1n', 0.001],
  ['1k', 1000],
  ['1Ki', 1024],
  ['3852580Ki', 3_945_041_920],
  ['0.1Gi', 107_374_182.4],
  ['107374182400m', 107_374_182.4],
  ['1e3', 1000],
  ['1E3', 1000],
  ['1e-3', 0.001],
  ['1E', 1e18],
  ['1Ei', 2 ** 60],
])('reads %s as %d', (text, value) => {
  expect(parseQuantity(text)).toBe(value);
});

it.each(['', '.', 'm', '1K', '1ki', '1 Gi', '1e', '1e3Ki', '0x10', '1e99999'])(
  'refuses "%s"',
  (text) => {
    expect(() => parseQuantity(text)).toThrow('is not a quantity');
  },
);
