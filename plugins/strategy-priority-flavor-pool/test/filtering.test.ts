// In each case `preferred` would win on priority, and one rule alone gives the workload to `other`.
import { describe, expect, it } from 'vitest';
import { apart, decide, flavor, inZones, pod, pods, pool } from './builders.js';

async function boughtFor(pending, preferred = {}, other = {}) {
  const flavors = [
    flavor('preferred', 4, 16, { priority: 1, ...preferred }),
    flavor('other', 8, 32, other),
  ];
  return (await decide([pool('p', flavors)], pending)).bought;
}

describe('a flavor is kept only if the workload fits', () => {
  it('to the last core and MiB', async () => {
    expect(await boughtFor([pod('web', 4, { memoryMiB: 16_384 })])).toEqual({ preferred: 1 });
  });

  it.each([
    ['its cores', { cpuCores: 4.001 }, {}, {}],
    ['its memory', { memoryMiB: 16_385 }, {}, {}],
    ['an extended resource', { extra: { gpu: 2 } }, { extra: { gpu: 1 } }, { extra: { gpu: 2 } }],
    ['a resource that it does not list', { extra: { gpu: 1 } }, {}, { extra: { gpu: 1 } }],
    ['its labels', { nodeSelector: { disk: 'ssd' } }, {}, { labels: { disk: 'ssd' } }],
    ['a NoSchedule taint', {}, { taints: [{ key: 'spot', effect: 'NoSchedule' }] }, {}],
    ['a NoExecute taint', {}, { taints: [{ key: 'spot', effect: 'NoExecute' }] }, {}],
    ['its limit', {}, { maxNodes: 0 }, {}],
  ])('%s', async (_, workload, preferred, other) => {
    expect(await boughtFor([pod('web', 1, workload)], preferred, other)).toEqual({ other: 1 });
  });

  it.each([
    ['In', ['5'], { gen: '4' }, { gen: '5' }],
    ['NotIn', ['4'], { gen: '4' }, {}],
    ['Exists', [], {}, { gen: '5' }],
    ['DoesNotExist', [], { gen: '4' }, {}],
    ['Gt', ['9'], { gen: '9' }, { gen: '10' }],
    ['Lt', ['10'], { gen: '10' }, { gen: '9' }],
  ])('node affinity with %s', async (operator, values, preferred, other) => {
    const nodeAffinity = [{ matchExpressions: [{ key: 'gen', operator, values }] }];
    const pending = [pod('web', 1, { nodeAffinity })];
    expect(await boughtFor(pending, { labels: preferred }, { labels: other })).toEqual({
      other: 1,
    });
  });

  it('with a taint that it tolerates', async () => {
    const pending = [pod('web', 1, { tolerations: [{ key: 'spot', operator: 'Exists' }] })];
    const taints = [{ key: 'spot', effect: 'NoSchedule' }];
    expect(await boughtFor(pending, { taints })).toEqual({ preferred: 1 });
  });
});

describe('four small workloads need more than one node because of', () => {
  it('the pod limit', async () => {
    expect(await boughtFor(pods(4), { maxWorkloads: 3 })).toEqual({ preferred: 2 });
  });

  it('an extended resource', async () => {
    const pending = pods(4, 1, { extra: { gpu: 1 } });
    expect(await boughtFor(pending, { extra: { gpu: 2 } })).toEqual({ preferred: 2 });
  });

  it('anti-affinity by node', async () => {
    expect(await boughtFor(pods(4, 1, apart('web', 'node')))).toEqual({ preferred: 4 });
  });

  it('an outsider that avoids the others', async () => {
    const rule = { group: 'db', mode: 'apart', scope: 'node' };
    const members = pods(3, 1, { affinity: [{ ...rule, strict: false }] });
    const outsider = pod('batch', 1, { affinity: [{ ...rule, strict: true, outsider: true }] });
    const { packing } = await decide([pool('p', [flavor('m')])], [...members, outsider]);
    expect(packing.m.toSorted((a, b) => a.length - b.length)).toEqual([
      ['batch'],
      ['pod-0', 'pod-1', 'pod-2'],
    ]);
  });

  it('anti-affinity by zone, which leaves the fourth without a zone', async () => {
    const result = await decide([pool('p', inZones('m'))], pods(4, 1, apart('db', 'zone')));
    expect(result.bought).toEqual({ 'm@a': 1, 'm@b': 1, 'm@c': 1 });
    expect(result.unhoused).toHaveLength(1);
  });
});
