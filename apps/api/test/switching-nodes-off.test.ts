import { GiB } from '@berth/testkit';
import { expect, test } from 'vitest';
import { clusterOf, host, proxmoxBackend } from './support/proxmox.js';
import { startReceiver } from './support/receiver.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

test('a scale-in schedule alone empties a Proxmox node, which is switched off, called back and rejoins', async () => {
  const nodes = ['a', 'b', 'c'].map((name) => host(name));
  const guests = nodes.map(({ name }, at) => ({
    vmid: 100 + at,
    name: `on-${name}`,
    node: name,
    cpuCores: 2,
    memoryMiB: 2 * GiB,
    disks: [{ storage: 'ceph', sizeGiB: 8 }],
  }));
  const { proxmox, config } = await proxmoxBackend(
    { ...clusterOf(nodes, guests), migrationMs: 0 },
    {
      spareNodes: 1,
      nodes: ['b', 'c'].map((id) => ({ id, poolId: 'night' })),
      scaleIn: { minNodes: 0, schedule: { mode: 'auto', intervalSeconds: 1, holdRounds: 1 } },
    },
  );
  const receiver = await startReceiver();
  const events = ['action.awaiting_client', 'finding.opened'];
  config.clusters[0].webhook = { ...receiver.config, events };
  const world = await newWorld();
  const api = await world.serve(config);
  const statusOf = async (nodeId) =>
    (await api.cluster('demo')).nodes.find(({ id }) => id === nodeId).status;
  const findings = () => api.send('{ findings(clusterId: "demo") { code nodeId } }');

  await eventually(() => receiver.taken('action.awaiting_client')).toHaveLength(1);
  const [{ data: offered }] = receiver.taken('action.awaiting_client');
  const { nodeId } = offered;
  expect(offered.kind).toBe('NODE_REMOVAL');
  expect(proxmox.migrations).toHaveLength(1);
  expect(guests.map(({ node }) => node)).not.toContain(nodeId);

  const off = nodes.find(({ name }) => name === nodeId);
  off.status = 'offline';
  await api.report(offered.id, 'SUCCEEDED');
  await eventually(() => statusOf(nodeId)).toBe('OFFLINE');
  expect(await findings()).toEqual([]);
  await eventually(async () => (await api.cluster('demo')).scaleInSchedule.lastRound).toMatch(
    /must stay up: .*quorum/,
  );

  for (const node of nodes) node.hostCpuCores = 31;
  await eventually(findings).toContainEqual({ code: 'NODE_NEEDED', nodeId });
  const opened = () => receiver.taken('finding.opened').map(({ data }) => data);
  await eventually(opened).toContainEqual(expect.objectContaining({ code: 'NODE_NEEDED', nodeId }));

  Object.assign(off, { status: 'online', hostCpuCores: 0 });
  await eventually(() => statusOf(nodeId)).toBe('READY');
  await eventually(findings).not.toContainEqual({ code: 'NODE_NEEDED', nodeId });
  expect(opened().map(({ code }) => code)).not.toContain('NODE_OFFLINE');
});
