import { expect, test } from 'vitest';
import { maintenanceAcl } from '../src/test-server/index.js';
import { byId, guest, setUpGuests, smallCluster } from './support.js';

const never = new AbortController().signal;
const [a, b, c] = smallCluster().nodes;
const NOTHING = /^$/;
const handOver = { nodeId: 'a', stayingIds: [] };

test.each([
  ['three nodes', {}, NOTHING],
  ['two nodes', { nodes: [a, b] }, '1 of 2 votes left; two nodes need a QDevice'],
  ['two and a QDevice', { nodes: [a, b], qdevice: { connected: true } }, NOTHING],
  ['a lost QDevice', { nodes: [a, b], qdevice: { connected: false } }, 'not connected'],
  ['a node with most votes', { nodes: [{ ...a, votes: 2 }, b, c] }, '2 of 4 votes'],
  ['a sound Ceph', { ceph: { monitors: ['a', 'b', 'c'], checks: ['OSDMAP_FLAGS'] } }, NOTHING],
  ['a degraded Ceph', { ceph: { monitors: ['b'], checks: ['PG_DEGRADED'] } }, 'PG_DEGRADED'],
  ['two monitors', { ceph: { monitors: ['a', 'b'] } }, 'Ceph would lose its quorum'],
])('the snapshot and the hand-over agree on %s', async (_, more, problem) => {
  const { survey, read, maintainer } = await setUpGuests([], structuredClone(more));
  await survey();
  const expected = expect.stringMatching(problem);
  const { mustStayUp = '', version } = byId((await read()).nodes, 'a');
  expect([mustStayUp, version]).toEqual([expected, '9.2.11']);
  expect((await maintainer.obstacle(handOver, never)) ?? '').toEqual(expected);
});

test('no node is handed over while the votes are unknown, or a guest is on it or may be coming', async () => {
  const { server, vm, maintainer } = await setUpGuests([guest(100)]);
  const obstacle = (stayingIds = []) => maintainer.obstacle({ ...handOver, stayingIds }, never);
  expect(await obstacle()).toMatch(/100.* is on a/);
  expect(await obstacle(['100'])).toBeUndefined();
  Object.assign(vm, { node: 'b', lock: 'migrate' });
  expect(await obstacle()).toContain('could be on its way to a');
  delete vm.lock;
  server.faults.push({ path: /config\/nodes/, status: 500 });
  expect(await obstacle()).toContain("needs corosync's votes");
});

test('a node that reboots stops its guests, and comes back with a new version and uptime', async () => {
  const guests = [guest(100), guest(101, { config: { onboot: '1' } })];
  const { server, survey, read, maintainer } = await setUpGuests(guests, {}, { shutdownMs: 0 });
  const [node] = server.cluster.nodes;
  await read();
  Object.assign(node, { rebootMs: Infinity, installedVersion: '9.3.1' });
  server.reboot('a');
  expect(await maintainer.recovery('a', never)).toEqual({ problem: 'it does not answer' });
  expect(server.reboots).toMatchObject([{ runningVmids: [100, 101], keptQuorum: true }]);

  node.rebootMs = 0;
  server.cluster.storages[0].unavailableOn = ['a'];
  const { uptimeSeconds, problem } = await maintainer.recovery('a', never);
  expect([uptimeSeconds < 60, problem]).toEqual([true, 'its storage ceph is not active']);
  await survey();
  const { nodes, workloads } = await read();
  expect([nodes[0].version, ...workloads.map(({ state }) => state)]).toEqual([
    '9.3.1',
    'stopped',
    'running',
  ]);
});

test.each([
  ['vm', {}],
  ['container', { type: 'lxc' }],
  ['vm', { ha: true }],
])('a %s with %j is shut down and started, once each', async (kind, fields) => {
  const options = { acl: maintenanceAcl(), haRoundMs: 0 };
  const { server, vm, maintainer } = await setUpGuests([guest(100, fields)], {}, options);
  for (const state of ['stopped', 'stopped', 'running', 'running']) {
    const order = { workloadId: '100', kind, nodeId: 'a', state };
    expect(await maintainer.setPower(order, never)).toBeUndefined();
    await expect.poll(() => vm.status, { interval: 10 }).toBe(state);
  }
  expect(server.requests.filter(({ method }) => method === 'POST')).toHaveLength(2);
});

test.each([
  [{}, {}, 'grant VM.PowerMgmt'],
  [{ status: 'paused' }, { acl: maintenanceAcl() }, 'VM is paused'],
])('a refused shutdown says why', async (fields, options, reason) => {
  const { maintainer } = await setUpGuests([guest(100, fields)], {}, options);
  const order = { workloadId: '100', kind: 'vm', nodeId: 'a', state: 'stopped' };
  expect((await maintainer.setPower(order, never)).refused).toContain(reason);
});
