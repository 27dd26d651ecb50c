// In each case the winner is the worse on every later step, so that one rule alone decides.
import { scaleOutWith } from '@berth/testkit';
import { describe, expect, it } from 'vitest';
import { priorityFlavorPool } from '../src/index.js';
import { decide, flavor, pod, pods, pool } from './builders.js';

describe('the flavor', () => {
  it('is first of the pool whose flavor failed, in a fallback', async () => {
    const inFallback = {
      ...priorityFlavorPool,
      scaleOut: (view, request, options) =>
        priorityFlavorPool.scaleOut(view, { ...request, fallbackPool: 1 }, options),
    };
    const pools = [pool('a', [flavor('small')], { priority: 9 }), pool('b', [flavor('big', 8)])];
    const answer = await scaleOutWith(inFallback, { inventory: { pools, pending: pods(1) } });
    expect(answer.flavors).toMatchObject([
      { flavorId: 'small', code: 'FALLBACK_POOL' },
      { flavorId: 'big', code: 'ORDERED', reason: expect.stringContaining('stays in pool b') },
    ]);
  });

  it('is of the pool with the highest priority', async () => {
    const { bought, lost, why } = await decide(
      [
        pool('a', [flavor('small', 4, 16, { priority: 99 })], { priority: -1 }),
        pool('b', [flavor('big', 8, 32)], { priority: 2 }),
      ],
      pods(1),
    );
    expect([bought, lost]).toEqual([{ big: 1 }, { small: 'POOL_PRIORITY' }]);
    expect(why.small).toContain('has pool priority -1, against 2 for pool b');
    expect(why.big).toBe(
      '1 node (8 cores, 32 GiB) for 1 workload: it has the highest pool priority: 2, against -1 for pool a.',
    );
  });

  it('has the highest flavor priority in those pools', async () => {
    const { bought, lost, why } = await decide(
      [pool('a', [flavor('cheap')]), pool('b', [flavor('dear', 8, 32, { priority: 5 })])],
      pods(1),
    );
    expect([bought, lost]).toEqual([{ dear: 1 }, { cheap: 'FLAVOR_PRIORITY' }]);
    expect(why.cheap).toContain('has flavor priority 0, against 5 for b/dear');
  });

  it('houses the most workloads', async () => {
    const flavors = [flavor('a-small'), flavor('big', 32, 128)];
    const { bought, lost, why } = await decide([pool('p', flavors)], [...pods(2), pod('db', 5)]);
    expect([bought, lost]).toEqual([{ big: 1 }, { 'a-small': 'FEWER_WORKLOADS' }]);
    expect(why.big).toContain('the most workloads: 3, against at most 2 for p/a-small');
  });

  it('needs the fewest cores, whatever the number of nodes', async () => {
    const flavors = [flavor('big', 16, 32), flavor('small', 4, 16)];
    const { bought, lost, why } = await decide([pool('p', flavors)], pods(3, 3));
    expect([bought, lost]).toEqual([{ small: 3 }, { big: 'MORE_CORES' }]);
    expect(why.big).toContain('needs at least 16 cores for 3 workloads, against 12 for p/small');
  });

  it('needs the fewest cores of whole machines, not of what is left of them for workloads', async () => {
    const flavors = [
      flavor('big', 7.6, 30, { machine: { cpuCores: 8, memoryMiB: 32_768 } }),
      flavor('small', 1.5, 6, { machine: { cpuCores: 2, memoryMiB: 8192 } }),
    ];
    const { bought, why } = await decide([pool('p', flavors)], pods(5, 1.5));
    expect(bought).toEqual({ big: 1 });
    expect(why.small).toContain('10 cores for 5 workloads, against 8 for p/big');
  });

  it('needs the least memory, though the cores add up differently in floating point', async () => {
    const flavors = [flavor('a-whole', 0.3, 16), flavor('tenth', 0.1, 4)];
    const { bought, lost, why } = await decide([pool('p', flavors)], pods(3, 0.1));
    expect([bought, lost]).toEqual([{ tenth: 3 }, { 'a-whole': 'MORE_MEMORY' }]);
    expect(why.tenth).toContain('the least memory: 12 GiB, against at least 16 GiB');
  });

  it.each([
    ['one size', flavor('second')],
    ['two sizes', flavor('second', 8, 32)],
  ])('comes first by id, of equals in %s', async (_, second) => {
    const { bought, lost } = await decide([pool('p', [second, flavor('first')])], pods(2, 4));
    expect([bought, lost]).toEqual([{ first: 2 }, { second: 'TIE' }]);
  });
});

describe('what is left', () => {
  const gpu = { extra: { gpu: 1 } };

  it('goes to the next flavor, and a loser is told what took its last workloads', async () => {
    const { bought, lost } = await decide(
      [
        pool('general', [flavor('m')], { priority: 1 }),
        pool('gpu', [flavor('g-large', 8, 32, gpu), flavor('g-small', 4, 16, gpu)]),
      ],
      [pod('web'), pod('train', 1, gpu)],
    );
    expect([bought, lost]).toEqual([{ m: 1, 'g-small': 1 }, { 'g-large': 'MORE_CORES' }]);
  });

  it("passes a flavor's limit to the next", async () => {
    const flavors = [flavor('first', 4, 16, { priority: 1, maxNodes: 2 }), flavor('next')];
    expect((await decide([pool('p', flavors)], pods(5, 4))).bought).toEqual({ first: 2, next: 3 });
  });

  it("passes a pool's limit to the next pool", async () => {
    const flavors = [flavor('first', 4, 16, { priority: 1 }), flavor('sibling')];
    const { bought, lost } = await decide(
      [pool('a', flavors, { priority: 1, maxNodes: 2 }), pool('b', [flavor('spare')])],
      pods(3, 4),
    );
    expect([bought, lost]).toEqual([{ first: 2, spare: 1 }, { sibling: 'POOL_LIMIT' }]);
  });
});

describe('when a limit binds', () => {
  const limited = (maxNodes) => flavor('m', 4, 16, { maxNodes, priority: 1, labels: { a: 'b' } });
  const captive = pod('captive', 4, { nodeSelector: { a: 'b' } });

  it('the room goes to as many workloads as it can hold', async () => {
    const { unhoused } = await decide([pool('p', [limited(1)])], [pod('big', 4), ...pods(4)]);
    expect(unhoused).toEqual(['big']);
  });

  it('partners count as the workloads that they are', async () => {
    const affinity = [{ group: 'trio', mode: 'together', scope: 'node', strict: true }];
    const pending = [...pods(3, 1.3, { affinity }, 'trio'), ...pods(2, 2)];
    expect((await decide([pool('p', [limited(1)])], pending)).unhoused).toEqual(['pod-0', 'pod-1']);
  });

  it('the room goes first to a workload that no other flavor takes', async () => {
    const { packing, unhoused, why } = await decide(
      [pool('p', [limited(1), flavor('other')])],
      [captive, ...pods(4)],
    );
    expect([packing.m, unhoused]).toEqual([[['captive']], []]);
    expect(why.m).toContain('goes first to the workloads that nothing else can take');
  });

  it('unless more would then be left out', async () => {
    const other = flavor('other', 1, 16, { maxNodes: 1 });
    const { unhoused } = await decide([pool('p', [limited(1), other])], [captive, ...pods(4)]);
    expect(unhoused).toEqual(['captive']);
  });
});
