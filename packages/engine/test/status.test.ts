import { describe, expect, it } from 'vitest';
import { node, nodeWithFree, vm, vmOf } from './support/builders.js';
import { cluster } from './support/cluster.js';

describe('a node’s status', () => {
  it.each([
    ['ready', 'DECIDED'],
    ['cordoned', 'NODE_CORDONED'],
    ['draining', 'NODE_DRAINING'],
    ['offline', 'NODE_OFFLINE'],
  ])('%s gives %s', async (status, verdict) => {
    expect(await cluster({ nodes: [node('a', { status })] }).verdict(vm('new'))).toBe(verdict);
  });

  it.each(['cpuCores', 'memoryMiB', 'usedCpuCores', 'usedMemoryMiB'])(
    'an unknown %s is not taken for zero',
    async (figure) => {
      const unknown = cluster({ nodes: [node('a', { [figure]: null })] });
      expect(await unknown.verdict(vm('new'))).toBe('UNKNOWN_FIGURES');
    },
  );

  it('one node without figures leaves the rest working', async () => {
    const nodes = [{ id: 'a', status: 'offline' }, nodeWithFree('b', 4)];
    expect(await cluster({ nodes }).nodeFor(vm('new'))).toBe('b');
  });
});

describe('a cordon', () => {
  it('keeps work off a node until it is lifted, across snapshots', async () => {
    const c = cluster({ nodes: [node('a')] });
    c.cordon('a', 'bad DIMM');
    c.observe();
    expect((await c.place(vm('new'))).rejections).toMatchObject([
      { code: 'NODE_CORDONED', message: 'a is cordoned (bad DIMM).' },
    ]);
    c.uncordon('a');
    expect(await c.nodeFor(vm('new'))).toBe('a');
  });

  it('is safe to repeat, and takes a new reason', () => {
    const c = cluster({ nodes: [node('a')] });
    expect(c.uncordon('a')).toEqual([]);
    c.cordon('a', 'first');
    expect([...c.cordon('a', 'first'), ...c.cordon('a')]).toEqual([]);
    c.cordon('a', 'second');
    expect(c.state.statusOf(0)).toEqual({ status: 'cordoned', reason: 'second' });
  });

  it('of the backend’s own is not lifted by Berth', async () => {
    const c = cluster({ nodes: [node('a', { status: 'cordoned' })] });
    c.cordon('a');
    c.uncordon('a');
    expect(await c.verdict(vm('new'))).toBe('NODE_CORDONED');
  });

  it('needs a node that exists, but can be lifted from one that has left', () => {
    const c = cluster({ nodes: [node('a')] });
    const notFound = expect.objectContaining({ code: 'NOT_FOUND', field: 'nodeId' });
    expect(() => c.cordon('z')).toThrow(notFound);
    expect(() => c.uncordon('z')).toThrow(notFound);
    c.cordon('a');
    c.observe({ nodes: [] });
    expect(c.uncordon('a')).toEqual([{ type: 'node.uncordoned', nodeId: 'a' }]);
  });
});

describe('a cooldown', () => {
  async function afterFailureOnA({ nodeFault = true, policy = {} } = {}) {
    const c = cluster({ nodes: [node('a'), nodeWithFree('b', 12)] }, policy);
    c.release(await c.reserve(vm('failed')), { reason: 'clone failed', nodeFault });
    return c;
  }

  it('steers work away for five minutes', async () => {
    const c = await afterFailureOnA();
    c.wait(299);
    expect(await c.place(vm('new'))).toMatchObject({
      placements: [{ nodeId: 'b' }],
      rejections: [
        { code: 'NODE_COOLDOWN', message: 'a is cooling down for 1 s more (clone failed).' },
      ],
    });
    c.wait(1);
    expect(await c.nodeFor(vm('new'))).toBe('a');
  });

  it('gives way when no other node fits, and says so', async () => {
    const c = await afterFailureOnA();
    expect((await c.place(vmOf('big', 13))).placements).toMatchObject([
      { nodeId: 'a', compromises: ['a is cooling down for 300 s more (clone failed).'] },
    ]);
  });

  it.each([
    ['the node was not at fault', { nodeFault: false }],
    ['the policy turns it off', { policy: { nodeCooldownSeconds: 0 } }],
  ])('does not start when %s', async (_, given) => {
    expect(await (await afterFailureOnA(given)).nodeFor(vm('new'))).toBe('a');
  });
});
