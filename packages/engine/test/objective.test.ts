import { describe, expect, it } from 'vitest';
import { whyNot } from '../src/index.js';
import { cluster, pluginsOf } from './support/cluster.js';
import { changesOf, execute, nodes, rebalance, routesOf, sized } from './support/moves.js';

const even = (policy = {}) =>
  cluster(
    {
      nodes: nodes('a', 'b', 'c'),
      workloads: [sized('1', 'a', 8), sized('2', 'b', 8), sized('3', 'c', 8)],
    },
    policy,
  );
const moving = (...moves) => ({ name: 'mine', migrate: () => ({ moves }) });
const ontoA = moving({ workload: 1, node: 0, reason: 'It empties b' }, { workload: 2, node: 0 });
const objective = ({ snapshot, whatIf }) => ({
  name: 'nodes in use',
  value: new Set(snapshot.workloads.map((_, at) => whatIf.nodeOf(at))).size,
});
const gathering = { ...ontoA, objective };

describe('a strategy with an objective of its own', () => {
  it('gets its plan on an even cluster, reported in its terms', async () => {
    const plan = await rebalance(even(), {}, { strategy: gathering });
    expect(plan).toMatchObject({
      summary: '2 migrations: the objective "nodes in use" goes from 3 to 1.',
      ownObjective: { name: 'nodes in use', before: 3, after: 1 },
      migrations: [
        {
          gain: 1,
          rationale: expect.stringMatching(
            /^It empties b\. The objective "nodes in use" falls from 3 to 2\./,
          ),
        },
        { gain: 1 },
      ],
    });
  });

  it('has its plan carried out, although that raises the imbalance', async () => {
    const c = even();
    const plan = await rebalance(c, {}, { strategy: gathering });
    expect(changesOf(await execute(c, 'REBALANCE', {}, plan))).toEqual({
      d0: 'QUEUED',
      d1: 'QUEUED',
    });
  });

  it.each([
    [
      { threshold: 3 },
      gathering,
      'The objective "nodes in use" of 3 is not above the threshold of 3.',
    ],
    [{ margin: 0.7 }, gathering, 'The best plan gains 66.7%, which is below the margin of 70.0%.'],
    [{}, { ...moving(), objective }, 'mine proposes no move.'],
    [
      {},
      { ...ontoA, objective: () => ({ name: 'cost', value: -5 }) },
      'The plan of mine would take the objective "cost" of -5 to -5, which is no gain.',
    ],
  ])('with %j is told the true reason for no plan', async (request, strategy, summary) => {
    expect(await rebalance(even(), request, { strategy })).toMatchObject({
      outcome: 'NOTHING_TO_DO',
      summary,
      migrations: [],
    });
  });

  it('is asked why not by that objective', async () => {
    const c = even();
    const plan = {
      kind: 'REBALANCE',
      request: { clusterId: 'c' },
      answer: await rebalance(c, {}, { strategy: gathering }),
    };
    const [verdict] = await whyNot(c.context(), pluginsOf({ strategy: gathering }), plan, {
      node: 1,
      workload: '3',
    });
    expect(verdict.message).toBe('With 3 on b the objective "nodes in use" is 2, against 1 on a.');
  });

  it.each([undefined, { name: '', value: 1 }, { name: 'x', value: NaN }])(
    'fails by name on the objective %j',
    async (given) => {
      const plan = await rebalance(even(), {}, { strategy: { ...ontoA, objective: () => given } });
      expect([plan.outcome, plan.summary]).toEqual([
        'STRATEGY_FAILED',
        expect.stringMatching(/^The strategy "mine".*objective/),
      ]);
    },
  );
});

describe('a strategy that names no aim', () => {
  it('has a valid plan kept as it is, whatever the margin', async () => {
    expect(routesOf(await rebalance(even(), { margin: 0.5 }, { strategy: ontoA }))).toEqual([
      '2>a',
      '3>a',
    ]);
  });

  it('cannot be given a threshold that the imbalance never reaches', async () => {
    await expect(rebalance(even(), { threshold: 30 }, { strategy: ontoA })).rejects.toThrow(
      'threshold: must be at most 1',
    );
  });
});

describe('a workload', () => {
  it('may move again after it was parked, and its second move waits for the first', async () => {
    const plan = await rebalance(
      even(),
      {},
      { strategy: moving({ workload: 0, node: 1, park: true }, { workload: 0, node: 2 }) },
    );
    expect(plan.migrations).toMatchObject([
      { fromNodeId: 'a', toNodeId: 'b', prepares: true },
      { fromNodeId: 'b', toNodeId: 'c', after: [0] },
    ]);
  });

  it('moves once otherwise', async () => {
    const plan = await rebalance(
      even(),
      {},
      { strategy: moving({ workload: 0, node: 1 }, { workload: 0, node: 2 }) },
    );
    expect(plan.summary).toContain('moved workload 1 to node c, which is not allowed');
  });
});
