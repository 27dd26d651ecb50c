import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { compareIds } from '@berth/sdk';
import { node, vm, workload } from '@berth/testkit';
import { describe, expect, test } from 'vitest';
import { statusesOf } from './support/client.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const PLUGIN = fileURLToPath(new URL('support/scripted-backend.mjs', import.meta.url));
globalThis.scriptedBackends = new Map();

const SIZE = { cpuCores: 4, memoryMiB: 8192 };
const outage = () => Promise.reject(new Error('429 Too Many Requests'));
const loseReply = (usual) => (usual(), outage());
const sometimes = (times, script) => (usual) => (times-- > 0 ? script(usual) : usual());

/**
 * A backend in memory. `script['drain a']` takes over that call, and is given its usual effect.
 * `calls` lists those that began, and `done` those that took effect.
 */
function backendOf({ nodes = [], workloads = [], pools = [], pending = [], terminates }) {
  const backend = { nodes, workloads, pools, pending, script: {}, calls: [], done: [], sizes: {} };
  const drains = new Map();
  const mark = (id, status) => void (nodes.find((one) => one.id === id).status = status);
  const effects = {
    read() {
      const ids = new Set([
        ...pools.map(({ id }) => id),
        ...nodes.flatMap(({ poolId }) => poolId ?? []),
      ]);
      const shrinkable = [...ids].map((id) => ({
        id,
        minNodes: 0,
        ...pools.find((pool) => pool.id === id),
      }));
      return { inventory: structuredClone({ nodes, workloads, pools: shrinkable, pending }) };
    },
    cordon: ({ nodeId }) => mark(nodeId, 'cordoned'),
    drain: ({ nodeId, decisionId }) => (drains.set(nodeId, decisionId), mark(nodeId, 'draining')),
    restore({ nodeId, unanswered, wasRestored }) {
      const { status = 'ready' } = nodes.find((one) => one.id === nodeId);
      const undid = status === 'draining' || drains.has(nodeId) ? 'drain' : 'cordon';
      if (status === 'ready' || (wasRestored && !unanswered.includes(undid))) return undefined;
      drains.delete(nodeId);
      mark(nodeId, 'ready');
      return { undid };
    },
    purge: () => true,
    'terminator.obstacle': () => undefined,
    'terminator.prepare': ({ nodeId }) => ({ ticket: nodeId }),
    'terminator.send': (_, ticket) =>
      void nodes.splice(
        nodes.findIndex((one) => one.id === ticket),
        1,
      ),
    'terminator.progress': (_, ticket) => ({
      state: nodes.some((one) => one.id === ticket) ? 'absent' : 'deleted',
    }),
    prepare: ({ poolId, count }) => ({ ticket: `${(backend.sizes[poolId] ?? 0) + count}` }),
    send: ({ poolId }, ticket) => void (backend.sizes[poolId] = Number(ticket)),
    progress({ nodeId, decisionId, poolId }, ticket) {
      if (poolId) return { state: backend.sizes[poolId] >= Number(ticket) ? 'ordered' : 'absent' };
      if (drains.get(nodeId) !== decisionId) return { state: 'absent' };
      mark(nodeId, 'cordoned');
      return { state: 'drained' };
    },
  };
  const id = randomUUID();
  globalThis.scriptedBackends.set(id, async (name, order, ticket) => {
    const call = `${name} ${order?.nodeId ?? order?.flavorId ?? ''}`.trim();
    const usual = () => (backend.done.push(call), effects[name](order, ticket));
    backend.calls.push(call);
    return (backend.script[call] ?? usual)(usual);
  });
  return Object.assign(backend, {
    cluster: { id: 'c', connector: 'scripted', options: { id, terminates }, pollSeconds: 0.6 },
    count: (call, among = backend.done) => among.filter((one) => one === call).length,
    statuses: () => Object.fromEntries(nodes.map((one) => [one.id, one.status ?? 'ready'])),
    reaches: (...calls) => eventually(() => backend.calls).toEqual(expect.arrayContaining(calls)),
  });
}

