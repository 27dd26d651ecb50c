import { describe, expect, it } from 'vitest';
import { cancelRemovals, endRemoval, siblingsAreCordoned } from '../src/index.js';
import { GiB, guest, node, vm } from './support/builders.js';
import { keptBy, removed, scaling } from './support/scaling.js';

const web = (id, more = {}) => node(id, { poolId: 'p', labels: { class: 'web' }, ...more });
const withA = (more, ...others) => ({ nodes: [web('a', more), web('b'), ...others] });
const pools = [{ id: 'p', minNodes: 0 }];
const CORDONED = withA({ status: 'cordoned' });

async function removingA(executor, policy = {}, more = {}) {
  const c = scaling({ ...withA({}), workloads: [guest('w', 'a')], ...more }, { scaleIn: policy });
  const { ids, decisionId } = await c.remove(await c.scaleIn(), executor);
  const [actionId] = ids;
  const stage = (name) =>
    c.record([{ type: 'removal.staged', actionId, stage: name, stagedAt: c.now }]);
  return { c, id: actionId, decisionId, stage };
}

describe('executing a plan', () => {
  it.each([
    ['is gone', { nodes: [web('b')], workloads: [] }],
    ['is gone', withA({ createIndex: 9 })],
    ['is offline', withA({ status: 'offline' })],
    ['is protected', withA({ protected: true })],
    ['lacks the label', withA({ labels: {} })],
    ['shares its pool with new', withA({}, web('new', { status: 'joining' }))],
    ['has work that does not fit', { nodes: [web('a'), web('b', { cpuCores: 1 })] }],
  ])('keeps a node that now %s', async (why, changes) => {
    const policy = { scaleIn: { waitFor: ['joining'] } };
    const c = scaling({ ...withA({}), workloads: [guest('w', 'a')] }, policy);
    const answer = await c.scaleIn(1, { nodeSelector: { class: 'web' } });
    c.observe(changes);
    expect((await c.remove(answer)).stale).toEqual([expect.stringContaining(`a ${why}`)]);
    expect(c.state.ledger.poolCooldowns.size).toBe(0);
  });

  it('does not wait for a node that the selector leaves out', async () => {
    const inventory = withA({}, web('new', { status: 'joining', labels: {} }));
    const c = scaling(inventory, { scaleIn: { waitFor: ['joining'] } });
    const answer = await c.scaleIn(1, { nodeSelector: { class: 'web' } });
    expect(await c.remove(answer)).toMatchObject({ ids: ['d1-0'], stale: [] });
  });

  it('holds room for the work, until a snapshot shows that it has left', async () => {
    const { c } = await removingA('client', { cooldownSeconds: 0 });
    expect(await c.nodeFor(vm('large', { memoryMiB: 61 * GiB }))).toBeNull();
    expect(keptBy(await c.scaleIn())).toEqual({ NODE_DRAINING: ['a'], RECEIVING: ['b'] });
    c.observe({ workloads: [guest('w2', 'b')] });
    expect(c.reservedMiB('b')).toBe(0);
  });

  it('cools the pool down for five minutes, unless it is cancelled', async () => {
    const { c, decisionId } = await removingA('client', {}, { workloads: [], pools });
    const patient = c.rebuilt();
    patient.pass(299);
    expect((await patient.scaleIn()).outcome).toBe('COOLING_DOWN');
    patient.pass(1);
    expect(removed(await patient.scaleIn())).toEqual(['b']);

    c.record(cancelRemovals(c.context(), decisionId, 'Not now.'));
    expect(removed(await c.scaleIn())).toEqual(['a']);
  });
});

describe('the second look', () => {
  it('finds homes for work that has landed meanwhile', async () => {
    const { c, id } = await removingA('berth');
    c.observe({ ...CORDONED, workloads: [guest('w', 'a'), guest('x', 'a', { cpuCores: 14 })] });
    expect((await c.lookAgain(id)).homes).toMatchObject([{ workloadId: 'w' }, { workloadId: 'x' }]);
  });

  it.each([
    ['does not fit', { workloads: [guest('w', 'a'), guest('x', 'b', { cpuCores: 15 })] }],
    ['pinned', { workloads: [guest('x', 'a', { pinned: true })] }],
    ['minimum of 2', { pools: [{ id: 'p', minNodes: 2 }] }],
    ['is draining', withA({ status: 'draining' })],
    ['put back to work', withA({ status: 'ready' })],
  ])('objects: %s', async (why, changes) => {
    const { c, id } = await removingA('berth');
    c.observe({ ...CORDONED, ...changes });
    expect((await c.lookAgain(id)).reason).toContain(why);
  });

  it('waits for each node of the plan to be cordoned, or to drop out', async () => {
    const c = scaling({ nodes: ['a', 'b', 'c'].map((id) => web(id)), pools });
    const { ids } = await c.remove(await c.scaleIn(3), 'berth');
    const mayDrain = () => siblingsAreCordoned(c.context(), c.removal(ids[0]));
    for (const actionId of ids.slice(0, 2))
      c.record([{ type: 'removal.staged', actionId, stage: 'cordoned', stagedAt: c.now }]);
    expect(mayDrain()).toBe(false);
    c.endRemoval(ids[2], 'FAILED');
    expect(mayDrain()).toBe(true);
  });
});

