import { describe, expect, it } from 'vitest';
import {
  BerthError,
  MAX_NODES,
  MAX_WORKLOADS,
  parseInput,
  parseInventory,
  workloadSpecSchema,
} from '../src/index.js';

const node = (id, fields = {}) => ({ id, cpuCores: 8, memoryMiB: 1000, ...fields });
const guest = (id, fields = {}) => ({ id, nodeId: 'a', cpuCores: 2, memoryMiB: 100, ...fields });
const storage = (fields) => ({ id: 's', totalGiB: 9, ...fields });
const nodes = [node('a'), node('b')];
const oneNode = (fields) => ({ nodes: [node('a', fields)] });

const refusal = (field, fix) =>
  expect.objectContaining({
    code: 'BAD_USER_INPUT',
    field,
    message: expect.stringContaining(`${field}: ${fix}`),
  });

describe('a bad inventory', () => {
  it.each([
    ['nodes', 'must be a list', { nodes: {} }],
    ['node', 'is not a known key; use nodes, storages', { node: [] }],
    [
      'nodes[0].memory',
      'is not a known key; use id, name, status',
      { nodes: [{ id: 'a', cpuCores: 1, memory: 1 }] },
    ],
    ['nodes[0].id', 'is missing; give text', oneNode({ id: undefined })],
    ['nodes[0].id', 'must not be empty', oneNode({ id: ' ' })],
    ['nodes[0].id', 'must not contain control characters', oneNode({ id: 'a\0' })],
    [
      'nodes[0].id',
      'must not contain control characters or broken Unicode',
      oneNode({ id: '\uD800' }),
    ],
    [
      'nodes[0].id',
      'has an undecodable character; save the file as UTF-8',
      oneNode({ id: 'k\uFFFDln' }),
    ],
    ['nodes[0].id', 'must be at most 256 characters', oneNode({ id: 'x'.repeat(257) })],
    ['nodes[0].cpuCores', 'must be 0 or more', oneNode({ cpuCores: -1 })],
    ['nodes[0].cpuCores', 'must be a number above 0, or null', oneNode({ cpuCores: 0 })],
    ['nodes[0].memoryMiB', 'must be a number above 0, or null', oneNode({ memoryMiB: undefined })],
    ['nodes[0].memoryMiB', 'must be a finite number', oneNode({ memoryMiB: NaN })],
    ['nodes[0].memoryMiB', 'must be a finite number', oneNode({ memoryMiB: Infinity })],
    ['nodes[0].memoryMiB', 'must be a finite number', oneNode({ memoryMiB: 'lots' })],
    ['nodes[0].memoryMiB', 'must be at most', oneNode({ memoryMiB: 1e16 })],
    [
      'nodes[0].status',
      'must be one of ready, joining, cordoned, draining, offline',
      oneNode({ status: 'up' }),
    ],
    ['nodes[0].extra.gpu', 'must be 0 or more', oneNode({ extra: { gpu: -1 } })],
    [
      'nodes[0].labels',
      'must not use the key __proto__',
      oneNode({ labels: JSON.parse('{"__proto__":"x"}') }),
    ],
    ['nodes[0].taints[1].key', 'is missing', oneNode({ taints: [{ key: 'z' }, {}] })],
    ['nodes[1].id', '"a" is used twice; give each its own id', { nodes: [node('a'), node('a')] }],
    ['workloads[1].id', '"1" is used twice', { nodes, workloads: [guest('1'), guest(1)] }],
    [
      'workloads[0].nodeId',
      'there is no node "z"; add it to nodes',
      { nodes, workloads: [guest('1', { nodeId: 'z' })] },
    ],
    [
      'storages[0].nodeIds',
      'there is no node "z"',
      { nodes, storages: [storage({ nodeIds: ['z'] })] },
    ],
    [
      'storages[0].nodeIds',
      'a local storage has one node',
      { nodes, storages: [storage({ shared: false })] },
    ],
    [
      'storages[1].id',
      '"s" is listed twice for node "a"',
      { nodes, storages: [storage({}), storage({ nodeIds: ['a'] })] },
    ],
    [
      'storages[1].id',
      'the shared storage "s" is listed twice',
      { nodes, storages: ['a', 'b'].map((id) => storage({ shared: true, nodeIds: [id] })) },
    ],
    [
      'templates[0].sourceNodeId',
      'there is no node "z"',
      { nodes, templates: [{ id: 't', sourceNodeId: 'z' }] },
    ],
    [
      'pools[0].maxNodes',
      'must not be below minNodes',
      { pools: [{ id: 'p', minNodes: 2, maxNodes: 1 }] },
    ],
    [
      'pools[0].flavors[1].id',
      '"f" is used twice',
      { pools: [{ id: 'p', flavors: [node('f'), node('f')] }] },
    ],
    ['nodes', 'must have at most 10000 entries', { nodes: Array(MAX_NODES + 1).fill(null) }],
    [
      'workloads',
      'must have at most 200000 entries',
      { workloads: Array(MAX_WORKLOADS + 1).fill(null) },
    ],
  ])('%s: %s', (field, fix, inventory) => {
    expect(() => parseInventory(inventory)).toThrow(refusal(field, fix));
  });

  it('has its fields named under the given root', () => {
    expect(() => parseInventory(null, 'inventory')).toThrow(
      refusal('inventory', 'must be an object'),
    );
    expect(() => parseInventory({ workloads: [guest('1')] }, 'inventory')).toThrow(
      refusal('inventory.workloads[0].nodeId', 'there is no node'),
    );
  });

  it('has five faults listed, and the rest counted', () => {
    const bad = Array.from({ length: 8 }, (_, i) => node(`n${i}`, { cpuCores: -1 }));
    expect(() => parseInventory({ nodes: bad })).toThrow(/^(nodes\[\d\].*\n){5}and 3 more$/);
  });

  it('is never a crash, whatever rubbish takes the place of any one value', () => {
    const valid = {
      nodes: [node('a', { labels: { x: 'y' }, taints: [{ key: 'k' }, { key: 'l' }] })],
      storages: [storage({ nodeIds: ['a'], accepts: ['vm'] })],
      pools: [{ id: 'p', flavors: [node('f'), node('g')] }],
      workloads: [
        guest('1', {
          disks: [{ sizeGiB: 1 }],
          tolerations: [{ key: 'k' }, { key: 'l' }],
          affinity: ['g', 'h'].map((group) => ({ group, mode: 'apart' })),
          nodeAffinity: [{ matchExpressions: [{ key: 'k', operator: 'Gt', values: ['1'] }] }, {}],
        }),
      ],
    };
    const rubbish = [null, -1, '', '\0', true, [], [null, null], Array(65).fill(null), {}];
    const spoilt = (value) => {
      const inside = typeof value === 'object' ? Object.entries(value) : [];
      const copy = () => (Array.isArray(value) ? [...value] : { ...value });
      return [
        ...rubbish,
        ...inside.flatMap(([key, item]) =>
          spoilt(item).map((bad) => Object.assign(copy(), { [key]: bad })),
        ),
      ];
    };
    const errors = spoilt(valid).flatMap((inventory) => {
      try {
        parseInventory(inventory);
        return [];
      } catch (error) {
        return [error];
      }
    });
    expect(errors.length).toBeGreaterThan(300);
    expect(errors.filter((error) => !(error instanceof BerthError))).toEqual([]);
  });
});

