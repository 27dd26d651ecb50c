import { expect, it } from 'vitest';
import { excerpt, redact } from '../src/index.js';

it.each(['ö "w"', 'ö \\"w\\"', '%C3%B6%20%22w%22', '%C3%B6+%22w%22', 'Ã¶ "w"'])(
  'a secret is blanked when it is spelt %s',
  (spelt) => {
    expect(redact(`sent ${spelt}.`, [undefined, '', 'ö "w"'])).toBe('sent [redacted].');
  },
);

it('a secret may hold another, or half a surrogate pair', () => {
  expect(redact('abc-def x\uD800', ['abc', 'abc-def', 'x\uD800'])).toBe('[redacted] [redacted]');
});

it.each([
  [' a\r\n\0 b ', 'a b'],
  ['abc hunter2', 'abc [red'],
  ['1234567😀', '1234567'],
])('the excerpt of %j is %j', (text, line) => {
  expect(excerpt(text, ['hunter2'], 8)).toBe(line);
});