describe('a drained node', () => {
  async function drained() {
    const { c, id, stage } = await removingA('client');
    stage('drained');
    c.observe({ ...CORDONED, workloads: [guest('agent', 'a', { system: true })] });
    expect(c.removal(id).status).toBe('AWAITING_CLIENT');
    return { c, id };
  }

  it.each([
    ['is ready again', withA({})],
    ['has registered anew', withA({ status: 'cordoned', createIndex: 9 })],
    ['has got work between two snapshots', { workloads: [guest('late', 'a')] }],
  ])('is no longer safe to terminate once it %s', async (_, changes) => {
    const { c, id } = await drained();
    expect(c.observe(changes)).toMatchObject([{ status: 'CANCELLED' }]);
    expect(c.removal(id).followUp).toBeUndefined();
  });

  it('is no capacity after its termination, although snapshots still show it', async () => {
    const { c, id } = await drained();
    c.endRemoval(id, 'SUCCEEDED');
    c.observe({}, 600);
    expect(c.state.statusOf(0).status).toBe('draining');
    c.observe({ nodes: [web('b')], workloads: [] });
    expect(c.state.ledger.removals.size).toBe(0);
  });

  it.each([
    ['offline', 'SUCCEEDED'],
    ['cordoned', 'FAILED'],
  ])('that is %s at the timeout has %s', async (status, outcome) => {
    const { c, id } = await drained();
    c.observe(withA({ status }));
    c.pass(4 * 3600);
    expect(c.removal(id).status).toBe(outcome);
  });
});

describe('a node that was reported terminated', () => {
  async function terminated({ isDrained = false, purges = false } = {}) {
    const { c, id, stage } = await removingA('client', {}, { workloads: [] });
    if (isDrained) stage('drained');
    c.record(endRemoval(c.context(), c.removal(id), { status: 'SUCCEEDED', reason: null, purges }));
    return { c, status: () => c.state.statusOf(0).status };
  }

  it('is not believed ready by snapshots that may lag, until an hour has passed', async () => {
    const { c, status } = await terminated();
    c.observe({}, 3500);
    expect(status()).toBe('draining');
    c.observe({}, 101);
    expect(status()).toBe('ready');
  });

  it.each(['ready', 'cordoned'])('that was seen down is %s as soon as it says so', async (next) => {
    const { c, status } = await terminated();
    c.observe(withA({ status: 'offline' }));
    c.observe(withA({ status: next }));
    expect(status()).toBe(next);
  });

  it.each([
    ['is made ready in the backend', withA({})],
    ['registers anew', withA({ createIndex: 9 })],
  ])('is back, and is not purged, once it %s after a drain', async (_, changes) => {
    const { c, status } = await terminated({ isDrained: true, purges: true });
    c.observe(CORDONED);
    expect(status()).toBe('draining');
    expect(c.observe(changes)).toMatchObject([{ type: 'action.followedUp' }, {}]);
    expect([status(), c.state.ledger.removals.size]).toEqual(['ready', 0]);
  });

  it('is taken back by an uncordon', async () => {
    const { c, status } = await terminated();
    c.cordon('a');
    c.uncordon('a');
    expect(status()).toBe('ready');
    expect(c.uncordon('a')).toEqual([]);
  });
});

it('an uncordon of a node that is being removed names the decision to cancel', async () => {
  const { c, decisionId } = await removingA('client');
  expect(() => c.uncordon('a')).toThrow(`decision ${decisionId} is removing "a"; cancel`);
  expect(c.uncordon('b')).toEqual([]);
});

it('a node that Berth has touched is not picked again until it is seen restored', async () => {
  const { c, id, stage } = await removingA('berth', { cooldownSeconds: 0 });
  stage('cordoned');
  c.endRemoval(id, 'FAILED');
  c.observe();
  expect(c.removal(id).followUp).toBe('restore');
  expect(keptBy(await c.scaleIn(2)).RESTORING).toEqual(['a']);
  c.followUp(id);
  c.observe();
  expect(removed(await c.scaleIn())).toEqual(['a']);
});
