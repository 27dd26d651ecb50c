import { describe, expect, it } from 'vitest';
import { hasReadyStep } from '../src/index.js';
import { apart, GiB, rules, SOFT, together } from './support/builders.js';
import { executorsOf, cluster } from './support/cluster.js';
import {
  ballast,
  changesOf,
  dispatch,
  end,
  nodes,
  queue,
  show,
  sized,
  steps,
} from './support/moves.js';

async function queued(workloads, written, migration = {}) {
  const c = cluster({ nodes: nodes('a', 'b', 'c', 'd'), workloads }, { migration });
  expect(new Set(Object.values(changesOf(await queue(c, steps(...written)))))).toEqual(
    new Set(['QUEUED']),
  );
  return c;
}
const stale = (reason) => expect.stringContaining(`is stale: ${reason}`);

describe('parallel moves', () => {
  const five = (migration?) =>
    queued(
      ['a', 'a', 'a', 'c', 'c'].map((nodeId, at) => sized(`${at + 1}`, nodeId, 4)),
      ['1:a>b', '2:a>b', '3:a>b', '4:c>d', '5:c>d'],
      migration,
    );

  it.each([
    ['berth', {}, '124'],
    ['berth', { maxParallel: 1 }, '1'],
    ['berth', { maxParallelPerNode: 1 }, '14'],
    ['client', {}, '12345'],
    ['client', { maxParallel: 2 }, '12'],
  ])('by %s under %j are %s', async (executor, migration, ids) => {
    const status = executor === 'berth' ? 'RUNNING' : 'AWAITING_CLIENT';
    expect(Object.entries(await dispatch(await five(migration), executor))).toEqual(
      ids.split('').map((id) => [id, status]),
    );
  });

  it('refill a freed slot at once', async () => {
    const c = await five();
    await dispatch(c);
    expect([hasReadyStep(c.context(), executorsOf('berth')), await dispatch(c)]).toEqual([
      false,
      {},
    ]);
    end(c, '4');
    expect([hasReadyStep(c.context(), executorsOf('berth')), await dispatch(c)]).toEqual([
      true,
      { 5: 'RUNNING' },
    ]);
  });

  it('count one that has just started at what it uses now', async () => {
    const c = await queued([sized('1', 'a', 8), sized('2', 'c', 30)], ['1:a>b', '2:c>b']);
    show(c, { 1: { memoryMiB: 40 * GiB } });
    expect(await dispatch(c)).toEqual({ 1: 'RUNNING', 2: stale('b has 24 GiB of memory free') });
  });
});

describe('a step that needs an earlier one’s room', () => {
  async function waiting() {
    const c = await queued([sized('1', 'a', 40), sized('2', 'c', 40)], ['1:a>b', '2:c>a']);
    expect(await dispatch(c)).toEqual({ 1: 'RUNNING' });
    return c;
  }

  it('starts when that has succeeded, before any snapshot shows it', async () => {
    const c = await waiting();
    end(c, '1');
    expect(await dispatch(c)).toEqual({ 2: 'RUNNING' });
  });

  it('starts when a snapshot showed the arrival before the end was known', async () => {
    const c = await waiting();
    show(c, { 1: { nodeId: 'b' } });
    expect(await dispatch(c)).toEqual({});
    end(c, '1');
    expect(await dispatch(c)).toEqual({ 2: 'RUNNING' });
  });

  it('waits while a later snapshot contradicts the success', async () => {
    const c = await waiting();
    end(c, '1');
    show(c, {});
    expect(await dispatch(c)).toEqual({});
  });

  it('waits for an uncertain outcome to be seen', async () => {
    const c = await waiting();
    end(c, '1', 'FAILED', true);
    expect(await dispatch(c)).toEqual({});
    show(c, { 1: { nodeId: 'b' } });
    expect(await dispatch(c)).toEqual({ 2: 'RUNNING' });
  });

  it('is cancelled when that has failed', async () => {
    const c = await waiting();
    end(c, '1', 'FAILED');
    expect(await dispatch(c)).toEqual({ 2: stale('a has 24 GiB of memory free') });
  });

  it('is cancelled at once for a reason that no move can clear', async () => {
    const c = await waiting();
    c.cordon('a');
    expect(await dispatch(c)).toEqual({ 2: stale('a is cordoned') });
  });

  it('also waits for a rival to leave', async () => {
    const rival = rules(apart('g'));
    const c = await queued(
      [sized('1', 'a', 1, rival), sized('2', 'c', 1, rival)],
      ['1:a>b', '2:c>a'],
    );
    expect(await dispatch(c)).toEqual({ 1: 'RUNNING' });
    end(c, '1');
    expect(await dispatch(c)).toEqual({ 2: 'RUNNING' });
  });
});

