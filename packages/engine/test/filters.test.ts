import { describe, expect, it } from 'vitest';
import { node, vm, vms } from './support/builders.js';
import { cluster, nodesOf } from './support/cluster.js';

const c = cluster({ nodes: [node('a'), node('b')] });
const allowing = (name, allowed, reason = 'it has no licence') => ({
  name,
  filter: () => ({ allowed, reason }),
});

describe('a filter', () => {
  it('rules nodes out, with its name and reason', async () => {
    expect(await c.place(vm('new'), { filters: [allowing('windows', [0, 1])] })).toMatchObject({
      placements: [{ nodeId: 'b' }],
      rejections: [
        { code: 'FILTERED', message: 'a is ruled out by the filter "windows": it has no licence.' },
      ],
    });
  });

  it('is a hard rule, and each must agree', async () => {
    const filters = [allowing('x', [true, false]), allowing('y', [false, true])];
    expect(await c.verdict(vm('new'), { filters })).toBe('FILTERED,FILTERED');
  });

  it('cannot let in a node that does not fit', async () => {
    const filters = [allowing('all', [1, 1])];
    expect(await c.verdict(vm('new', { cpuCores: 17 }), { filters })).toBe('INSUFFICIENT_CPU');
  });

  it('counts for capacity', async () => {
    expect((await c.capacity(vm('one'), { filters: [allowing('x', [0, 1])] })).count).toBe(16);
  });

  it('sees the earlier workloads of a batch', async () => {
    const onePerNode = {
      name: 'one',
      filter: ({ nodes }) => ({
        allowed: nodes.usedMemoryMiB.map((used) => +!used),
        reason: 'taken',
      }),
    };
    expect(nodesOf(await c.place(vms(2), { filters: [onePerNode] }))).toEqual({
      vm0: 'a',
      vm1: 'b',
    });
    expect(await c.verdict(vms(3), { filters: [onePerNode] })).toBe('FILTERED');
  });

  it('is held to the mask that it returned, though another filter reuses the array', async () => {
    const mask = [0, 0];
    const filters = [0, 1].map((allowed) => ({
      name: `f${allowed}`,
      filter: () => ({ allowed: mask.fill(allowed), reason: 'no' }),
    }));
    expect(await c.verdict(vm('new'), { filters })).toBe('FILTERED');
  });

  it('has its reason cut to one short, printable line', async () => {
    const filters = [allowing('x', [0, 0], `a\0b${'c'.repeat(10_000)}`)];
    const [{ message }] = (await c.place(vm('new'), { filters })).rejections;
    expect(message).toMatch(/"x": a bc{497}\./);
  });

  it.each([
    ['throws', () => JSON.parse('{')],
    ['returns nothing', () => undefined],
    ['leaves a node out', () => ({ allowed: [1], reason: '' })],
    ['returns text for a mask', () => ({ allowed: '00', reason: '' })],
    ['gives no reason', () => ({ allowed: [1, 1] })],
    ['is asynchronous', () => Promise.resolve({ allowed: [1, 1], reason: '' })],
  ])('that %s fails the decision, and lets nothing through', async (_, filter) => {
    expect(await c.place(vm('new'), { filters: [{ name: 'bad', filter }] })).toMatchObject({
      outcome: 'STRATEGY_FAILED',
      summary: expect.stringMatching(/^The filter "bad" 1\.0\.0 /),
    });
  });
});
