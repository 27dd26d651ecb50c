import { expect, test } from 'vitest';
import { byId, guest, offlineIds, setUp, skipSeconds, smallCluster, takePaths } from './support.js';

const NO_FIGURES = { cpuCores: null, memoryMiB: null, usedCpuCores: null, usedMemoryMiB: null };

test('one node answers 595: the rest of the cluster still works, and that node is flagged', async () => {
  const { server, read } = await setUp();
  server.cluster.nodes[2].unreachable = true;
  const reading = await read();
  expect(offlineIds(reading)).toEqual(['pve3']);
  expect(byId(reading.nodes, 'pve3')).toMatchObject({
    ...NO_FIGURES,
    statusReason: 'not answering (595 No route to host)',
  });
  expect(reading.warnings).toEqual([expect.stringContaining('pve3')]);
  expect(reading.workloads).toHaveLength(40);

  server.cluster.nodes[2].unreachable = false;
  expect(offlineIds(await read())).toEqual([]);
});

test('a node that hangs is flagged until it answers again', async () => {
  const { server, read } = await setUp({ workers: 3 });
  server.faults.push({ path: '/nodes/pve2/status', connection: 'hang', times: 2 });
  expect(byId((await read()).nodes, 'pve2').statusReason).toBe('not answering (timed out)');
  expect(offlineIds(await read())).toEqual(['pve2']);
  expect(offlineIds(await read())).toEqual([]);
});

test.each([{ delayMs: 2000, status: 595, reason: 'Connection timed out' }, { connection: 'hang' }])(
  'nodes that queue behind a slow one are not flagged: %j',
  async (fault) => {
    const { server, read } = await setUp({ workers: 1 });
    server.faults.push({ path: '/nodes/pve1/status', ...fault });
    expect(offlineIds(await read()).filter((id) => id !== 'pve1')).toEqual([]);
  },
);

test.each([{ status: 403 }, { status: 500 }, { status: 501 }, { connection: 'drop' }])(
  'a probe that ends in %j flags nothing',
  async (fault) => {
    const { server, read } = await setUp();
    server.faults.push({ path: /^\/nodes\/\w+\/status$/, ...fault });
    const reading = await read();
    expect(offlineIds(reading)).toEqual([]);
    expect(reading.nodes[0].labels).toEqual({ node: 'pve1' });
  },
);

test('probes rotate through a large cluster, and a flagged node is asked every time', async () => {
  const nodes = Array.from({ length: 24 }, (_, i) => ({
    name: `n${10 + i}`,
    cpuCores: 8,
    memoryMiB: 1024,
    unreachable: i === 0,
  }));
  const { server, read } = await setUp({ cluster: { ...smallCluster(), nodes } });
  const probed = new Set();
  for (let poll = 0; poll < 3; poll++) {
    expect(offlineIds(await read())).toEqual(['n10']);
    const probes = takePaths(server).filter((path) => path.startsWith('/nodes/'));
    expect(probes).toContain('/nodes/n10/status');
    expect(probes.length).toBeLessThanOrEqual(9);
    for (const path of probes) probed.add(path);
  }
  expect(probed.size).toBe(24);
});

test.each(['offline', 'unknown'])('an %s node has no figures and runs nothing', async (status) => {
  const cluster = smallCluster([guest(100)]);
  cluster.nodes[0].status = status;
  const { server, read } = await setUp({ cluster });
  const { nodes, workloads, storages } = await read();
  expect(nodes[0]).toMatchObject({ status: 'offline', ...NO_FIGURES });
  expect(nodes[0].statusReason).toBeTypeOf('string');
  expect(workloads[0].state).toBe('pending');
  expect(byId(storages, 'lvm')).toMatchObject({ nodeIds: ['a'], totalGiB: null });
  expect(takePaths(server)).not.toContain('/nodes/a/status');
});

test('a sample whose uptime stands still gives unknown use', async () => {
  const cluster = smallCluster([guest(100)]);
  const { read } = await setUp({ cluster });
  cluster.nodes[0].stalledAt = Date.now();
  await read();
  skipSeconds(30);
  expect((await read()).nodes[0].usedMemoryMiB).toBe(8192);

  skipSeconds(70);
  const { nodes, workloads, warnings } = await read();
  expect(nodes.map((node) => node.usedMemoryMiB)).toEqual([null, 0, 0]);
  expect(workloads[0]).toMatchObject({ state: 'running', usedMemoryMiB: null });
  expect(warnings).toEqual(['node a takes no workloads: figures no longer updated']);

  delete cluster.nodes[0].stalledAt;
  expect((await read()).nodes[0].usedMemoryMiB).toBe(8192);
});
