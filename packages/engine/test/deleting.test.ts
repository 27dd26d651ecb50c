import { describe, expect, it } from 'vitest';
import { ledgerEntries } from '../src/index.js';
import { ask, askAndConfirm, forget, heldGiB, replace, sizeOf } from './support/altering.js';
import { apart, GiB, guest, rules, vm } from './support/builders.js';
import { cluster } from './support/cluster.js';
import { nodes, queue, steps } from './support/moves.js';

const old = { name: 'vm-1', uid: 'first' };
const twin = vm('twin', rules(apart('g')));

/** Workload 1 has a tenant, a rule and a cooldown. */
async function known(shown = old) {
  const c = cluster({ nodes: nodes('a') });
  await c.settle('1', rules(apart('g')), { tenant: 't', shown });
  c.record([{ type: 'cooldown.started', workloadId: '1', reason: 'moved', until: c.now + 1e7 }]);
  return c;
}

const traces = async (c) => ({
  verdict: await c.verdict(twin, { tenant: 't' }),
  owner: c.state.ownerOf('1'),
  cooling: c.state.ledger.workloadCooldowns.has('1'),
});
const KEPT = { verdict: 'AFFINITY_APART', owner: 't', cooling: true };
const NONE = { verdict: 'DECIDED', owner: undefined, cooling: false };

describe.each([
  ['forgetting a workload', (c) => forget(c, '1')],
  ['leaving the snapshots', (c) => replace(c, [])],
  ['finishing', (c) => replace(c, [guest('1', 'a', { ...old, state: 'finished' })])],
  ['giving its id to another uid', (c) => replace(c, [guest('1', 'a', { ...old, uid: 'second' })])],
  [
    'giving its id to another name and size',
    (c) => replace(c, [guest('1', 'a', { name: 'other', memoryMiB: GiB })]),
  ],
])('%s', (_, end) => {
  it('ends its rules, its owner and its cooldown, once', async () => {
    const c = await known();
    expect(await traces(c)).toEqual(KEPT);
    end(c);
    expect(await traces(c)).toEqual(NONE);
    expect(end(c)).toEqual([]);
  });

  it('ends its resizes, whether held or confirmed', async () => {
    const c = await known();
    await askAndConfirm(c, sizeOf('1', 8));
    await ask(c, sizeOf('1', 16));
    end(c);
    expect([heldGiB(c), ledgerEntries(c.state)]).toEqual([0, []]);
  });
});

it.each([
  ['renamed', { name: 'other' }],
  ['stopped and resized', { name: 'vm-1', state: 'stopped', memoryMiB: GiB }],
])('a workload that is %s is still the same', async (_, fields) => {
  const c = await known({ name: 'vm-1' });
  replace(c, [guest('1', 'a', fields)]);
  expect(await traces(c)).toEqual(KEPT);
});

it('a new workload that is confirmed under the id inherits nothing, even before a snapshot', async () => {
  const c = await known();
  const resize = await ask(c, sizeOf('1', 16));
  c.confirm(await c.reserve(vm('new'), { tenant: 'u' }), '1');
  expect(await traces(c)).toEqual({ ...NONE, owner: 'u' });
  expect([c.statusOf(resize.id), heldGiB(c)]).toEqual(['RELEASED', 4]);
});

it("the old workload's leaving does not end the new one's hold", async () => {
  const c = await known();
  const id = await c.reserve(vm('new'));
  c.confirm(id, '1');
  replace(c, []);
  expect([c.statusOf(id), heldGiB(c)]).toEqual(['CONFIRMED', 4]);
});

it('one that is deleted before it ever ran frees its hold at once', async () => {
  const c = cluster({ nodes: nodes('a') });
  const id = await c.reserve(vm('new'));
  c.confirm(id, '1');
  replace(c, [guest('1', 'a', { state: 'stopped' })]);
  replace(c, []);
  expect([c.statusOf(id), heldGiB(c)]).toEqual(['EXPIRED', 0]);
});

it('forgetting cancels a queued move, and frees its target', async () => {
  const c = cluster({ nodes: nodes('a', 'b'), workloads: [guest('1', 'a')] });
  await queue(c, steps('1:a>b'));
  expect(heldGiB(c, 'b')).toBe(4);
  forget(c, '1');
  expect(heldGiB(c, 'b')).toBe(0);
});
