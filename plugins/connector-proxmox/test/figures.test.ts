import { describe, expect, test } from 'vitest';
import { importDocument } from '../src/import/document.js';
import { byId, guest, setUp, skipSeconds, smallCluster, takePaths } from './support.js';

const GIB = 1024;

/** Node a has 32 GiB and 16 threads. */
async function setUpNode(guests, node = {}, version = 9) {
  const cluster = smallCluster(guests);
  Object.assign(cluster.nodes[0], node);
  if (node.arcMiB) {
    cluster.storages.push({
      id: 'zfs',
      type: 'zfspool',
      content: ['images'],
      totalGiB: 99,
      nodes: ['a'],
    });
  }
  const connection = await setUp({ cluster, version });
  await connection.survey();
  return connection;
}

describe("a VM's memory", () => {
  test.each([
    [true, {}, {}, 8],
    [true, { config: { hugepages: '1024' } }, {}, 9],
    [true, { config: { virtiofs0: 'share' } }, {}, 9],
    [true, {}, { ksmSharedMiB: 500 }, 9],
    [undefined, {}, {}, 9],
    [undefined, { type: 'lxc' }, {}, 8],
    [undefined, { status: 'stopped' }, {}, 8],
  ])('is underreported: %s, for %j on %j, version %i', async (expected, fields, node, version) => {
    const { read } = await setUpNode([guest(100, fields)], node, version);
    expect((await read()).workloads[0].underreportsMemory).toBe(expected);
  });

  test("is the larger of its own view and its host's", async () => {
    const { read } = await setUpNode([guest(100, { usedMemoryMiB: 900, balloonMemoryMiB: 6000 })]);
    expect((await read()).workloads[0].usedMemoryMiB).toBe(6000);
  });

  test.each([
    [{ balloon: '2048' }, true],
    [{ balloon: '2048', shares: '0' }, undefined],
    [{ balloon: '0' }, undefined],
    [{ balloon: '8192' }, undefined],
  ])('with %j is its real use, and may grow after a move: %s', async (config, underreported) => {
    const guests = [100, 101].map((vmid) => guest(vmid, { config, usedMemoryMiB: 3 * GIB }));
    const { nodes, workloads } = await (await setUpNode(guests)).read();
    expect([workloads[0].usedMemoryMiB / GIB, nodes[0].usedMemoryMiB / GIB]).toEqual([3, 6]);
    expect(workloads[0].underreportsMemory).toBe(underreported);
  });
});

describe("ZFS's cache", () => {
  const node = { arcMiB: 16 * GIB, hostMemoryMiB: 2 * GIB };
  const usedGiB = ({ nodes }) => byId(nodes, 'a').usedMemoryMiB / GIB;

  test('is not load, but for the part that it never gives back', async () => {
    const { server, read } = await setUpNode([guest(100)], node);
    const reading = await read();
    expect([usedGiB(reading), reading.warnings]).toEqual([2 + 8 + 1, []]);
    await read();
    expect(takePaths(server, '/rrddata')).toEqual(['/nodes/a/rrddata']);
  });

  test('hides no guest that it has just made way for', async () => {
    const { server, read } = await setUpNode([guest(100)], node);
    await read();
    server.cluster.guests.push(guest(101, { memoryMiB: 20 * GIB }));
    server.cluster.nodes[0].arcMiB = GIB;
    expect(usedGiB(await read())).toBe(8 + 20);
    skipSeconds(61);
    expect(usedGiB(await read())).toBe(2 + 8 + 20 + 1);
  });

  test('is estimated once its size has been unknown for minutes', async () => {
    const { server, read } = await setUpNode([guest(100)], node);
    await read();
    server.faults.push({ path: /rrddata$/, status: 500 });
    skipSeconds(301);
    const reading = await read();
    expect([usedGiB(reading), reading.warnings.length]).toEqual([2 + 8 + 1, 1]);
  });

  test.each([
    ['the guest holds all its memory', {}, {}, 2 + 8 + 1],
    ['the guest reports less than it holds', { balloonMemoryMiB: GIB }, {}, 2 + 8 + 1],
    ['a container holds what it reports', { type: 'lxc', usedMemoryMiB: GIB }, {}, 2 + 1 + 1],
    ['the cache is small', { usedMemoryMiB: GIB }, { arcMiB: GIB }, 2 + 1 + 1],
    ['the host uses more than any cache explains', {}, { hostMemoryMiB: 7 * GIB }, 7 + 8 + 1],
  ])('is estimated on version 8, where %s', async (_, fields, changes, expected) => {
    const { server, read } = await setUpNode([guest(100, fields)], { ...node, ...changes }, 8);
    const reading = await read();
    expect(usedGiB(reading)).toBe(expected);
    expect(reading.warnings).toEqual([expect.stringContaining('is estimated on a,')]);
    expect(takePaths(server, '/rrddata')).toEqual([]);
  });

  test('is estimated in a saved file', async () => {
    const { server } = await setUpNode([guest(100)], node, 8);
    const headers = { authorization: `PVEAPIToken=${server.token}` };
    const reply = await fetch(`${server.url}/api2/json/cluster/resources`, { headers });
    expect(usedGiB(importDocument(await reply.json()).inventory)).toBe(2 + 8 + 1);
  });
});

test.each([
  [1, { type: 'lxc', config: { cores: undefined } }],
  [16, { type: 'lxc' }],
  [16, {}],
])("a guest that reports its host's 16 threads needs %i: %j", async (cpuCores, fields) => {
  const { read } = await setUpNode([guest(100, { cpuCores: 16, usedCpuCores: 2, ...fields })]);
  expect((await read()).workloads[0]).toMatchObject({ cpuCores, usedCpuCores: 2 });
});
