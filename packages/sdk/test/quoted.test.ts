import { describe, expect, it } from 'vitest';
import { parseInput, parseInventory, z } from '../src/index.js';

const quoteAll = (value) =>
  JSON.parse(JSON.stringify(value), (_, inner) =>
    ['number', 'boolean'].includes(typeof inner) ? String(inner) : inner,
  );
const withMemory = (memoryMiB) => ({ nodes: [{ id: 'a', cpuCores: 4, memoryMiB }] });

describe('a number in quotes', () => {
  it('gives the same snapshot as a plain one, and its input is left as it was', () => {
    const sizes = { cpuCores: 0.5, memoryMiB: 512, extra: { gpu: 1 } };
    const plain = {
      nodes: [{ id: '007', ...sizes, usedCpuCores: 0, maxWorkloads: 9, protected: true }],
      storages: [{ id: 's', totalGiB: 100, shared: false }],
      workloads: [{ id: 'w', nodeId: '007', ...sizes, disks: [{ sizeGiB: 8, storage: 's' }] }],
      pools: [{ id: 'p', priority: -1, maxNodes: 3, flavors: [{ id: 'f', ...sizes }] }],
      pending: [{ name: 'n', ...sizes, labels: { version: '1.10' } }],
    };
    const quoted = quoteAll(plain);
    expect(parseInventory(quoted)).toEqual(parseInventory(plain));
    expect(quoted).toEqual(quoteAll(plain));
  });

  it.each([
    [' 4096 ', 4096],
    ['+4096', 4096],
    ['4096.0', 4096],
    ['4.096E+03', 4096],
    ['.5', 0.5],
  ])('%j is %d', (text, memoryMiB) => {
    expect(parseInventory(withMemory(text)).nodes).toMatchObject([{ memoryMiB }]);
  });

  it.each([
    ['1,024', 'has a comma, which may set off thousands or decimals'],
    ['1.024,5', 'has a comma'],
    ['1 024', 'has its digits in groups'],
    ['1.048.576', 'has its digits in groups'],
    ['4 GB', 'has a unit, which Berth does not convert'],
    ['4Gi', 'has a unit'],
    ['50%', 'has a unit'],
    ['-1', 'must be 0 or more'],
    ['', 'must be a finite number'],
    ['0x10', 'must be a finite number'],
    ['1e999', 'must be a finite number'],
  ])('%j is refused: it %s', (text, why) => {
    expect(() => parseInventory(withMemory(text))).toThrow(`nodes[0].memoryMiB: ${why}`);
  });

  it('is read in any form of a union, and stays text where text will do', () => {
    const schema = z.object({
      limit: z.union([z.literal('none'), z.object({ cpu: z.number() })]),
      ratio: z.union([z.literal('unlimited'), z.number()]),
      password: z.string(),
    });
    const written = { limit: { cpu: '0.9' }, ratio: '2', password: '1234' };
    expect(parseInput(schema, written)).toEqual({
      limit: { cpu: 0.9 },
      ratio: 2,
      password: '1234',
    });
    expect(() => parseInput(schema, { ...written, limit: { cpu: '90%' }, ratio: '1,5' })).toThrow(
      /^limit.cpu: has a unit.*\nratio: has a comma/,
    );
  });
});
