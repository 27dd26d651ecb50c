import { expect, test } from 'vitest';
import { setUpRemoval } from './support.js';

const PAST_DEADLINE = 15 * 60 + 2;
const api = { id: 'api', on: ['a'] };
const logs = { id: 'logs', type: 'system', on: ['a', 'b'] };
const report = { id: 'report', type: 'batch', on: ['a'] };
const filler = { id: 'filler', cpuMhz: 4000, on: ['b'] };

const waitingFor = (text) => ({ state: 'draining', waitingFor: expect.stringContaining(text) });
const failed = (text) => ({ state: 'failed', reason: expect.stringContaining(text) });

test('cordons, then drains with a tag and no deadline, and the service moves', async () => {
  const { a, cordon, drain, progress, after, posts, cluster } = await setUpRemoval([api]);
  expect(await cordon()).toBeUndefined();
  expect(a).toMatchObject({ eligible: false });
  expect(await progress()).toEqual({ state: 'absent' });
  expect(await drain()).toBeUndefined();
  expect(JSON.parse(posts()[1].body)).toEqual({
    DrainSpec: { Deadline: 0, IgnoreSystemJobs: false },
    Meta: { drained_by: 'berth', berth_decision_id: 'd1' },
  });
  expect(await after(2)).toEqual({ state: 'drained' });
  expect(cluster.placesOf('api')).toEqual(['b']);
});

test('a drain that reads complete is not safe while a task still runs', async () => {
  const { a, start, after } = await setUpRemoval([{ ...logs, stopMs: 3_600_000 }]);
  await start();
  expect(await after(PAST_DEADLINE)).toEqual(waitingFor('to stop: default/logs.main[0]'));
  expect(a.lastDrain.status).toBe('complete');
  expect(await after(3600)).toEqual({ state: 'drained' });
});

test('ignored system jobs are not waited for, but sysbatch is', async () => {
  const jobs = [logs, { ...report, type: 'sysbatch' }];
  const options = { node_drain_ignore_system_jobs: 'true' };
  const { start, after, cluster } = await setUpRemoval(jobs, options);
  await start();
  expect(await after(60)).toEqual(waitingFor('batch work to end'));
  cluster.finish('report');
  expect(await after(0)).toEqual({ state: 'drained' });
  expect(cluster.placesOf('logs')).toEqual(['a', 'b']);
});

test('a drain whose reply was lost is not posted again', async () => {
  const { server, cordon, drain, start, posts } = await setUpRemoval([report]);
  await cordon();
  server.faults.push({ method: 'POST', connection: 'lose-reply', times: 1 });
  await expect(drain()).rejects.toThrow('failed');
  expect(await start()).toBeUndefined();
  expect(posts()).toHaveLength(2);
});

test.each(['batch', 'sysbatch'])(
  'the deadline fails the removal, and %s work lives on',
  async (type) => {
    const { a, start, after, restore, cluster } = await setUpRemoval([{ ...report, type }]);
    await start();
    expect(await after(PAST_DEADLINE - 10)).toEqual(waitingFor('batch work to end'));
    expect(await after(10)).toEqual(failed('batch work still running: default/report.main[0]'));
    await restore();
    expect(a).toMatchObject({ eligible: true, drain: undefined });
    expect(cluster.allocations).toMatchObject([{ desired: 'run', status: 'running' }]);
  },
);

async function killingBatch(jobs, changes = {}) {
  const removal = await setUpRemoval(jobs, { killBatchAtDeadline: true }, changes);
  removal.server.acl.policies.berth.namespaces['*'].push('alloc-lifecycle');
  await removal.start();
  return removal;
}

test('killBatchAtDeadline names what was cut short', async () => {
  const { after } = await killingBatch([report, { ...report, id: 'quick', endsInDrainMs: 0 }]);
  expect(await after(PAST_DEADLINE - 10)).toEqual(waitingFor('batch work to end'));
  expect(await after(10)).toEqual(waitingFor('to stop'));
  expect(await after(2)).toEqual({
    state: 'drained',
    note: 'the deadline cut batch work short: default/report.main[0]',
  });
});

test('no batch work is stopped for a removal that fails anyway', async () => {
  const { after, cluster } = await killingBatch([report, { ...api, maxParallel: 0 }]);
  expect(await after(PAST_DEADLINE)).toEqual(failed('still on the node: default/api.main[0]'));
  expect(cluster.allocations.map((one) => one.desired)).toEqual(['run', 'run']);
});

test('killBatchAtDeadline says which capability it lacks', async () => {
  const { start, after, check } = await setUpRemoval([report], { killBatchAtDeadline: true });
  expect((await check()).at(-1).fix).toContain('alloc-lifecycle');
  await start();
  expect(await after(PAST_DEADLINE)).toEqual(failed('alloc-lifecycle'));
});

test.each([
  [true, false],
  [true, true],
  [false, false],
  [false, true],
])(
  'three replicas with nowhere to go stay at two while Berth is away (requireFit: %s, killBatchAtDeadline: %s)',
  async (requireFit, killBatchAtDeadline) => {
    const jobs = [{ ...api, on: ['a', 'a', 'a'] }, filler];
    const removal = await setUpRemoval(jobs, { killBatchAtDeadline }, { requireFit });
    const { start, progress, restore, after, server, cluster } = removal;
    await start();
    for (let day = 0; day < 3; day++) server.skip(86_400);
    expect(cluster.placesOf('api')).toEqual(['a', 'a']);
    expect(await progress()).toEqual(failed('no other node has room for default/api.main[0]'));
    await restore();
    await after(2);
    expect(cluster.placesOf('api')).toEqual(['a', 'a', 'a']);
  },
);

