import { describe, expect, it } from 'vitest';
import { cancelBlocked, whyNot } from '../src/index.js';
import { apart, GiB, guest, node, rules } from './support/builders.js';
import { cluster, figuresOf, pluginsOf } from './support/cluster.js';
import {
  changesOf,
  dispatch,
  end,
  evacuate,
  execute,
  nodes,
  plain,
  queue,
  routesOf,
  steps,
  show,
  strandedOf,
} from './support/moves.js';

const vmOn = (id, nodeId, gib, fields = {}) =>
  guest(id, nodeId, { cpuCores: 1, memoryMiB: gib * GiB, ...fields });
const PINNED = { pinned: true };

/** `big` fits neither b nor c until a small guest has moved between them. */
const crowded = (fields = {}, policy = {}) =>
  cluster(
    {
      nodes: nodes('a', 'b', 'c'),
      workloads: [
        vmOn('big', 'a', 32),
        vmOn('b1', 'b', 24, PINNED),
        vmOn('b2', 'b', 12, fields),
        vmOn('c1', 'c', 36, PINNED),
      ],
    },
    policy,
  );

async function executed(c, executor = 'berth') {
  await execute(c, 'EVACUATE', { nodeIds: ['a'] }, await evacuate(c), { executor });
  return c;
}

describe('an evacuation', () => {
  it('packs tightly when the strategy’s choices would strand a guest', async () => {
    const c = cluster({
      nodes: nodes('a', 'b', 'c'),
      workloads: [
        vmOn('db', 'a', 24),
        vmOn('app1', 'a', 16),
        vmOn('app2', 'a', 16),
        vmOn('b1', 'b', 30, PINNED),
        vmOn('c1', 'c', 38, PINNED),
      ],
    });
    const plan = await evacuate(c);
    expect(routesOf(plan)).toEqual(['db>c', 'app1>b', 'app2>b']);
    expect(plan.migrations.map(({ after }) => after)).toEqual([undefined, undefined, undefined]);
  });

  it('moves another guest first to make room, and leaves the state as it was', async () => {
    const c = crowded();
    const before = figuresOf(c.state);
    const plan = await evacuate(c);
    expect(plan.summary).toBe(
      '2 migrations will empty a. To make room, 1 of them is between other nodes.',
    );
    expect(plan.migrations).toMatchObject([
      {
        workloadId: 'b2',
        toNodeId: 'c',
        rationale: expect.stringContaining('It makes room on b for big.'),
      },
      { workloadId: 'big', toNodeId: 'b', after: [0] },
    ]);
    expect(figuresOf(c.state)).toEqual(before);
  });

  it.each([
    ['is pinned', PINNED],
    ['is locked', { lock: 'backup' }],
    ['is left to the backend’s balancer', { balancedBy: 'HA' }],
    ['would be restarted', { kind: 'container' }],
  ])('moves no guest aside that %s', async (_, fields) => {
    const plan = await evacuate(crowded(fields, { migration: { restartContainers: true } }));
    expect([routesOf(plan), strandedOf(plan)]).toEqual([[], ['big NO_HOME']]);
  });

  it('moves a rival aside', async () => {
    const rival = rules(apart('g'));
    const c = cluster({
      nodes: [node('a'), node('b'), node('c', { memoryMiB: 8 * GiB })],
      workloads: [vmOn('big', 'a', 32, rival), vmOn('small', 'b', 2, rival)],
    });
    expect((await evacuate(c)).migrations).toMatchObject([
      { workloadId: 'small' },
      { workloadId: 'big', after: [0] },
    ]);
  });

  it('makes room rather than promise memory twice', async () => {
    const idle = { usedMemoryMiB: GiB };
    const c = cluster({
      nodes: nodes('a', 'b', 'c'),
      workloads: [
        vmOn('big', 'a', 32, idle),
        vmOn('b1', 'b', 24, PINNED),
        vmOn('b2', 'b', 12),
        vmOn('c1', 'c', 36, PINNED),
      ],
    });
    expect(routesOf(await evacuate(c))).toEqual(['b2>c', 'big>b']);
  });

  it('parks a guest when two have to trade places', async () => {
    // Only b has the label that big needs. It fits there once x and y have traded places.
    const c = cluster(
      {
        nodes: [
          node('a'),
          node('b', { labels: { fast: 'yes' } }),
          node('c'),
          node('d', { memoryMiB: 20 * GiB }),
        ],
        workloads: [
          vmOn('big', 'a', 12, { nodeSelector: { fast: 'yes' } }),
          vmOn('late', 'a', 20),
          vmOn('x', 'b', 30),
          vmOn('b1', 'b', 32, PINNED),
          vmOn('y', 'c', 20),
          vmOn('c1', 'c', 34, PINNED),
        ],
      },
      { loadLimit: 'none' },
    );
    const plan = await evacuate(c);
    expect(plan.outcome).toBe('DECIDED');
    const [parked, movedOn] = plan.migrations.filter(({ workloadId }) => workloadId === 'y');
    expect([parked.toNodeId, movedOn.fromNodeId, movedOn.toNodeId]).toEqual(['d', 'd', 'b']);

    await execute(c, 'EVACUATE', { nodeIds: ['a'] }, plan);
    const places = {};
    for (
      let started = await dispatch(c);
      Object.keys(started).length > 0;
      started = await dispatch(c)
    ) {
      for (const [id, status] of Object.entries(started)) {
        expect(status).toBe('RUNNING');
        const { workloadId, toNodeId } = c.state.ledger.moves.get(id);
        places[workloadId] = { nodeId: toNodeId };
        end(c, id);
      }
    }
    show(c, places);
    expect(places).toEqual({
      big: { nodeId: 'b' },
      late: { nodeId: 'd' },
      x: { nodeId: 'c' },
      y: { nodeId: 'b' },
    });
    expect(c.state.ledger.moves.size).toBe(0);
  });

  it('explains a guest that was moved aside', async () => {
    const c = crowded();
    const plan = {
      kind: 'EVACUATE',
      request: { clusterId: 'c', nodeIds: ['a'] },
      answer: await evacuate(c),
    };
    const verdicts = await whyNot(c.context(), pluginsOf({ strategy: plain }), plan, { node: 2 });
    expect(verdicts.map(({ workload, code }) => [workload, code])).toEqual([
      ['b2', 'CHOSEN'],
      ['big', 'INSUFFICIENT_MEMORY'],
    ]);
  });
});

