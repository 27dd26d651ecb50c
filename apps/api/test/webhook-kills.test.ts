import { GiB } from '@berth/testkit';
import { expect, test } from 'vitest';
import { spawnServer } from './support/process.js';
import { clusterOf, host, proxmoxBackend } from './support/proxmox.js';
import { startReceiver } from './support/receiver.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

const isFailure = ({ type }) => type === 'action.failed';
const isOffline = ({ type, data }) => type === 'finding.opened' && data.code === 'NODE_OFFLINE';

test('a failed migration and a node that goes offline each reach a receiver, with replicas killed meanwhile', async () => {
  const nodes = [host('a'), host('b'), host('c')];
  const guest = {
    vmid: 100,
    name: 'web',
    node: 'a',
    cpuCores: 2,
    memoryMiB: 4 * GiB,
    disks: [{ storage: 'ceph', sizeGiB: 10 }],
    migrationMs: Infinity,
    migrationFault: 'abort',
  };
  const { proxmox, config } = await proxmoxBackend(clusterOf(nodes, [guest]));
  let answers = false;
  const receiver = await startReceiver(() => (answers ? 204 : null));
  config.clusters[0].webhook = { ...receiver.config, events: ['action.failed', 'finding.opened'] };
  const world = await newWorld();
  const callsOf = (isWanted) => receiver.calls.filter(({ message }) => isWanted(message));

  // The first replica dies in mid-migration. The move fails and the node goes while none runs.
  const first = await spawnServer(world, config);
  const plan = await first.execute((await first.evacuate('demo', ['a'])).id);
  const [move] = plan.migrations;
  await eventually(() => proxmox.migrations).toHaveLength(1);
  await first.kill();
  guest.migrationMs = 0;
  const lost = nodes.find(({ name }) => name !== 'a' && name !== move.toNodeId);
  lost.status = 'offline';

  // The second finds both, and dies before the receiver has taken either.
  const second = await spawnServer(world, config);
  await eventually(() => callsOf(isFailure).length).toBeGreaterThan(0);
  await eventually(() => callsOf(isOffline).length).toBeGreaterThan(0);
  await second.kill();
  expect(receiver.taken()).toEqual([]);

  answers = true;
  await spawnServer(world, config);
  await eventually(() => receiver.taken().filter(isFailure)).toMatchObject([
    { data: { id: move.id, workloadName: 'web', failure: expect.stringContaining('aborted') } },
  ]);
  await eventually(() => receiver.taken().filter(isOffline)).toMatchObject([
    { data: { clusterId: 'demo', nodeId: lost.name } },
  ]);
  for (const isWanted of [isFailure, isOffline])
    expect(new Set(callsOf(isWanted).map(({ id, body }) => id + body)).size).toBe(1);
}, 150_000);
