import { expect, it } from 'vitest';
import { readPriceList } from '../src/index.js';
import { folderWith } from './folder.js';

const read = async (text) => readPriceList((await folderWith({ prices: text }))('prices'));

it.each([
  'a: 0.5\nb: [{ price: 1, zone: z }]',
  '{"a": {"price": "0.5"}, "b": {"price": 1, "zone": "z"}}',
  '- { id: a, price: 0.5 }\n- { id: b, price: 1, zone: z }',
  'flavors: [{ id: a, price: 0.5 }, { id: b, price: 1, zone: z }]',
])('reads %j', async (text) => {
  expect(await read(text)).toMatchObject([
    { id: 'a', price: 0.5 },
    { id: 'b', price: 1, zone: 'z' },
  ]);
});

it.each([
  ['', 'is not a price list'],
  ['type,price\na,1', 'is not a price list'],
  ['a:', 'a.price: is missing'],
  ['a: 0,5', 'a.price: has a comma'],
  ['a: -1', 'a.price: must be 0 or more'],
  ['a: { price: 1, cpuCores: 2 }', 'a: has half a size'],
  ['a: { price: 1, cpuCores: 2, memoryMiB: 8 }', 'give it in MiB'],
  ['a: [1, 2]', 'a[1]: "a" is priced twice'],
])('refuses %j', async (text, problem) => {
  await expect(read(text)).rejects.toThrow(problem);
});