async function connected(inventory, { script = {}, policy = {} } = {}) {
  const [world, backend] = [await newWorld(), backendOf(inventory)];
  Object.assign(backend.script, script);
  const cluster = { ...backend.cluster, policy, maxSnapshotAgeSeconds: 3600 };
  const config = { plugins: [PLUGIN], clusters: [cluster] };
  const served = {
    world,
    backend,
    api: await world.serve(config),
    async restart(meanwhile) {
      await served.api.stop();
      meanwhile();
      served.api = await world.serve(config);
    },
    remove: async (count, more = {}) =>
      served.api.execute((await served.api.scaleIn('c', { count, ...more })).id),
    order: async (poolId, flavorId, count) =>
      served.api.execute(
        (await served.api.scaleOut('c', { manual: { poolId, flavorId, count } })).id,
      ),
    /** By node or flavor. */
    actions: async () =>
      Object.fromEntries(
        (await served.api.actions('c')).map((one) => [one.nodeId ?? one.flavorId, one]),
      ),
    become: (expected) => eventually(served.actions).toMatchObject(expected),
  };
  return served;
}

const nodesNamed = (...ids) => ({ nodes: ids.map((id) => node(id, { poolId: id })) });
const poolsOf = (flavorsByPool) => ({
  pools: Object.entries(flavorsByPool).map(([id, ids]) => ({
    id,
    flavors: ids.map((flavorId) => ({ id: flavorId, ...SIZE })),
  })),
});
const DRAINED = { status: 'AWAITING_CLIENT', stage: 'DRAINED' };
const ended = (status, why) => ({
  status,
  failure: expect.stringContaining(why),
  followingUp: false,
});
const stillDraining = () => ({ state: 'draining', waitingFor: 'a batch job' });

test('no node is drained until all are cordoned, and one that a batch job landed on is put back', async () => {
  const { backend, remove, become, api } = await connected(nodesNamed('a', 'b', 'c'));
  backend.script['cordon b'] = (usual) => (backend.workloads.push(workload('batch', 'b')), usual());
  backend.script['cordon c'] = sometimes(1, loseReply);
  const plan = await remove(3, { strategy: { name: 'empty' } });
  await become({ a: DRAINED, b: ended('CANCELLED', 'it has batch'), c: DRAINED });

  expect(backend.statuses()).toEqual({ a: 'cordoned', b: 'ready', c: 'cordoned' });
  expect(backend.calls).not.toContain('drain b');
  expect(backend.done.indexOf('drain a')).toBeGreaterThan(backend.done.lastIndexOf('cordon c'));
  expect(await api.replay(plan.id)).toMatchObject({ identical: true });
});

test('a failure at any stage puts the node back, and a lost reply repeats no drain', async () => {
  const ids = ['cordon', 'drain', 'progress', 'unrestored', 'lost', 'reopened'];
  const replaced = () => ({ state: 'failed', reason: 'Its drain was replaced.' });
  const refuse = () => ({ refused: 'An operator is draining it.' });
  const { backend, remove, become } = await connected(nodesNamed(...ids), {
    script: {
      'cordon cordon': refuse,
      'drain drain': refuse,
      'progress progress': replaced,
      'progress unrestored': replaced,
      'restore unrestored': sometimes(1, outage),
      'drain lost': loseReply,
      // An operator undoes the cordon at once.
      'cordon reopened': () => undefined,
    },
  });
  await remove(ids.length);
  await become({
    cordon: ended('FAILED', 'An operator'),
    drain: ended('FAILED', 'An operator'),
    progress: ended('FAILED', 'was replaced'),
    unrestored: ended('FAILED', 'was replaced'),
    lost: DRAINED,
    reopened: ended('CANCELLED', 'put back to work'),
  });
  expect(ids.filter((id) => backend.statuses()[id] !== 'ready')).toEqual(['lost']);
  expect([backend.count('drain lost'), backend.count('drain reopened')]).toEqual([1, 0]);
});

