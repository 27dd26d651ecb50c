import { GiB } from '@berth/testkit';
import { expect, test } from 'vitest';
import { spawnServer } from './support/process.js';
import { clusterOf, host, proxmoxBackend } from './support/proxmox.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const PINNED = { tags: ['berth.pin'] };
const STEPS = `query ($id: ID!) { decision(id: $id) { steps {
  id after status failure __typename ... on Migration { workloadName toNodeId } } } }`;

const stepsOf = async (api, { id }) => (await api.send(STEPS, { id })).steps;
const statusesOf = async (api, plan) => (await stepsOf(api, plan)).map(({ status }) => status);

/** `guests` are [name, node, GiB of memory, further fields]. */
async function onProxmox(nodeGiB, rows, start = (world, config) => world.serve(config)) {
  const guests = rows.map(([name, node, gib, fields], at) => ({
    vmid: 100 + at,
    name,
    node,
    cpuCores: 2,
    memoryMiB: gib * GiB,
    disks: [{ storage: 'ceph', sizeGiB: 10 }],
    ...fields,
  }));
  const nodes = ['a', 'b', 'c'].map((name) => host(name, { memoryMiB: nodeGiB * GiB }));
  const world = await newWorld();
  const { proxmox, config } = await proxmoxBackend({
    ...clusterOf(nodes, guests),
    migrationMs: 50,
  });
  const api = await start(world, config);
  const places = () => Object.fromEntries(guests.map(({ name, node }) => [name, node]));
  const moved = () =>
    proxmox.migrations.map(({ vmid }) => guests.find((guest) => guest.vmid === vmid).name);
  return { world, config, proxmox, api, guests, places, moved };
}

const CROWDED = [
  ['big', 'a', 32],
  ['b1', 'b', 24],
  ['b2', 'b', 12],
  ['c1', 'c', 24],
  ['c2', 'c', 12],
];

test('a tight evacuation is carried out, also across a kill -9', async () => {
  const tight = [
    ['db', 'a', 24, { migrationMs: Infinity }],
    ['app1', 'a', 16],
    ['app2', 'a', 16, { migrationMs: Infinity }],
    ['on-b', 'b', 94, PINNED],
    ['on-c', 'c', 102, PINNED],
  ];
  const { world, config, api, guests, places, moved } = await onProxmox(128, tight, spawnServer);
  const plan = await api.evacuate('demo', ['a']);
  await api.execute(plan.id);
  await eventually(() => statusesOf(api, plan)).toEqual(['RUNNING', 'SUCCEEDED', 'RUNNING']);
  await eventually(moved).toHaveLength(3);
  await api.kill();
  for (const guest of guests) guest.migrationMs = 0;

  const restarted = await world.serve(config);
  await eventually(() => statusesOf(restarted, plan)).toEqual(Array(3).fill('SUCCEEDED'));
  expect(places()).toMatchObject({ db: 'c', app1: 'b', app2: 'b' });
  expect(moved()).toHaveLength(3);
}, 120_000);

test('a guest takes its room only once another has left it, also across a kill -9 between the two', async () => {
  const { world, config, proxmox, api, guests, places, moved } = await onProxmox(
    64,
    CROWDED,
    spawnServer,
  );
  const plan = await api.evacuate('demo', ['a']);
  const [aside, main] = await stepsOf(api, plan);
  expect([aside.after, main.after, main.workloadName]).toEqual([[], [aside.id], 'big']);

  const first = guests.find(({ name }) => name === aside.workloadName);
  first.migrationMs = Infinity;
  await api.execute(plan.id);
  await eventually(moved).toEqual([first.name]);
  expect(await statusesOf(api, plan)).toEqual(['RUNNING', 'QUEUED']);

  // With its preconditions out of reach, the second move cannot be requested before the kill.
  const held = { method: 'GET', path: /\/qemu\/100\/migrate$/, status: 596, times: Infinity };
  proxmox.faults.push(held);
  first.migrationMs = 0;
  await eventually(async () => (await statusesOf(api, plan))[0]).toBe('SUCCEEDED');
  await api.kill();
  expect(moved()).toEqual([first.name]);
  held.times = 0;

  const restarted = await world.serve(config);
  await eventually(() => statusesOf(restarted, plan)).toEqual(['SUCCEEDED', 'SUCCEEDED']);
  expect(moved()).toEqual([first.name, 'big']);
  expect(places().big).toBe(main.toNodeId);
  expect(await restarted.send('{ verifyHistory { intact } }')).toEqual({ intact: true });
}, 120_000);

test('a guest stays when the move that was to make its room fails', async () => {
  const { proxmox, api, moved } = await onProxmox(64, CROWDED);
  const plan = await api.evacuate('demo', ['a']);
  proxmox.faults.push({ method: 'POST', path: /\/migrate$/, status: 403, times: 1 });
  await api.execute(plan.id);
  await eventually(() => statusesOf(api, plan)).toEqual(['FAILED', 'CANCELLED']);
  expect(moved()).toEqual([]);
});

test('a scale-in on Proxmox empties the node, and then hands it over', async () => {
  const { api, places } = await onProxmox(64, [
    ['web', 'a', 4],
    ['off', 'a', 4, { status: 'stopped' }],
    ['b1', 'b', 24],
    ['c1', 'c', 24],
  ]);
  const plan = await api.scaleIn('demo');
  const steps = await stepsOf(api, plan);
  expect(steps.map(({ __typename }) => __typename)).toEqual([
    'Migration',
    'Migration',
    'NodeRemoval',
  ]);
  expect(steps[2].after).toEqual([steps[0].id, steps[1].id]);

  await api.execute(plan.id);
  await eventually(() => statusesOf(api, plan)).toEqual([
    'SUCCEEDED',
    'SUCCEEDED',
    'AWAITING_CLIENT',
  ]);
  expect(Object.values(places())).not.toContain('a');
  expect((await api.report(steps[2].id, 'SUCCEEDED')).status).toBe('SUCCEEDED');
  expect((await api.replay(plan.id)).identical).toBe(true);
});

test('a client is offered a step only when the one before it has succeeded', async () => {
  const api = await (await newWorld()).serve();
  await api.put('pushed', {
    nodes: ['a', 'b', 'c'].map((id) => ({ id, cpuCores: 16, memoryMiB: 64 * GiB })),
    workloads: CROWDED.map(([id, nodeId, gib]) => ({
      id,
      nodeId,
      cpuCores: 2,
      memoryMiB: gib * GiB,
    })),
  });
  const plan = await api.evacuate('pushed', ['a']);
  await api.execute(plan.id);
  expect(await statusesOf(api, plan)).toEqual(['AWAITING_CLIENT', 'QUEUED']);
  await api.report((await stepsOf(api, plan))[0].id, 'SUCCEEDED');
  expect(await statusesOf(api, plan)).toEqual(['SUCCEEDED', 'AWAITING_CLIENT']);
});