describe('a stale step', () => {
  const workloads = [sized('1', 'a', 8), ballast('b', 8)];

  it.each([
    ['1 is gone', { 1: { state: 'finished' } }],
    ['1 is now on c', { 1: { nodeId: 'c' } }],
    ['1 is pinned', { 1: { pinned: true } }],
    ['1 is locked (backup)', { 1: { lock: 'backup' } }],
    ['b has 4 GiB of memory free', { 'on-b': { memoryMiB: 60 * GiB } }],
  ])('is cancelled, on execution or just before it runs, when %s', async (reason, change) => {
    const c = await queued(workloads, ['1:a>b']);
    show(c, change);
    expect(await dispatch(c)).toEqual({ 1: stale(reason) });
    expect(c.reservedMiB('b')).toBe(0);
    expect(changesOf(await queue(c, steps('1:a>b')))).toEqual({ 1: stale(reason) });
  });

  it('is one whose filter fails', async () => {
    const filters = [{ name: 'broken', filter: () => {} }];
    expect(await dispatch(await queued(workloads, ['1:a>b']), 'berth', { filters })).toEqual({
      1: stale('The filter "broken"'),
    });
  });

  it('is one that another plan already moves, without harm to that', async () => {
    const c = await queued(workloads, ['1:a>b']);
    const again = [{ ...steps('1:a>c')[0], id: 'again' }];
    expect(changesOf(await queue(c, again))).toEqual({ again: stale('1 is already being moved') });
    expect(await dispatch(c)).toEqual({ 1: 'RUNNING' });
  });
});

describe('queued partners', () => {
  const pair = (rule, migration?) =>
    queued(
      ['1', '2'].map((id) => sized(id, 'a', 8, rules(rule))),
      ['1,2:a>b'],
      migration,
    );

  it('follow one another through a single slot', async () => {
    const c = await pair(together('g'), { maxParallel: 1 });
    expect(await dispatch(c)).toEqual({ 1: 'RUNNING' });
    end(c, '1');
    show(c, { 1: { nodeId: 'b' } });
    expect(await dispatch(c)).toEqual({ 2: 'RUNNING' });
  });

  it.each(['1', '2'])('all stay when %s cannot go', async (id) => {
    const c = await pair(together('g', SOFT));
    show(c, { [id]: { pinned: true } });
    expect(await dispatch(c)).toEqual({ 1: stale(`${id} is pinned`), 2: stale(`${id} is pinned`) });
  });

  it('stay when the first has failed', async () => {
    const c = await pair(together('g'), { maxParallel: 1 });
    await dispatch(c);
    end(c, '1', 'FAILED');
    expect(await dispatch(c)).toEqual({ 2: stale('b has no member of "g"') });
  });

  it('succeed when the backend takes them along', async () => {
    const c = await pair(together('g'), { maxParallel: 1 });
    await dispatch(c);
    end(c, '1');
    show(c, { 2: { lock: 'migrate' } }, 0);
    expect(await dispatch(c)).toEqual({});
    show(c, { 1: { nodeId: 'b' }, 2: { nodeId: 'b', lock: null } });
    expect(await dispatch(c)).toEqual({ 2: 'SUCCEEDED' });
  });

  it('all wait when one has to', async () => {
    const workloads = [
      sized('0', 'b', 1, rules(apart('h'))),
      sized('1', 'a', 1, rules(together('g'), apart('h'))),
      sized('2', 'a', 1, rules(together('g'))),
    ];
    expect(await dispatch(await queued(workloads, ['0:b>c', '1,2:a>b']))).toEqual({ 0: 'RUNNING' });
  });
});
