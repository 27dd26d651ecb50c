import { describe, expect, it } from 'vitest';
import { haltAutomation, pauseAutomation, resumeAutomation } from '../src/index.js';
import { GiB, local } from './support/builders.js';
import { cluster } from './support/cluster.js';
import { changesOf, dispatch, end, nodes, queue, show, sized, steps } from './support/moves.js';

async function underWay(migration = {}) {
  const c = cluster(
    {
      nodes: nodes('a', 'b'),
      storages: [local('s', 'a', 50), local('s', 'b', 50)],
      workloads: [sized('1', 'a', 8, { disks: [{ sizeGiB: 10, storage: 's' }] })],
    },
    { migration: { localDisks: true, ...migration } },
  );
  await queue(c, steps('1:a>b'));
  await dispatch(c);
  return c;
}
const usedGiB = (c) => Array.from(c.state.load.usedMemoryMiB.values, (used: number) => used / GiB);

describe('a move', () => {
  it('charges both nodes until a snapshot read after its end shows it', async () => {
    const c = await underWay();
    expect([usedGiB(c), [...c.state.load.storageUsedGiB.values]]).toEqual([
      [8, 8],
      [10, 10],
    ]);
    show(c, { 1: { nodeId: 'b' } });
    expect(usedGiB(c)).toEqual([8, 8]);
    end(c, '1');
    show(c, {}, 0);
    expect(usedGiB(c)).toEqual([8, 8]);
    show(c, {});
    expect([usedGiB(c), c.state.ledger.isMoving('1')]).toEqual([[0, 8], false]);
  });

  it('that was reported done stays charged for an hour while snapshots say otherwise', async () => {
    const c = await underWay();
    end(c, '1');
    show(c, {}, 3600);
    expect(usedGiB(c)).toEqual([8, 8]);
    show(c, {});
    expect(usedGiB(c)).toEqual([8, 0]);
  });

  it('that certainly failed frees its target at once', async () => {
    const c = await underWay();
    end(c, '1', 'FAILED');
    expect(usedGiB(c)).toEqual([8, 0]);
  });

  it('with an uncertain outcome stays charged until its workload is seen at rest', async () => {
    const c = await underWay();
    end(c, '1', 'FAILED', true);
    show(c, { 1: { lock: 'migrate' } });
    expect(usedGiB(c)).toEqual([8, 8]);
    show(c, { 1: { lock: null } });
    expect(usedGiB(c)).toEqual([8, 0]);
  });

  it.each(['SUCCEEDED', 'FAILED'])(
    'that has %s starts a cooldown, which ends with the workload',
    async (status) => {
      const c = await underWay({ cooldownSeconds: 60 });
      end(c, '1', status);
      expect(c.state.ledger.workloadCooldowns.get('1').until).toBe(c.now + 60_000);
      c.observe({ workloads: [] });
      expect([c.state.ledger.workloadCooldowns.size, usedGiB(c)]).toEqual([0, [0, 0]]);
    },
  );
});

describe('automatic moves', () => {
  async function scheduled(schedule = {}) {
    const c = cluster(
      { nodes: nodes('a', 'b'), workloads: ['1', '2', '3'].map((id) => sized(id, 'a', 4)) },
      { migration: { maxParallel: 1 }, rebalance: { schedule: { mode: 'auto', ...schedule } } },
    );
    await queue(c, steps('1:a>b', '2:a>b'), { automatic: true });
    await queue(c, steps('3:a>b'), { decisionId: 'manual' });
    await dispatch(c);
    return c;
  }

  it('that are queued are cancelled by a pause, and no others', async () => {
    const c = await scheduled();
    expect(changesOf(c.record(pauseAutomation(c.context(), 'audit')))).toEqual({
      2: 'Automatic action was paused.',
    });
    expect([c.state.ledger.pause, pauseAutomation(c.context(), 'again')]).toEqual([
      { reason: 'audit' },
      [],
    ]);
    c.record(resumeAutomation(c.context()));
    expect([c.state.ledger.pause, resumeAutomation(c.context())]).toEqual([null, []]);
  });

  it.each([
    [{}, {}],
    [{ mode: 'recommend' }, { 2: 'The schedule is not set to auto.' }],
    [{ windows: [{ from: '12:00', to: '13:00' }] }, { 2: "The schedule's window has closed." }],
  ])('under %j are halted as %j', async (schedule, changes) => {
    expect(changesOf(haltAutomation((await scheduled(schedule)).context()))).toEqual(changes);
  });
});
