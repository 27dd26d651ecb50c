import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { apart, boundTo, decide, flavor, inZones, pod, pods, pool } from './builders.js';

const gpu = { extra: { 'nvidia.com/gpu': 1 } };
const [small, large] = [flavor('small', 2, 8), flavor('large', 32, 128)];
const batchAndReplicas = [pod('batch', 24), ...pods(6, 0.5, apart('web', 'node'))];

describe.each([
  ['by default', undefined],
  ['with no search', { searchSteps: 0 }],
])('%s', (_, options) => {
  const situation = (name) => {
    const file = new URL(`situations/scale-out-${name}.yaml`, import.meta.url);
    const { pools, pending } = parse(readFileSync(file, 'utf8'));
    return decide(pools, pending, { options });
  };

  it('one large pod does not make every node large', async () => {
    expect((await situation('one-large-pod')).bought).toEqual({ large: 1, small: 11 });
  });

  it('plain pods fill the one GPU node, and the rest get plain nodes', async () => {
    expect((await situation('gpu-for-plain-pods')).bought).toEqual({ g8: 1, c8: 4 });
  });
});

describe('a price', () => {
  it('goes over size', async () => {
    const flavors = [
      { ...small, price: 0.3 },
      { ...large, price: 0.2 },
    ];
    const { bought, lost, why } = await decide([pool('p', flavors)], pods(1));
    expect([bought, lost]).toEqual([{ large: 1 }, { small: 'HIGHER_COST' }]);
    expect(why.small).toContain('0.3 an hour for 1 workload, against 0.2 an hour for p/large');
  });

  it('gives way to priority', async () => {
    const flavors = [
      { ...small, price: 0.1 },
      { ...large, price: 9, priority: 1 },
    ];
    expect((await decide([pool('p', flavors)], batchAndReplicas)).bought).toEqual({ large: 6 });
  });

  it('leaves equals to the fewest cores', async () => {
    const flavors = [small, large].map((each) => ({ ...each, price: 1 }));
    const { bought, lost } = await decide([pool('p', flavors)], pods(1));
    expect([bought, lost]).toEqual([{ small: 1 }, { large: 'MORE_CORES' }]);
  });

  it('of 0 is used up to its limit first', async () => {
    const flavors = [
      flavor('rented', 4, 16, { price: 1 }),
      flavor('owned', 4, 16, { price: 0, maxNodes: 2 }),
    ];
    expect((await decide([pool('p', flavors)], pods(5, 4))).bought).toEqual({
      owned: 2,
      rented: 3,
    });
  });

  it('goes over zone balance, which holds among the cheapest zones', async () => {
    const flavors = inZones('m', { a: { price: 2 }, b: { price: 1 }, c: { price: 1 } });
    const { bought } = await decide(
      [pool('p', flavors)],
      [...pods(4, 4), pod('in-a', 4, boundTo('a'))],
    );
    expect(bought).toEqual({ 'm@a': 1, 'm@b': 2, 'm@c': 2 });
  });

  it('chooses the zone of workloads that must share one', async () => {
    const flavors = inZones('m', { a: { price: 2 }, b: { price: 1 }, c: { price: 3 } });
    const affinity = [{ group: 'db', mode: 'together', scope: 'zone' }];
    expect((await decide([pool('p', flavors)], pods(2, 4, { affinity }))).bought).toEqual({
      'm@b': 2,
    });
  });
});

describe('with no price', () => {
  it('memory counts beside cores', async () => {
    const flavors = [flavor('lean', 5, 8), flavor('fat', 4, 64)];
    const { bought, lost, why } = await decide([pool('p', flavors)], pods(1));
    expect([bought, lost]).toEqual([{ lean: 1 }, { fat: 'HIGHER_COST' }]);
    expect(why.fat).toContain('12.576 by size for 1 workload, against 6.072 by size');
  });

  it('a disk costs nothing', async () => {
    const flavors = [{ ...small, extra: { 'ephemeral-storage': 1e14 } }, large];
    expect((await decide([pool('p', flavors)], pods(1))).bought).toEqual({ small: 1 });
  });

  it("a few MiB between a flavor's zones do not upset their balance", async () => {
    const flavors = inZones('m', { b: { memoryMiB: 16_380 }, c: { memoryMiB: 16_390 } });
    const { bought } = await decide([pool('p', flavors)], pods(6, 4));
    expect(bought).toEqual({ 'm@a': 2, 'm@b': 2, 'm@c': 2 });
  });
});

