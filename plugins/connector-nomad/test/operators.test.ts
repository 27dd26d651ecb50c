// Berth shares its nodes with people.
import { expect, test } from 'vitest';
import { setUpRemoval } from './support.js';

const report = { id: 'report', type: 'batch', on: ['a'] };
const RUNNING_OR_DONE = [
  ['running', [report]],
  ['complete', []],
];

test.each(RUNNING_OR_DONE)("an operator's %s drain is left alone", async (_, jobs) => {
  const { cluster, cordon, drain, progress, restore, posts } = await setUpRemoval(jobs);
  await cordon();
  cluster.drain('a');
  expect((await drain()).refused).toContain('someone else');
  expect((await cordon()).refused).toContain('someone else');
  expect(await progress()).toMatchObject({ state: 'failed' });
  await restore();
  expect(posts()).toHaveLength(1);
});

test.each([{ reason: 'kernel' }, undefined])(
  "an operator who replaces Berth's drain, with the metadata %j, keeps it",
  async (meta) => {
    const { cluster, start, after, restore, posts } = await setUpRemoval([report]);
    await start();
    cluster.drain('a', { Deadline: 60e9 }, meta);
    for (const seconds of [0, 120]) {
      expect(await after(seconds)).toEqual({
        state: 'failed',
        reason: 'someone else took over the drain',
      });
      await restore();
    }
    expect(posts()).toHaveLength(2);
  },
);

test("another decision's drain is someone else's", async () => {
  const { cluster, cordon } = await setUpRemoval([report]);
  cluster.drain('a', {}, { drained_by: 'berth', berth_decision_id: 'd0' });
  expect(await cordon()).toEqual({ refused: 'someone else is draining the node' });
});

test.each([true, false])('a cancelled drain fails (marked eligible: %s)', async (markEligible) => {
  const { a, cluster, start, progress, restore } = await setUpRemoval([report]);
  await start();
  cluster.cancelDrain('a', markEligible);
  cluster.finish('report');
  await start();
  expect(await progress()).toEqual({ state: 'failed', reason: 'someone cancelled the drain' });
  await restore();
  expect(a).toMatchObject({ eligible: true, lastDrain: { status: 'canceled' } });
});

test('a node that was made eligible again is not drained, nor called safe', async () => {
  const { a, cluster, cordon, drain, start, progress, restore } = await setUpRemoval();
  await cordon();
  cluster.setEligible('a', true);
  expect(await drain()).toEqual({ refused: 'someone made the node eligible again' });

  await start();
  expect(await progress()).toEqual({ state: 'drained' });
  cluster.setEligible('a', true);
  expect(await progress()).toMatchObject({ state: 'failed' });
  cluster.setEligible('a', false);
  await restore();
  expect(a.eligible).toBe(false);
});

test("an operator's drain of long ago does not stand in the way", async () => {
  const { a, cluster, server, cordon, start, progress, restore } = await setUpRemoval();
  cluster.drain('a');
  server.skip(3600);
  cluster.setEligible('a', true);
  await cordon();
  expect(await progress()).toEqual({ state: 'absent' });
  await restore();
  expect(a.eligible).toBe(true);
  expect(await start()).toBeUndefined();
  expect(await progress()).toEqual({ state: 'drained' });
});

test.each(RUNNING_OR_DONE.flatMap((row) => [true, false].map((was) => [...row, was])))(
  'restore puts a %s drain back as the node was (%#)',
  async (status, jobs, wasCordoned) => {
    const { a, cluster, start, progress, restore } = await setUpRemoval(jobs, {}, { wasCordoned });
    cluster.setEligible('a', !wasCordoned);
    await start();
    expect((await progress()).state).toBe(status === 'complete' ? 'drained' : 'draining');
    await restore();
    await restore();
    expect(a).toMatchObject({ eligible: !wasCordoned, drain: undefined });
  },
);
