import { describe, expect, it } from 'vitest';
import { cancelBlocked, cancelPlans, haltAutomation } from '../src/index.js';
import { BY_ZONE, GiB, guest, node, rules, together } from './support/builders.js';
import { changesOf, dispatch, end, execute, nodes, routesOf, show } from './support/moves.js';
import { inIdOrder, keptBy, removed, scaling } from './support/scaling.js';

const HYPERVISOR = { fit: { by: 'use' } };
const vmOn = (id, nodeId, fields = {}) => guest(id, nodeId, { memoryMiB: 8 * GiB, ...fields });
const three = (...workloads) => scaling({ nodes: nodes('a', 'b', 'c'), workloads }, HYPERVISOR);

describe('a scale-in on a hypervisor', () => {
  it('spreads the guests, stopped ones too, and then removes the node', async () => {
    const plan = await three(
      vmOn('1', 'a'),
      vmOn('2', 'a'),
      vmOn('3', 'a', { state: 'stopped' }),
    ).scaleIn();
    expect(
      routesOf(plan)
        .slice(0, 2)
        .map((route) => route.at(-1))
        .sort(),
    ).toEqual(['b', 'c']);
    expect(plan.migrations).toHaveLength(3);
    expect(plan.removals).toMatchObject([{ nodeId: 'a', after: [0, 1, 2] }]);
    expect(plan.summary).toContain('3 migrations will empty it first.');
  });

  it.each([
    ['RUNNING_CONTAINER', { kind: 'container' }],
    ['LOCKED', { lock: 'backup' }],
    ['WORK_DOES_NOT_FIT', { excluded: [{ nodeIds: ['b', 'c'], reason: 'lacks the bridge' }] }],
  ])('keeps a node whose guest an evacuation could not move: %s', async (code, fields) => {
    const plan = await three(vmOn('1', 'a', fields)).scaleIn();
    expect([removed(plan), keptBy(plan)]).toEqual([['b'], { [code]: ['a'] }]);
  });

  it('keeps a node whose guests could restart elsewhere but not move there one by one', async () => {
    const sameZone = rules(together('g', BY_ZONE));
    const c = scaling(
      {
        nodes: [node('a', { zone: 'z1' }), node('b', { zone: 'z2' }), node('c', { zone: 'z2' })],
        workloads: [vmOn('1', 'a', sameZone), vmOn('2', 'a', sameZone)],
      },
      HYPERVISOR,
    );
    const plan = await c.scaleIn();
    expect([removed(plan), keptBy(plan)]).toEqual([['b'], { WORK_DOES_NOT_FIT: ['a'] }]);
  });

  it('goes by use, so CPU may be shared', async () => {
    const wide = { cpuCores: 12, usedCpuCores: 1 };
    const inventory = {
      nodes: nodes('a', 'b'),
      workloads: [vmOn('1', 'a', wide), vmOn('2', 'b', wide)],
    };
    expect(removed(await scaling(inventory, HYPERVISOR).scaleIn())).toEqual(['a']);
    expect(removed(await scaling(inventory).scaleIn())).toEqual([]);
  });
});

describe('its removal', () => {
  async function begun() {
    const c = three(vmOn('1', 'a'), vmOn('2', 'a'));
    const { ids } = await c.remove(await c.scaleIn());
    return { c, first: ids[0], second: ids[1], removal: ids[2] };
  }

  it('is handed over once every move has succeeded and a snapshot shows the node empty', async () => {
    const { c, first, second, removal } = await begun();
    expect(await c.nodeFor({ name: 'new', cpuCores: 1, memoryMiB: 60 * GiB })).toBeNull();
    expect(await dispatch(c, 'client')).toEqual({
      [first]: 'AWAITING_CLIENT',
      [second]: 'AWAITING_CLIENT',
    });
    const places = Object.fromEntries(
      [...c.state.ledger.moves.values()].map((move) => [
        move.workloadId,
        { nodeId: move.toNodeId },
      ]),
    );
    end(c, first);
    end(c, second);
    expect(await dispatch(c, 'client')).toEqual({});
    show(c, places);
    expect(await dispatch(c, 'client')).toEqual({ [removal]: 'AWAITING_CLIENT' });
  });

  it('is cancelled when a move fails, with the moves that have not begun, and the node takes work again', async () => {
    const c = scaling(
      { nodes: nodes('a', 'b'), workloads: [vmOn('1', 'a'), vmOn('2', 'a')] },
      { ...HYPERVISOR, migration: { maxParallel: 1 } },
    );
    const { ids } = await c.remove(await c.scaleIn());
    await dispatch(c);
    end(c, ids[0], 'FAILED');
    expect(Object.keys(changesOf(c.record(cancelBlocked(c.context())))).sort()).toEqual(
      ids.slice(1),
    );
    expect(c.state.statusOf(0).status).toBe('ready');
  });

  it('is cancelled when a guest has come to the node meanwhile', async () => {
    const { c, first, second, removal } = await begun();
    await dispatch(c);
    end(c, first);
    end(c, second);
    c.observe({ workloads: [vmOn('1', 'b'), vmOn('2', 'c'), vmOn('late', 'a')] });
    expect(await dispatch(c)).toEqual({ [removal]: expect.stringContaining('late came to a') });
  });

  it.each([
    ['has become protected', { a: { protected: true } }, 'a is protected'],
    ['is needed for its pool after all', { c: { status: 'offline' } }, 'a is needed for pool p'],
  ])('is cancelled when the emptied node %s', async (_, changes, reason) => {
    const pooled = (changed = {}) =>
      ['a', 'b', 'c'].map((id) => node(id, { poolId: 'p', ...changed[id] }));
    const c = scaling(
      { nodes: pooled(), pools: [{ id: 'p', minNodes: 2 }], workloads: [vmOn('1', 'a')] },
      HYPERVISOR,
    );
    const { ids } = await c.remove(await c.scaleIn());
    await dispatch(c);
    end(c, ids[0]);
    c.observe({ nodes: pooled(changes), workloads: [vmOn('1', 'b')] });
    expect(await dispatch(c)).toEqual({ [ids[1]]: expect.stringContaining(reason) });
  });

  it('is cancelled when its schedule may no longer act', async () => {
    const c = three(vmOn('1', 'a'));
    await execute(c, 'SCALE_IN', { count: 1 }, await c.scaleIn(), {
      automatic: true,
      strategy: inIdOrder,
    });
    expect(Object.keys(changesOf(haltAutomation(c.context())))).toEqual(['d0', 'd1']);
  });

  it('is cancelled with its plan', async () => {
    const { c, first, second, removal } = await begun();
    const changes = changesOf(c.record(cancelPlans(c.context(), new Set(['d1']), 'No.')));
    expect(changes).toEqual({ [first]: 'No.', [second]: 'No.', [removal]: 'No.' });
  });
});
