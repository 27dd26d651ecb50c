// A request of Berth's own that reaches Nomad after Berth has stopped waiting for it.
import { expect, test } from 'vitest';
import { setUpRemoval } from './support.js';

const report = { id: 'report', type: 'batch', on: ['a'] };
const TAG = { drained_by: 'berth', berth_decision_id: 'd1' };

async function putBack(unanswered, jobs = []) {
  const removal = await setUpRemoval(jobs, {}, { unanswered });
  await removal.start();
  await removal.restore();
  removal.order.wasRestored = true;
  expect(await removal.restore()).toBeUndefined();
  return removal;
}

test.each([[[report]], [[]]])('a late drain is undone (jobs: %j)', async (jobs) => {
  const { a, cluster, restore } = await putBack(['drain'], jobs);
  cluster.drain('a', {}, TAG);
  expect(await restore()).toEqual({ undid: 'drain' });
  expect(a).toMatchObject({ eligible: true, drain: undefined });
});

test.each([
  [['cordon'], { undid: 'cordon' }, true],
  [['drain'], undefined, false],
])('after an unanswered %j, a new cordon gives %j', async (unanswered, answer, eligible) => {
  const { a, cluster, restore } = await putBack(unanswered);
  cluster.setEligible('a', false);
  expect([await restore(), a.eligible]).toEqual([answer, eligible]);
});

test("an operator's drain is not taken for a late one", async () => {
  const { a, cluster, restore } = await putBack(['cordon', 'drain'], [report]);
  cluster.drain('a');
  expect(await restore()).toBeUndefined();
  expect(a.drain).toBeDefined();
});

test.each([
  [{}, TAG, 'draining'],
  [{ Deadline: 3600e9 }, undefined, 'failed'],
])('%j with %j on top of the repeated drain leaves it %s', async (spec, meta, state) => {
  const removal = await setUpRemoval([report], {}, { unanswered: ['drain'] });
  await removal.start();
  removal.cluster.drain('a', spec, meta);
  expect(await removal.progress()).toMatchObject({ state });
  await removal.restore();
  expect(removal.a.eligible).toBe(state === 'draining');
});
