import { describe, expect, it } from 'vitest';
import { parseInventory } from '../src/index.js';

const node = (id, fields = {}) => ({ id, cpuCores: 8, memoryMiB: 1000, ...fields });
const guest = (id, fields = {}) => ({ id, nodeId: 'a', cpuCores: 2, memoryMiB: 100, ...fields });
const nodeWith = (workloads, fields = {}) =>
  parseInventory({ nodes: [node('a', fields)], workloads }).nodes[0];

describe('defaults', () => {
  it('any list may be absent or null', () => {
    const empty = { nodes: [], storages: [], templates: [], workloads: [], pools: [], pending: [] };
    expect(parseInventory({})).toEqual(empty);
    expect(parseInventory({ nodes: null, pending: null })).toEqual(empty);
  });

  it('a node and a workload need only ids and sizes', () => {
    const { nodes, workloads } = parseInventory({ nodes: [node('a')], workloads: [guest('100')] });
    expect(nodes).toEqual([
      {
        ...node('a'),
        status: 'ready',
        usedCpuCores: 2,
        usedMemoryMiB: 100,
        createIndex: 0,
        protected: false,
        extra: {},
        labels: {},
        taints: [],
      },
    ]);
    expect(workloads).toMatchObject([
      {
        name: '100',
        kind: 'vm',
        state: 'running',
        usedCpuCores: 2,
        usedMemoryMiB: 100,
        system: false,
        pinned: false,
      },
    ]);
  });

  it('a pool has no priority or maximum, and keeps one node', () => {
    const flavor = { id: 'f', cpuCores: 2, memoryMiB: 100 };
    expect(parseInventory({ pools: [{ id: 'p', flavors: [flavor] }] }).pools).toEqual([
      {
        id: 'p',
        priority: 0,
        minNodes: 1,
        labels: {},
        taints: [],
        flavors: [{ ...flavor, priority: 0, extra: {}, maxWorkloads: 110, labels: {}, taints: [] }],
      },
    ]);
  });

  it('a storage or template reaches every node, and a storage on several is shared', () => {
    const { storages, templates } = parseInventory({
      nodes: [node('b'), node('a')],
      storages: [
        { id: 'ceph', totalGiB: 9 },
        { id: 'lvm', nodeIds: ['a'], totalGiB: 9 },
      ],
      templates: [{ id: 'debian' }],
    });
    expect(storages).toMatchObject([{ nodeIds: ['a', 'b'], shared: true }, { shared: false }]);
    expect(templates[0].nodeIds).toEqual(['a', 'b']);
  });
});

describe('use that is left out', () => {
  it('of a node is the sum over its running workloads', () => {
    const others = ['pending', 'stopped', 'finished'].map((state) => guest(state, { state }));
    const workloads = [guest('1', { usedMemoryMiB: 30 }), guest('2'), ...others];
    expect(nodeWith(workloads)).toMatchObject({ usedCpuCores: 4, usedMemoryMiB: 130 });
  });

  it('gives way to a figure that is given, 0 and unknown included', () => {
    const given = { usedCpuCores: 0, usedMemoryMiB: null };
    expect(nodeWith([guest('1')], given)).toMatchObject(given);
  });

  it('counts a workload of unknown use at its size, and is unknown without that', () => {
    const workloads = [guest('1', { usedCpuCores: null, memoryMiB: null })];
    expect(nodeWith(workloads)).toMatchObject({ usedCpuCores: 2, usedMemoryMiB: null });
  });

  it('of an offline node is unknown, like its sizes', () => {
    expect(parseInventory({ nodes: [{ id: 'a', status: 'offline' }] }).nodes).toMatchObject([
      { cpuCores: null, memoryMiB: null, usedCpuCores: null, usedMemoryMiB: null },
    ]);
  });

  it('of a storage is the disks on it, of all but finished workloads', () => {
    const disks = [{ sizeGiB: 10, storage: 'lvm' }, { sizeGiB: 500 }];
    const { storages } = parseInventory({
      nodes: [node('a'), node('b')],
      storages: ['a', 'b'].map((id) => ({ id: 'lvm', nodeIds: [id], totalGiB: 99 })),
      workloads: ['running', 'stopped', 'finished'].map((state) => guest(state, { state, disks })),
    });
    expect(storages.map(({ usedGiB }) => usedGiB)).toEqual([20, 0]);
  });
});