test('a deadline of 0 waits for ever', async () => {
  const { start, after } = await setUpRemoval([report], { node_drain_deadline: '0' });
  await start();
  expect(await after(86_400)).toEqual(waitingFor('batch work to end'));
});

test('an evicted service with no room holds the node until it has some, and is healthy', async () => {
  const { a, start, after, cluster } = await setUpRemoval([{ ...api, startMs: 60_000 }, filler]);
  await start();
  expect(await after(2)).toEqual(waitingFor('room on another node for default/api.main[0]'));
  expect(a.lastDrain.status).toBe('complete');
  cluster.finish('filler');
  expect(await after(30)).toEqual(waitingFor('replacement of default/api.main[0] to be healthy'));
  expect(await after(30)).toEqual({ state: 'drained' });
});

test('such a service gets its node back in seconds, and not at the deadline', async () => {
  const { start, after, restore, cluster } = await setUpRemoval([api, filler]);
  await start();
  await after(2);
  expect(await after(12)).toEqual(failed('no other node has room for default/api'));
  await restore();
  await after(2);
  expect(cluster.placesOf('api')).toEqual(['a']);
});

test.each([{ count: 0 }, { spec: { Stop: true } }])(
  'a service that is given %j meanwhile needs no room',
  async (change) => {
    const { start, after, cluster } = await setUpRemoval([api, filler]);
    await start();
    await after(2);
    Object.assign(cluster.allocations[0].job, change);
    expect(await after(60)).toEqual({ state: 'drained' });
  },
);

test('a replacement that fails keeps the node', async () => {
  const { start, after } = await setUpRemoval([{ ...api, failsElsewhere: true }]);
  await start();
  expect(await after(2)).toEqual(failed('replacement of default/api.main[0] is not healthy'));
});

test('without requireFit, such a service holds nothing', async () => {
  const { start, after } = await setUpRemoval([api, filler], {}, { requireFit: false });
  await start();
  expect(await after(2)).toEqual({ state: 'drained' });
});

test('a replacement that has not started by the deadline keeps the node', async () => {
  const { start, after } = await setUpRemoval([{ ...api, startMs: 3_600_000 }]);
  await start();
  expect(await after(10)).toEqual(waitingFor('to be healthy'));
  expect(await after(PAST_DEADLINE)).toEqual(failed('before the replacement of default/api'));
});

test('a node that is out of touch is never called drained', async () => {
  const { a, start, after } = await setUpRemoval([api]);
  await start();
  a.status = 'disconnected';
  expect(await after(60)).toEqual(waitingFor('to stop'));
  expect(await after(PAST_DEADLINE)).toEqual(failed('the node is disconnected'));
});

test('a token that has lost a namespace starts no drain, and finishes none', async () => {
  const jobs = [{ ...api, namespace: 'hidden', stopMs: 60_000 }];
  const { server, cordon, drain, after } = await setUpRemoval(jobs);
  const hide = (hidden) =>
    (server.acl.policies.berth.namespaces.hidden = hidden ? [] : ['read-job']);
  await cordon();
  hide(true);
  await expect(drain()).rejects.toThrow('"hidden"');
  hide(false);
  await drain();
  hide(true);
  await expect(after(61)).rejects.toThrow('"hidden"');
});

test('a token that may only read is refused, with the fix', async () => {
  const { server, cordon, restore } = await setUpRemoval();
  server.acl.policies.berth.node = 'read';
  expect((await cordon()).refused).toContain('node { policy = "write" }');
  await expect(restore()).resolves.toBeUndefined();
});

test('a node that is down or gone is refused', async () => {
  const { cluster, cordon, drain, progress, restore, posts } = await setUpRemoval();
  cluster.terminate('a');
  expect(await cordon()).toEqual({ refused: 'the node is down' });
  cluster.purge('a');
  expect(await drain()).toEqual({ refused: 'Nomad no longer knows the node' });
  expect(await progress()).toEqual(failed('no longer knows'));
  await restore();
  expect(posts()).toEqual([]);
});

test.each([
  ['makes a node that it drained eligible', {}, true],
  ['leaves a node that was ineligible before as it is', { wasCordoned: true }, false],
])('without node_purge it %s, once that is down', async (_, changes, eligible) => {
  const { a, cluster, start, after, readmit } = await setUpRemoval([], {}, changes);
  await start();
  expect(await after(1)).toEqual({ state: 'drained' });
  expect([await readmit(), a.eligible]).toEqual([false, false]);
  cluster.terminate('a');
  expect([await readmit(), await readmit(), a.eligible]).toEqual([true, true, eligible]);
});

test('purges only when asked to, and only a node that is down', async () => {
  expect((await setUpRemoval()).drainer).not.toHaveProperty('purge');
  const { a, cluster, purge, posts } = await setUpRemoval([], { node_purge: 'true' });
  expect(await purge()).toBe(false);
  a.status = 'disconnected';
  expect(await purge()).toBe(false);
  cluster.terminate('a');
  expect([await purge(), await purge()]).toEqual([true, true]);
  expect(posts()).toHaveLength(1);
  expect(cluster.nodes).not.toContain(a);
});

test("a proxy's 404 does not mean that the node is gone", async () => {
  const { server, purge } = await setUpRemoval([], { node_purge: true });
  server.faults.push({ status: 404, body: 'Not Found' });
  await expect(purge()).rejects.toThrow('404');
});