/** Each node's removal is held at the stage that it is named after. */
async function heldAtEachStage(more = {}) {
  const stages = ['requesting', 'draining', 'drained', 'cordoning', 'cordoned'];
  const served = await connected(
    { ...nodesNamed(...stages), ...more },
    {
      script: {
        'drain requesting': outage,
        'progress requesting': outage,
        'progress draining': stillDraining,
        'cordon cordoning': loseReply,
      },
    },
  );
  served.backend.nodes.forEach((one, at) => (one.labels = { plan: at < 3 ? 'one' : 'two' }));
  const plans = [];
  for (const plan of ['one', 'two']) plans.push(await served.remove(3, { nodeSelector: { plan } }));
  await served.become(Object.fromEntries(stages.map((id) => [id, { stage: id.toUpperCase() }])));
  const each = (expected) => Object.fromEntries(stages.map((id) => [id, expected]));
  return { ...served, served, plans, each };
}

test('a cancel at any stage puts the node back, also when a request arrives late', async () => {
  const { backend, api, world, plans, each, become } = await heldAtEachStage();
  const cancels = plans.map(({ id }) => api.cancel(id));
  await become({ requesting: { waitingFor: expect.stringContaining('unanswered') } });
  world.skip(3000);
  backend.nodes[0].status = 'draining';
  await eventually(backend.statuses).toEqual(each('ready'));
  world.skip(600);
  await become(each(ended('CANCELLED', 'cancelled by')));
  await Promise.all(cancels);
  expect(backend.statuses()).toEqual(each('ready'));
  expect((await api.cluster('c')).cooldowns).toEqual([]);
});

test('a request that was given up on and repeated is still undone when it arrives, also after a restart', async () => {
  const served = await connected(nodesNamed('cordon', 'drain'), {
    script: {
      'cordon cordon': sometimes(1, outage),
      'drain drain': sometimes(1, outage),
      'progress cordon': () => ({ state: 'failed', reason: 'It has no room.' }),
      'progress drain': (usual) =>
        backend.count('drain drain') > 0 ? { state: 'failed', reason: 'It has no room.' } : usual(),
    },
  });
  const { backend, world, remove, become } = served;
  await remove(2);
  const watching = { status: 'FAILED', waitingFor: expect.stringContaining('unanswered') };
  await become({ cordon: watching, drain: watching });
  await served.restart(() => {
    world.skip(600);
    backend.nodes[0].status = 'cordoned';
    backend.nodes[1].status = 'draining';
  });
  await eventually(backend.statuses).toEqual({ cordon: 'ready', drain: 'ready' });
  // The one cordon that was on its way has come, so any other is an operator's.
  await become({ cordon: { followingUp: false }, drain: { followingUp: true } });
});

test('a restart at any stage resumes, and drains each node and sends each order once', async () => {
  const pools = poolsOf({ p: ['unprepared'], q: ['unsent'], r: ['unanswered'] });
  const { backend, world, served, each, become } = await heldAtEachStage(pools);
  Object.assign(backend.script, {
    'prepare unprepared': outage,
    'send unsent': outage,
    'send unanswered': loseReply,
    'progress unanswered': outage,
  });
  for (const { id, flavors } of backend.pools) await served.order(id, flavors[0].id, 2);
  await backend.reaches('prepare unprepared', 'send unsent', 'send unanswered');
  await served.restart(() => ((backend.script = {}), world.skip(5)));

  const taken = { waitingFor: '2 nodes to become usable' };
  await become({ ...each(DRAINED), unprepared: taken, unsent: taken, unanswered: taken });
  expect(backend.nodes.map(({ id }) => backend.count(`drain ${String(id)}`))).toEqual([
    1, 1, 1, 1, 1,
  ]);
  expect(backend.sizes).toEqual({ p: 2, q: 2, r: 2 });
  expect(backend.done.filter((call) => call.startsWith('send'))).toHaveLength(3);
});

