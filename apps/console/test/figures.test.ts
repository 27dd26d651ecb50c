import { expect, test } from 'vitest';
import { duration, mib, score, shorten, words } from '../src/page/format';
import { optionFields } from '../src/page/strategy/option-fields';

test.each([
  ['a small weight', { default: 0.4, minimum: 0, maximum: 1e15 }, [0, 1, 0.01]],
  ['a large weight', { default: 5, minimum: 0, maximum: 1e15 }, [0, 10, 0.1]],
  ['a share', { default: 0, minimum: 0, maximum: 1 }, [0, 1, 0.01]],
  ['no bounds', {}, [0, 10, 0.1]],
  ['a negative default', { default: -3 }, [-10, 10, 0.1]],
  ['an open bound', { exclusiveMinimum: 0, maximum: 1 }, [0.01, 1, 0.01]],
  ['a high minimum', { minimum: 500 }, [500, 510, 0.1]],
  ['whole numbers', { type: 'integer', minimum: 1, maximum: 8 }, [1, 8, 1]],
])('a slider suits %s', (_, schema, [min, max, step]) => {
  const [field] = optionFields({ properties: { option: { type: 'number', ...schema } } });
  expect(field.range).toEqual({ min, max, step: expect.closeTo(step, 9) });
});

test('an option that has no control of its own is typed as JSON', () => {
  const properties = { any: true, list: { type: 'array' }, either: { anyOf: [] } };
  const controls = optionFields({ properties }).map(({ control }) => control);
  expect(controls).toEqual(['json', 'json', 'json']);
});

test('figures and names read well', () => {
  expect([-5000, 59_999, 245_000, 3_660_000, 90_000_000].map(duration)).toEqual([
    '0s',
    '59s',
    '4m 05s',
    '1h 01m',
    '1d 1h',
  ]);
  expect([0, 512, 1536, 2 ** 24].map(mib)).toEqual(['0 GiB', '512 MiB', '1.5 GiB', '16 TiB']);
  expect(['INSUFFICIENT_CPU', 'cpuWeight'].map(words)).toEqual(['Insufficient CPU', 'CPU weight']);
});

test('a long name keeps both of its ends, and no emoji is cut in half', () => {
  expect(shorten('compute-frankfurt-rack-12')).toBe('compute…-rack-12');
  expect(shorten('👩‍🚀'.repeat(9), 4)).toBe('👩‍🚀…👩‍🚀👩‍🚀');
  expect(shorten('👩‍🚀'.repeat(4), 4)).toBe('👩‍🚀'.repeat(4));
});

test('a figure that rounds to zero has no sign', () => {
  expect([-0.0001, -0.001].map(score)).toEqual(['0.000', '-0.001']);
});