describe('a bad workload', () => {
  const parse = (fields) =>
    parseInput(workloadSpecSchema, { name: 'web', cpuCores: 1, memoryMiB: 1, ...fields });
  const requiring = (operator, values) => ({
    nodeAffinity: [{ matchExpressions: [{ key: 'k', operator, values }] }],
  });
  const values = 'nodeAffinity[0].matchExpressions[0].values';
  const diskCount = (length) => ({ disks: Array.from({ length }, () => ({ sizeGiB: 1 })) });
  const bothWays = (togetherBy, apartBy) => ({
    affinity: [
      { group: 'g', mode: 'together', scope: togetherBy },
      { group: 'g', mode: 'apart', scope: apartBy },
    ],
  });

  it.each([
    ['disks[0].sizeGiB', 'must be 0 or more', { disks: [{ sizeGiB: -1 }] }],
    ['disks', 'must have at most 64 entries', diskCount(65)],
    [values, 'In takes at least one value', requiring('In', [])],
    [values, 'Exists takes no values', requiring('Exists', ['x'])],
    [values, 'Gt takes one whole number', requiring('Gt', ['1.5'])],
    [values, 'Lt takes one whole number', requiring('Lt', ['1', '2'])],
    [
      'tolerations[0].key',
      'is missing; give one, or use the operator Exists',
      { tolerations: [{ key: '' }] },
    ],
    [
      'tolerations[0].value',
      'does not go with Exists',
      { tolerations: [{ operator: 'Exists', value: 'x' }] },
    ],
    ['affinity', 'keeps "g" both together and apart', bothWays('node', 'node')],
    ['affinity', 'keeps "g" both together and apart', bothWays('node', 'zone')],
    ['affinity', 'keeps "g" both together and apart', bothWays('zone', 'zone')],
  ])('%s: %s', (field, fix, fields) => {
    expect(() => parse(fields)).toThrow(refusal(field, fix));
  });

  it('is not one that is just within the limits', () => {
    const parsed = parse({ name: 'x'.repeat(256), ...diskCount(64), ...bothWays('zone', 'node') });
    expect(parsed.disks).toHaveLength(64);
  });
});

describe('a size that nothing real has', () => {
  const flavor = { id: 'f', cpuCores: 1, memoryMiB: 1e-300 };
  it.each([
    ['nodes[0].cpuCores', oneNode({ cpuCores: 5e-324 })],
    ['nodes[0].memoryMiB', oneNode({ memoryMiB: 1e-7, status: 'offline' })],
    ['storages[0].totalGiB', { nodes, storages: [storage({ totalGiB: 1e-300 })] }],
    ['pools[0].flavors[0].memoryMiB', { pools: [{ id: 'p', flavors: [flavor] }] }],
  ])('is refused in %s', (field, inventory) => {
    expect(() => parseInventory(inventory)).toThrow(refusal(field, 'is too small to be a real'));
  });
});

describe("another tool's output", () => {
  const nomadNode = { ID: 'f784', Datacenter: 'dc1', Name: 'web-1', Status: 'ready' };
  const allocation = { ID: 'a819', JobID: 'web', NodeID: 'f784', TaskGroup: 'web' };
  it.each([
    [{ apiVersion: 'v1', kind: 'List', items: [] }, /as kubectl prints.*cluster-api or cce/],
    [{ apiVersion: 'v1', kind: 'Node', metadata: {} }, /as kubectl prints/],
    [[nomadNode], /Nomad's nodes.*nomad connector, or write its nodes as an inventory/],
    [nomadNode, /Nomad's nodes/],
    [[allocation], /Nomad's allocations.*nomad connector/],
  ])('is named, with what to do: %j', (document, advice) => {
    expect(() => parseInventory(document)).toThrow(advice);
  });
});
