import { expect, test } from 'vitest';
import { duration, mib, words } from '../src/page/format';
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
