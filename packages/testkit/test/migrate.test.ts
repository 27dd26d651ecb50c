import { describe, expect, it } from 'vitest';
import { evacuateWith, node, prepareCase, rebalanceWith, workload } from '../src/index.js';

const first = {
  name: 'first',
  migrate: ({ whatIf }, { movables }) => ({
    moves: [{ workload: movables.workload[0], node: whatIf.targets(movables.workload[0])[0] }],
  }),
};
const inventory = {
  nodes: [node('a'), node('b')],
  workloads: [workload('1', 'a'), workload('2', 'a', { kind: 'container' })],
};

describe('rebalanceWith', () => {
  it('plans under the request, which it checks as a server would', async () => {
    const under = (request) => rebalanceWith(first, { inventory, request });
    expect((await under({})).migrations).toMatchObject([{ workloadId: '1', toNodeId: 'b' }]);
    expect((await under({ threshold: 1 })).outcome).toBe('NOTHING_TO_DO');
    await expect(under({ threshold: 2 })).rejects.toMatchObject({ field: 'threshold' });
  });
});

describe('prepareCase', () => {
  it('gives the same plan each time', async () => {
    const prepared = prepareCase({ inventory });
    expect(await prepared.rebalance(first)).toEqual(await prepared.rebalance(first));
  });
});

describe('evacuateWith', () => {
  it('plans under the policy', async () => {
    const under = async (policy) =>
      (await evacuateWith(first, { inventory, policy, nodeIds: ['a'] })).outcome;
    expect(await under({})).toBe('PARTIAL');
    expect(await under({ migration: { restartContainers: true } })).toBe('DECIDED');
  });
});
