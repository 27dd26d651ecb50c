import { describe, expect, it } from 'vitest';
import { node, nodeWithFree, vm } from './support/builders.js';
import { cluster } from './support/cluster.js';

const verdict = (nodeFields, fields) =>
  cluster({ nodes: [node('a', nodeFields)] }).verdict(vm('new', fields));

describe('a selector', () => {
  it.each([
    [{ rack: 'r1' }, 'DECIDED'],
    [{ rack: 'r1', ssd: '' }, 'DECIDED'],
    [{ rack: 'R1' }, 'NODE_SELECTOR'],
    [{ rack: 'r1', ssd: 'yes' }, 'NODE_SELECTOR'],
    [{ absent: '' }, 'NODE_SELECTOR'],
  ])('%j gives %s', async (nodeSelector, expected) => {
    expect(await verdict({ labels: { rack: 'r1', ssd: '' } }, { nodeSelector })).toBe(expected);
  });
});

describe('node affinity', () => {
  const labels = { rack: 'r1', generation: '10', serial: '9007199254740993' };
  const term = (...matchExpressions) => ({ matchExpressions });
  const [met, unmet] = ['rack', 'absent'].map((key) => ({ key, operator: 'Exists' }));

  it.each([
    ['rack', 'In', ['r0', 'r1'], true],
    ['rack', 'In', ['r2'], false],
    ['absent', 'In', [''], false],
    ['rack', 'NotIn', ['r2'], true],
    ['rack', 'NotIn', ['r0', 'r1'], false],
    ['absent', 'NotIn', ['r1'], true],
    ['rack', 'Exists', [], true],
    ['absent', 'Exists', [], false],
    ['constructor', 'Exists', [], false],
    ['rack', 'DoesNotExist', [], false],
    ['absent', 'DoesNotExist', [], true],
    ['generation', 'Gt', ['9'], true],
    ['generation', 'Gt', ['10'], false],
    ['generation', 'Lt', ['11'], true],
    ['generation', 'Lt', ['10'], false],
    ['serial', 'Gt', ['9007199254740992'], true],
    ['rack', 'Gt', ['0'], false],
    ['absent', 'Lt', ['1'], false],
  ])('%s %s %j is %s', async (key, operator, values, matches) => {
    const nodeAffinity = [term({ key, operator, values })];
    expect(await verdict({ labels }, { nodeAffinity })).toBe(matches ? 'DECIDED' : 'NODE_AFFINITY');
  });

  it.each([
    ['one matching term is enough', [term(unmet), term(met)], 'DECIDED'],
    ['a term needs all its expressions', [term(met, unmet)], 'NODE_AFFINITY'],
    ['an empty term matches no node', [term()], 'NODE_AFFINITY'],
    ['no terms ask nothing', [], 'DECIDED'],
  ])('%s', async (_, nodeAffinity, expected) => {
    expect(await verdict({ labels }, { nodeAffinity })).toBe(expected);
  });
});

describe('taints', () => {
  const gpu = { key: 'gpu', value: 'true', effect: 'NoSchedule' };

  it.each([
    [[], 'TAINT'],
    [[{ key: 'gpu', value: 'true' }], 'DECIDED'],
    [[{ key: 'gpu', value: 'false' }], 'TAINT'],
    [[{ key: 'gpu' }], 'TAINT'],
    [[{ key: 'gpu', operator: 'Exists' }], 'DECIDED'],
    [[{ key: 'fpga', operator: 'Exists' }], 'TAINT'],
    [[{ operator: 'Exists' }], 'DECIDED'],
    [[{ operator: 'Exists', effect: 'NoSchedule' }], 'DECIDED'],
    [[{ operator: 'Exists', effect: 'NoExecute' }], 'TAINT'],
  ])('the tolerations %j give %s', async (tolerations, expected) => {
    expect(await verdict({ taints: [gpu] }, { tolerations })).toBe(expected);
  });

  it('each must be tolerated, NoExecute too', async () => {
    const taints = [gpu, { key: 'dying', effect: 'NoExecute' }];
    expect(await verdict({ taints }, { tolerations: [gpu] })).toBe('TAINT');
  });

  it('PreferNoSchedule only discourages', async () => {
    const tainted = node('a', { taints: [{ ...gpu, effect: 'PreferNoSchedule' }] });
    const withOther = cluster({ nodes: [tainted, nodeWithFree('b', 12)] });
    expect(await withOther.place(vm('new'))).toMatchObject({
      placements: [{ nodeId: 'b' }],
      rejections: [{ code: 'SOFT_TAINT' }],
    });
    expect(await withOther.nodeFor(vm('new', { tolerations: [{ operator: 'Exists' }] }))).toBe('a');
    expect(await cluster({ nodes: [tainted] }).nodeFor(vm('new'))).toBe('a');
  });
});
