import { describe, expect, it } from 'vitest';
import { vm } from './support/builders.js';
import { cluster } from './support/cluster.js';
import {
  ballast,
  dispatch,
  evacuate,
  nodes,
  queue,
  routesOf,
  sized,
  steps,
  strandedOf,
} from './support/moves.js';

const on = (...workloads) => cluster({ nodes: nodes('a', 'b', 'c'), workloads });

describe('an evacuation', () => {
  it('homes the largest first, and measures the nodes that stay', async () => {
    const plan = await evacuate(
      on(sized('1', 'a', 8), sized('2', 'a', 32), ballast('b', 8), ballast('c', 8)),
    );
    expect(routesOf(plan)).toEqual(['2>b', '1>c']);
    expect(plan).toMatchObject({
      outcome: 'DECIDED',
      summary: '2 migrations will empty a.',
      before: { blended: 0 },
      after: { blended: expect.closeTo(3 / 7, 12) },
    });
    expect(plan.nodes[0]).toMatchObject({ nodeId: 'a', memoryBefore: 0.625, memoryAfter: 0 });
  });

  it('spreads stopped workloads by their sizes', async () => {
    const stopped = ['1', '2'].map((id) => sized(id, 'a', 8, { state: 'stopped' }));
    expect(routesOf(await evacuate(on(...stopped)))).toEqual(['1>b', '2>c']);
  });

  it('of several nodes uses none of them as a home', async () => {
    const c = on(sized('1', 'a', 4), sized('2', 'b', 8), ballast('c', 40));
    expect(routesOf(await evacuate(c, ['a', 'b']))).toEqual(['2>c', '1>c']);
  });

  it('empties a node that is already cordoned', async () => {
    const c = on(sized('1', 'a', 4));
    c.cordon('a');
    expect(routesOf(await evacuate(c))).toEqual(['1>b']);
  });

  it('that would overfill the rest is PARTIAL, and names the workloads with no home', async () => {
    const guests = ['1', '2', '3', '4'].map((id) => sized(id, 'a', 16));
    const plan = await evacuate(on(...guests, ballast('b', 44), ballast('c', 48)));
    expect([plan.outcome, routesOf(plan), strandedOf(plan)]).toEqual([
      'PARTIAL',
      ['1>b', '2>c'],
      ['3 NO_HOME', '4 NO_HOME'],
    ]);
    expect(plan.summary).toContain('with no home: 3, 4.');
    expect(plan.stranded[0].reason).toBe(
      '3 fits no other node: b would fit with 12 GiB more memory.',
    );
  });

  it('of every node is NO_FIT, and of an empty one has nothing to do', async () => {
    const c = on(sized('1', 'a', 4));
    expect((await evacuate(c, ['a', 'b', 'c'])).outcome).toBe('NO_FIT');
    expect((await evacuate(c, ['b'])).outcome).toBe('NOTHING_TO_DO');
  });

  it('names what is still on its way there', async () => {
    const c = on(sized('1', 'b', 4));
    await c.reserve(vm('web'));
    await queue(c, steps('1:b>a'));
    await dispatch(c);
    expect(strandedOf(await evacuate(c))).toEqual(['web RESERVED', '1 MIGRATING']);
  });

  it('refuses a node that the cluster lacks', async () => {
    await expect(evacuate(on(), ['a', 'x'])).rejects.toMatchObject({
      code: 'NOT_FOUND',
      field: 'nodeIds[1]',
    });
  });
});