test('a record is purged only after the report, and a node put back to work is not to be terminated', async () => {
  const { backend, api, remove, become, actions } = await connected(
    nodesNamed('gone', 'back', 'kept'),
    {
      script: { 'purge gone': sometimes(1, () => false) },
    },
  );
  await remove(3);
  await become({ gone: DRAINED, back: DRAINED, kept: DRAINED });
  backend.nodes[1].status = 'ready';
  await become({ back: ended('CANCELLED', 'no longer safe to terminate') });
  expect(backend.calls.filter((call) => call.startsWith('purge'))).toEqual([]);

  const { gone, back, kept } = await actions();
  await expect(api.report(back.id, 'SUCCEEDED')).rejects.toThrow('is CANCELLED');
  await api.report(gone.id, 'SUCCEEDED');
  await api.report(kept.id, 'FAILED');
  await become({ gone: { status: 'SUCCEEDED', followUp: 'The record of gone is purged.' } });
  expect(backend.calls.filter((call) => /^(purge|restore)/.test(call)).sort(compareIds)).toEqual([
    'purge gone',
    'purge gone',
    'restore kept',
  ]);
});

test("a pause puts back a schedule's undrained node, and stops its unsent order", async () => {
  const schedule = { mode: 'auto', intervalSeconds: 1 };
  const { backend, api, world, become } = await connected(
    {
      ...nodesNamed('a'),
      pools: [{ id: 'p', flavors: [{ id: 'f', ...SIZE, labels: { new: 'yes' } }] }],
      pending: [vm('pod', { nodeSelector: { new: 'yes' } })],
    },
    {
      policy: { scaleIn: { schedule: { ...schedule, holdRounds: 1 } }, scaleOut: { schedule } },
      script: { 'cordon a': loseReply, 'prepare f': outage },
    },
  );
  await backend.reaches('cordon a', 'prepare f');
  await api.pause();
  backend.script = {};
  world.skip(3600);
  await become({ a: ended('CANCELLED', 'paused'), f: ended('CANCELLED', 'paused') });
  expect([backend.statuses(), backend.sizes]).toEqual([{ a: 'ready' }, {}]);
});

test('a pool is written to one order at a time, and throttling starts no cooldown', async () => {
  const { backend, api, world, order, become } = await connected(
    poolsOf({ p: ['first', 'second'], q: ['other'] }),
    { script: { 'prepare first': outage } },
  );
  await order('p', 'first', 2);
  await order('p', 'second', 3);
  await order('q', 'other', 1);
  await become({
    first: { waitingFor: '429 Too Many Requests' },
    second: { waitingFor: 'an earlier order in its pool' },
  });
  await eventually(() => backend.sizes).toEqual({ q: 1 });

  backend.script = { 'send first': loseReply };
  await become({ first: { waitingFor: '2 nodes to become usable' } });
  expect(backend.sizes).toEqual({ p: 2, q: 1 });
  world.skip(40);
  await eventually(() => backend.sizes).toEqual({ p: 5, q: 1 });
  expect(backend.count('send first')).toBe(1);

  backend.script = { 'send other': outage };
  const throttled = await order('q', 'other', 1);
  await eventually(() => backend.count('send other', backend.calls)).toBe(2);
  const add = (poolId, flavorId, count) => {
    for (let nth = 0; nth < count; nth++)
      backend.nodes.push(node(`${flavorId}${nth}`, { ...SIZE, poolId, flavorId }));
  };
  add('p', 'first', 2);
  add('p', 'second', 3);
  add('q', 'other', 1);
  await eventually(() => api.actions('c', { status: 'SUCCEEDED' })).toHaveLength(3);
  world.skip(900);
  await eventually(async () => statusesOf(await api.decision(throttled.id))).toEqual(['FAILED']);
  expect((await api.cluster('c')).cooldowns).toEqual([]);
});