describe('spelling', () => {
  it('enums may be in either case, and ids and labels numbers', () => {
    const { nodes, workloads } = parseInventory({
      nodes: [node(1, { status: 'DRAINING', labels: { ssd: true, rack: 4 } })],
      workloads: [guest(100, { nodeId: 1, affinity: [{ group: 'g', mode: 'APART' }] })],
    });
    expect(nodes).toMatchObject([
      { id: '1', status: 'draining', labels: { ssd: 'true', rack: '4' } },
    ]);
    expect(workloads).toMatchObject([
      { id: '100', nodeId: '1', affinity: [{ mode: 'apart', scope: 'node', strict: true }] },
    ]);
  });

  it('ids are sorted by code unit', () => {
    const { nodes } = parseInventory({ nodes: ['n2', 'é', 'n10', 'a', 'Z'].map((id) => node(id)) });
    expect(nodes.map(({ id }) => id)).toEqual(['Z', 'a', 'n10', 'n2', 'é']);
  });

  const written = (order) => {
    const both = (make) => order(['a', 'b']).map(make);
    const constraints = {
      nodeSelector: Object.fromEntries(both((key) => [key, 'x'])),
      affinity: both((group) => ({ group, mode: 'apart' })),
      tolerations: both((key) => ({ key })),
      nodeAffinity: both((term) => ({
        matchExpressions: both((key) => ({ key: term + key, operator: 'Exists' })),
      })),
    };
    return {
      nodes: both((id) => node(id, { taints: both((key) => ({ key })) })),
      storages: both((id) => ({ id: 'lvm', nodeIds: [id], totalGiB: 9 })),
      templates: both((id) => ({ id, nodeIds: both(String) })),
      workloads: order([0.1, 0.2, 0.3]).map((cpuCores) =>
        guest(`${cpuCores}`, { cpuCores, ...constraints }),
      ),
      pools: both((id) => ({ id, flavors: both((zone) => ({ ...node('f'), zone })) })),
      pending: both((name) => ({ name, cpuCores: 1, memoryMiB: 1 })),
    };
  };

  it('the order of any list leaves the snapshot the same, byte for byte', () => {
    const asJson = (order) => JSON.stringify(parseInventory(written(order)));
    expect(asJson((items) => items.toReversed())).toBe(asJson((items) => items));
  });

  it('a snapshot is itself an inventory', () => {
    const snapshot = parseInventory(written((items) => items));
    expect(parseInventory(JSON.parse(JSON.stringify(snapshot)))).toEqual(snapshot);
  });
});

it('refuses templates that reach too many nodes between them, before it lists those', () => {
  const nodes = Array.from({ length: 1000 }, (_, i) => node(`n${i}`));
  const templates = Array.from({ length: 1001 }, (_, i) => ({ id: `t${i}` }));
  expect(() => parseInventory({ nodes, templates })).toThrow(
    /templates: .*1001000.*narrow their nodeIds/,
  );
});

it("a disk's id is optional, adds nothing when left out, and is unique in its workload", () => {
  const withDisks = (...disks) =>
    parseInventory({
      nodes: [{ id: 'a', cpuCores: 1, memoryMiB: 1 }],
      workloads: [{ id: '1', nodeId: 'a', cpuCores: 1, memoryMiB: 1, disks }],
    }).workloads[0].disks;
  expect(JSON.stringify(withDisks({ sizeGiB: 1 }))).toBe('[{"sizeGiB":1}]');
  expect(() => withDisks({ sizeGiB: 1 }, { id: 'disk-0', sizeGiB: 1 })).toThrow(
    'disks[1].id: "disk-0" is used twice',
  );
});
