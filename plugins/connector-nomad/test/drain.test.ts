import { expect, test } from 'vitest';
import { setUpRemoval } from './support.js';

const PAST_DEADLINE = 15 * 60 + 2;
const api = { id: 'api', on: ['a'] };
const logs = { id: 'logs', type: 'system', on: ['a', 'b'] };
const report = { id: 'report', type: 'batch', on: ['a'] };
const filler = { id: 'filler', cpuMhz: 4000, on: ['b'] };

const waitingFor = (text) => ({ state: 'draining', waitingFor: expect.stringContaining(text) });
const failed = (text) => ({ state: 'failed', reason: expect.stringContaining(text) });

test('cordons, then drains with a tag and a deadline, and the service moves', async () => {
  const { a, cordon, drain, progress, after, posts, cluster } = await setUpRemoval([api]);
  expect(await cordon()).toBeUndefined();
  expect(a).toMatchObject({ eligible: false });
  expect(await progress()).toEqual({ state: 'absent' });
  expect(await drain()).toBeUndefined();
  expect(JSON.parse(posts()[1].body)).toEqual({
    DrainSpec: { Deadline: 900e9, IgnoreSystemJobs: false },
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

test('killBatchAtDeadline names what was cut short', async () => {
  const jobs = [report, { ...report, id: 'quick', endsInDrainMs: 0 }];
  const { start, after } = await setUpRemoval(jobs, { killBatchAtDeadline: true });
  await start();
  expect(await after(PAST_DEADLINE)).toEqual(waitingFor('to stop'));
  expect(await after(2)).toEqual({
    state: 'drained',
    note: 'the deadline cut batch work short: default/report.main[0]',
  });
});

test('a deadline of 0 waits for ever', async () => {
  const { start, after } = await setUpRemoval([report], { node_drain_deadline: '0' });
  await start();
  expect(await after(86_400)).toEqual(waitingFor('batch work to end'));
});

test('a drain without a deadline of its own does not wait for ever on a service', async () => {
  const jobs = [{ ...report, endsInDrainMs: 0 }, { ...api, on: ['a', 'a'] }, filler];
  const { start, after } = await setUpRemoval(jobs, {}, { requireFit: false });
  await start();
  expect(await after(PAST_DEADLINE)).toEqual(failed('still on the node: default/api.main[1]'));
});

test('an evicted service with no room holds the node until it has some', async () => {
  const { a, start, after, cluster } = await setUpRemoval([api, filler]);
  await start();
  expect(await after(60)).toEqual(waitingFor('room on another node for default/api.main[0]'));
  expect(a.lastDrain.status).toBe('complete');
  cluster.finish('filler');
  expect(await after(0)).toEqual({ state: 'drained' });
});

test('past the deadline, such a service gets its node back', async () => {
  const { start, after, restore, cluster } = await setUpRemoval([api, filler]);
  await start();
  expect(await after(PAST_DEADLINE)).toEqual(failed('no other node has room for default/api'));
  await restore();
  await after(2);
  expect(cluster.placesOf('api')).toEqual(['a']);
});

test('without requireFit, such a service holds nothing', async () => {
  const { start, after } = await setUpRemoval([api, filler], {}, { requireFit: false });
  await start();
  expect(await after(2)).toEqual({ state: 'drained' });
});

test.each([
  [false, 100, { state: 'drained' }, { state: 'drained' }],
  [true, 100, waitingFor('ephemeral disk of default/api'), { state: 'drained' }],
  [true, 3600, waitingFor('ephemeral disk of default/api'), failed('ephemeral disk')],
])(
  'waits for a disk that migrates (%s) to a replacement that starts in %i s',
  async (Migrate, seconds, early, late) => {
    const job = { ...api, startMs: seconds * 1000, groupSpec: { EphemeralDisk: { Migrate } } };
    const { start, after } = await setUpRemoval([job]);
    await start();
    expect([await after(10), await after(PAST_DEADLINE)]).toEqual([early, late]);
  },
);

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
  await expect(after(2)).rejects.toThrow('"hidden"');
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