describe('with a terminator', () => {
  const terminating = (inventory, script, policy = {}) =>
    connected({ ...inventory, terminates: true }, { script, policy });

  test('a machine is deleted once across a restart, and a node that cannot be deleted is given back', async () => {
    const { backend, remove, become, ...served } = await terminating(nodesNamed('a', 'b', 'c'), {
      'terminator.send a': loseReply,
      'terminator.progress a': outage,
      'terminator.obstacle b': () => 'it is a subscription',
      'terminator.send c': () => ({ refused: 'the pool was resized' }),
    });
    await remove(3);
    await backend.reaches('terminator.progress a');
    await become({
      a: { status: 'RUNNING', stage: 'TERMINATING' },
      c: ended('FAILED', 'was resized'),
    });
    await served.restart(() => delete backend.script['terminator.progress a']);
    await become({ a: { status: 'SUCCEEDED' }, b: ended('FAILED', 'a subscription') });

    expect([backend.statuses(), backend.count('terminator.send a')]).toEqual([
      { b: 'ready', c: 'ready' },
      1,
    ]);
    expect(backend.calls).not.toContain('cordon b');
    expect((await served.actions()).a.history.map(({ status }) => status)).not.toContain(
      'AWAITING_CLIENT',
    );
  });

  test("a pause gives back the node of a schedule's drain", async () => {
    const policy = { scaleIn: { schedule: { mode: 'auto', holdRounds: 1 } } };
    const { backend, api, become } = await terminating(
      nodesNamed('a'),
      { 'progress a': stillDraining },
      policy,
    );
    await become({ a: { stage: 'DRAINING' } });
    await api.send('mutation { pauseAutomation(clusterId: "c") { id } }');
    await become({ a: ended('CANCELLED', 'paused') });
    expect(backend.statuses()).toEqual({ a: 'ready' });
  });

  test('a pool takes one change at a time', async () => {
    const nodes = ['a', 'b'].map((id) => node(id, { poolId: 'p', flavorId: 'old' }));
    const { backend, remove, order, become } = await terminating(
      { nodes, ...poolsOf({ p: ['old', 'new'] }) },
      {
        'terminator.progress a': () => ({ state: 'requested' }),
      },
    );
    await remove(2);
    await become({ a: { stage: 'TERMINATING' } });
    await order('p', 'new', 1);
    await become({
      new: { waitingFor: expect.stringContaining('in its pool') },
      b: { waitingFor: 'an order in its pool to end' },
    });
    expect(backend.calls).not.toContain('prepare new');

    backend.script['terminator.progress a'] = () => ({ state: 'deleting' });
    await backend.reaches('send new');
    expect(backend.calls).not.toContain('terminator.prepare b');
    backend.nodes.push(node('c', { poolId: 'p', flavorId: 'new' }));
    await become({ a: { stage: 'DELETING' }, b: { status: 'SUCCEEDED' } });
  });

  test('a cancel gives a node back only once no request can arrive, and never one that is being deleted', async () => {
    const { backend, world, api, remove, become } = await terminating(nodesNamed('a', 'b'), {
      'terminator.send a': outage,
      'terminator.send b': () => undefined,
      'terminator.progress b': () => ({ state: 'deleting' }),
    });
    const plan = await remove(2);
    await become({ a: { stage: 'TERMINATING' }, b: { stage: 'DELETING' } });
    await api.cancel(plan.id);
    await become({
      a: { status: 'RUNNING', waitingFor: expect.stringContaining('may still arrive') },
    });
    expect(backend.statuses()).toEqual({ a: 'cordoned', b: 'cordoned' });

    world.skip(14_000);
    await become({ a: ended('CANCELLED', 'cancelled by') });
    world.skip(400);
    await become({ b: ended('FAILED', 'stays cordoned') });
    expect(backend.statuses()).toEqual({ a: 'ready', b: 'cordoned' });
  });
});
