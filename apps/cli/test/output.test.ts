import { expect, test } from 'vitest';
import { formatTable } from '../src/output.js';

test('columns line up by their width on a terminal', () => {
  const rows = [
    ['東京', 'wide'],
    ['e\u0301', 'combined'],
    ['a\nb', ''],
  ];
  expect(formatTable(rows)).toBe('東京  wide\ne\u0301     combined\na b');
});
