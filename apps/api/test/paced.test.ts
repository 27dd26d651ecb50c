import { expect, test } from 'vitest';
import { Budget } from '../src/platform/budget.js';
import { FairQueue } from '../src/platform/fair-queue.js';
import { serialize } from '../src/platform/graphql/serialize.js';
import { UnreadReplies } from '../src/platform/unread-replies.js';
import { nextTurn } from '../src/platform/pace.js';
import { paced } from '../src/platform/paced.js';

const MIB = 2 ** 20;

test('a batch may rest between its steps, and a single placement never does', async () => {
  const steps = [];
  const ask = async () => steps.push('ask');
  const { runner } = paced(
    { runner: { ask, filter: ask, measure: ask, objective: ask } },
    { rest: async () => steps.push('rest') },
  );
  for (let step = 0; step < 3; step++) await runner.ask();
  expect(steps.join(' ')).toBe('ask rest ask rest ask');
});

test('owners take turns on the event loop', async () => {
  const served = [];
  await Promise.all(
    ['a', 'a', 'a', 'b', 'c'].map((owner) => nextTurn(owner).then(() => served.push(owner))),
  );
  expect(served.join('')).toBe('abcaa');
});

test('no owner and no cluster takes every slot, and a newcomer passes a backlog', async () => {
  const queue = new FairQueue({ total: 3, perOwner: 2, perCluster: 1 });
  const running = new Map();
  const jobs = ['a 1', 'a 2', 'a 3', 'a 4', 'b 1', 'b 5', 'c 6'];
  for (const job of jobs) {
    const [owner, clusterId] = job.split(' ');
    void queue.enter({ owner, clusterId }).then((leave) => running.set(job, leave));
  }
  await nextTurn('');
  expect([...running.keys()]).toEqual(['a 1', 'a 2', 'b 5']);
  running.get('a 2')();
  await nextTurn('');
  expect([...running.keys()].slice(3)).toEqual(['c 6']);
});

test('a budget binds each owner and all of them, and counts a release once', () => {
  const budget = new Budget({ what: 'are open', perOwner: 2, total: 3 });
  const [release] = ['a', 'a', 'b'].map((owner) => budget.take(owner));
  expect(() => budget.take('a')).toThrow('2 are open for this client');
  expect(() => budget.take('c')).toThrow('3 are open on this server');
  release();
  release();
  budget.take('c');
  expect(() => budget.take('c')).toThrow('on this server');
});

test("unread replies refuse only their own client, and far past the budget that client's oldest go", () => {
  const unread = new UnreadReplies();
  const cut = [];
  const hold = (owner, name) =>
    unread.hold(owner, { bytes: 60 * MIB, cutOff: () => cut.push(name) });
  for (const name of ['a1', 'a2', 'a3']) hold('a', name);
  expect(cut).toEqual(['a1']);
  expect(() => unread.requireRoom('a')).toThrow('120 MiB');
  for (const owner of 'bcdefg') hold(owner, owner);
  expect(() => unread.requireRoom('b')).toThrow('60 MiB');
  expect(() => unread.requireRoom('newcomer')).not.toThrow();
  hold('h', 'h');
  expect(cut).toEqual(['a1', 'a2']);
});

test('JSON that is written in parts is the same as JSON.stringify gives', async () => {
  const rows = Array.from({ length: 9000 }, (_, at) => ({ at, text: '"é😀\n', gone: undefined }));
  const pauses = [];
  const shared = await serialize(rows, async () => {});
  const value = { gone: undefined, list: [undefined, null, new Date(0), rows], shared, none: {} };
  const { chunks } = await serialize(value, async (bytes) => void pauses.push(bytes));
  expect(Buffer.concat(chunks).toString()).toBe(JSON.stringify({ ...value, shared: rows }));
  expect(Math.max(...pauses)).toBeLessThan(100_000);
});
