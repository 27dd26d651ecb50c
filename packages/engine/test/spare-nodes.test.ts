import { describe, expect, it } from 'vitest';
import { GiB, guest, node, vm, vmOf } from './support/builders.js';
import { cluster } from './support/cluster.js';

/** `sizes` gives each node's workloads in GiB. Nodes have 64 GiB unless `fields` say otherwise. */
function running(sizes, policy = { spareNodes: 1 }, fields = {}) {
  const nodes = Object.keys(sizes).map((id) => node(id, fields[id]));
  const workloads = Object.entries(sizes).flatMap(([id, list]) =>
    list.map((size, position) => guest(`${id}${position}`, id, { memoryMiB: size * GiB })),
  );
  return cluster({ nodes, workloads }, policy);
}

describe('spareNodes', () => {
  it('keeps room for the workloads of the largest node', async () => {
    const c = running({ a: [40], b: [10] }, undefined, { a: { memoryMiB: 128 * GiB } });
    expect(await c.verdict(vmOf('at', 14))).toBe('DECIDED');
    expect(await c.verdict(vmOf('past', 14.001))).toBe('SPARE_NODES');
  });

  it('keeps room for as many nodes as it says', async () => {
    const c = running({ a: [20], b: [20], c: [20] }, { spareNodes: 2 });
    expect(await c.verdict(vmOf('at', 4))).toBe('DECIDED');
    expect(await c.verdict(vmOf('past', 4.001))).toBe('SPARE_NODES');
  });

  it('counts reservations', async () => {
    const c = running({ a: [], b: [] }, undefined, { a: { memoryMiB: 128 * GiB } });
    await c.reserve(vmOf('held', 60));
    expect(await c.verdict(vmOf('at', 4))).toBe('DECIDED');
    expect(await c.verdict(vmOf('past', 5))).toBe('SPARE_NODES');
  });

  it('needs a whole node for each workload, not room in sum', async () => {
    expect(await running({ a: [34], b: [30], c: [31] }).verdict(vmOf('new', 1))).toBe('DECIDED');
    expect(await running({ a: [35], b: [30], c: [31] }).verdict(vmOf('new', 1))).toBe(
      'SPARE_NODES',
    );
  });

  it('keeps a workload out of the only gap that a restart could use', async () => {
    const c = running({ a: [50], b: [14], c: [30] });
    expect(await c.place(vm('new'))).toMatchObject({
      placements: [{ nodeId: 'c' }],
      rejections: [{ code: 'SPARE_NODES', exampleIds: ['b'] }],
    });
  });

  it('refuses a workload that could not itself restart, on a node that it makes the busiest', async () => {
    const c = running({ a: [10, 10, 10], b: [10], c: [20] });
    expect(await c.verdict(vmOf('at', 44))).toBe('DECIDED');
    expect(await c.nodeFor(vmOf('past', 45))).toBeNull();
  });

  it('counts no room on a node that is not ready', async () => {
    const c = running({ a: [], b: [] }, undefined, { b: { status: 'draining' } });
    expect(await c.verdict(vm('new'))).toBe('NODE_DRAINING,SPARE_NODES');
  });

  it('keeps room under the ceilings too', async () => {
    const c = running({ a: [1, 1], b: [1] }, { spareNodes: 1, overcommit: { cpu: 1 } });
    expect(await c.verdict(vm('at', { cpuCores: 10 }))).toBe('DECIDED');
    expect(await c.verdict(vm('past', { cpuCores: 11 }))).toBe('SPARE_NODES');
  });
});