describe('a GPU', () => {
  const cheapGpu = flavor('g', 4, 16, { ...gpu, price: 1 });
  const plain = flavor('plain', 4, 16, { price: 2 });

  it('is not bought for plain work, even when it is the cheaper', async () => {
    const { bought, lost } = await decide([pool('p', [cheapGpu, plain])], pods(3, 4));
    expect([bought, lost]).toEqual([{ plain: 3 }, { g: 'UNNEEDED_EXTRA' }]);
    const pending = [...pods(3, 4), pod('train', 4, gpu)];
    expect((await decide([pool('p', [cheapGpu, plain])], pending)).bought).toEqual({
      g: 1,
      plain: 3,
    });
  });

  it('is bought for plain work that has nowhere else to go', async () => {
    const pools = [pool('p', [cheapGpu, { ...plain, maxNodes: 2 }])];
    expect((await decide(pools, pods(3, 4))).bought).toEqual({ plain: 2, g: 1 });
  });

  it('is not mistaken for a device that every node has by the thousand', async () => {
    const kvm = { 'devices.kubevirt.io/kvm': 1000 };
    const flavors = [
      flavor('plain', 2, 8, { extra: kvm }),
      flavor('wide', 64, 256),
      flavor('g', 64, 256, { extra: { ...kvm, 'nvidia.com/gpu': 8 } }),
    ];
    expect((await decide([pool('p', flavors)], pods(10, 1))).bought).toEqual({ plain: 5 });
  });

  it('is bought in the number that is asked for', async () => {
    const flavors = [
      flavor('one', 16, 64, gpu),
      flavor('eight', 16, 64, { extra: { 'nvidia.com/gpu': 8 } }),
    ];
    expect((await decide([pool('p', flavors)], pods(10, 1, gpu))).bought).toEqual({
      eight: 1,
      one: 2,
    });
  });
});

describe('a mix', () => {
  it('says what it costs, also to the flavors that it leaves out', async () => {
    const flavors = [
      { ...small, price: 0.1 },
      { ...large, price: 1.6 },
      flavor('medium', 8, 32, { price: 0.4 }),
    ];
    const { lost, why } = await decide([pool('p', flavors)], batchAndReplicas);
    expect(lost).toEqual({ medium: 'HIGHER_COST' });
    for (const reason of Object.values(why)) {
      expect(reason).toContain('the cheapest mix found, at 2.1 an hour for 7 workloads');
    }
  });

  it("takes larger nodes when the cheapest would pass a schedule's budget", async () => {
    const pools = [
      pool('p', [flavor('s', 2, 8, { price: 0.099 }), flavor('l', 64, 256, { price: 3.2 })]),
    ];
    const within = (maxNodes, pending) => decide(pools, pending, { request: { maxNodes } });
    expect((await within(64, pods(128, 1))).bought).toEqual({ s: 64 });
    expect(await within(10, pods(128, 1))).toMatchObject({
      bought: { l: 2 },
      lost: { s: 'NODE_BUDGET' },
    });
    expect((await within(10, pods(128, 1, apart('web', 'node')))).bought).toEqual({ s: 10 });
  });

  it('is spread over the zones', async () => {
    const flavors = ['a', 'b', 'c'].flatMap((zone) =>
      [small, large].map((one) => ({ ...one, zone })),
    );
    const { answer } = await decide([pool('p', flavors)], batchAndReplicas);
    const zones = answer.orders.flatMap(({ zone, count }) => Array(count).fill(zone));
    expect(zones.toSorted((a, b) => a.localeCompare(b)).join('')).toBe('aabbcc');
  });

  it("keeps to a flavor's limit", async () => {
    const pools = [pool('p', [{ ...small, maxNodes: 3 }, large])];
    expect((await decide(pools, batchAndReplicas)).bought).toEqual({ large: 3, small: 3 });
  });

  it.each([
    [5, { medium: 2, large: 1 }],
    [6, { small: 4, medium: 1, large: 1 }],
  ])('leaves a lower priority its room in a pool of %i', async (maxNodes, expected) => {
    const flavors = [
      { ...small, priority: 1, price: 1 },
      flavor('medium', 8, 32, { priority: 1, price: 5 }),
      { ...large, price: 20 },
    ];
    const pending = [...pods(4, 2), pod('db', 8), pod('batch', 32)];
    expect((await decide([pool('p', flavors, { maxNodes })], pending)).bought).toEqual(expected);
  });
});