describe('a step with `after`', () => {
  it.each([
    ['berth', 'RUNNING'],
    ['client', 'AWAITING_CLIENT'],
  ])('starts for %s only when the step before it has succeeded', async (executor, status) => {
    const c = await executed(crowded(), executor);
    expect(await dispatch(c, executor)).toEqual({ d0: status });
    expect(await dispatch(c, executor)).toEqual({});
    show(c, { b2: { nodeId: 'c' } });
    expect(await dispatch(c, executor)).toEqual({});
    end(c, 'd0');
    expect(await dispatch(c, executor)).toEqual({ d1: status });
  });

  it.each([false, true])('is cancelled when that has failed (uncertain: %s)', async (uncertain) => {
    const c = await executed(crowded());
    await dispatch(c);
    end(c, 'd0', 'FAILED', uncertain);
    expect(changesOf(cancelBlocked(c.context()))).toEqual({
      d1: 'The step is stale: A step that it waits for did not succeed.',
    });
  });

  it('takes along the step that only made room for it when its guest is gone', async () => {
    const c = await executed(crowded());
    show(c, { big: { state: 'finished' } });
    expect(await dispatch(c)).toEqual({
      d0: expect.stringContaining('would only prepare'),
      d1: expect.stringContaining('big is gone'),
    });
  });

  it('waits out a lock that its workload’s last move has left', async () => {
    const c = cluster({ nodes: nodes('a', 'b', 'c'), workloads: [vmOn('1', 'a', 4)] });
    const [parking, onward] = steps('1:a>b', '1:b>c');
    await queue(c, [parking, { ...onward, id: 'on', after: [0] }]);
    await dispatch(c);
    end(c, '1');
    show(c, { 1: { nodeId: 'b', lock: 'migrate' } });
    expect(await dispatch(c)).toEqual({});
    show(c, { 1: { lock: undefined } });
    expect(await dispatch(c)).toEqual({ on: 'RUNNING' });
  });

  it('takes along the step that only made room for it', async () => {
    const c = crowded();
    const plan = await evacuate(c);
    show(c, { big: { lock: 'backup' } });
    expect(changesOf(await execute(c, 'EVACUATE', { nodeIds: ['a'] }, plan))).toEqual({
      d0: expect.stringContaining('would only prepare'),
      d1: expect.stringContaining('big is locked'),
    });
  });
});
