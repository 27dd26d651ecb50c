import { completeInventory, parseEntries, parseInput, parseInventory } from '@berth/sdk';
import { node, vm, workload } from '@berth/testkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { patched, removalsSchema } from '../src/features/clusters/inventory-patch.js';
import { encodeSnapshot } from '../src/store/snapshot-codec.js';
import { refusal } from './support/client.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

const PUT = `mutation ($inventory: JSON!) { putInventory(clusterId: "c", inventory: $inventory) { inventoryVersion } }`;
const PATCH = `mutation ($base: ID!, $upsert: JSON, $remove: InventoryRemovals) {
  patchInventory(clusterId: "c", base: $base, upsert: $upsert, remove: $remove) { inventoryVersion } }`;

const put = async (api, inventory) => (await api.send(PUT, { inventory })).inventoryVersion;
const patch = async (api, base, changes) =>
  (await api.send(PATCH, { base, ...changes })).inventoryVersion;
const storedHash = async (api) => (await api.preview('c', [vm('x')])).snapshotHash;
const hashOf = async (inventory) => (await encodeSnapshot(parseInventory(inventory))).hash;

const bare = (id, more = {}) => ({ id, cpuCores: 64, memoryMiB: 262_144, ...more });
const local = (nodeId, totalGiB) => ({ id: 'local', nodeIds: [nodeId], totalGiB });

test('a patch from any inventory to any other gives the snapshot of that other', () => {
  const size = fc.integer({ min: 1, max: 3 });
  const some = (ids) => fc.subarray(ids, { minLength: 1 });
  const inventories = fc
    .tuple(some(['a', 'b', 'c']), some(['1', '2', '3', '4']), fc.infiniteStream(size))
    .map(([nodeIds, workloadIds, sizes]) => {
      const next = () => sizes.next().value;
      const few = (entries) => entries.filter(() => next() > 1);
      return {
        nodes: nodeIds.map((id) => bare(id, next() > 1 ? {} : { usedCpuCores: next() })),
        storages: few([...nodeIds.map((id) => local(id, next())), { id: 'all', totalGiB: next() }]),
        templates: few([{ id: 't', nodeIds: next() > 1 ? few(nodeIds) : undefined }]),
        workloads: workloadIds.map((id) =>
          workload(id, nodeIds[next() % nodeIds.length], {
            disks: [{ sizeGiB: next(), storage: 'local' }],
          }),
        ),
        pools: few([{ id: 'p', priority: next() }]),
        pending: few([vm('x', { cpuCores: next() })]),
      };
    });
  const keyOf = (list, { id, name, nodeIds }) =>
    list === 'storages' || list === 'templates' ? { id, nodeIds } : (id ?? name);
  const lacks = (texts, value) => !texts.includes(JSON.stringify(value));

  const property = fc.property(inventories, inventories, (from, to) => {
    const [upsert, remove] = [{}, {}];
    for (const list of Object.keys(to)) {
      const before = from[list].map((entry) => JSON.stringify(entry));
      const after = to[list].map((entry) => JSON.stringify(keyOf(list, entry)));
      upsert[list] = to[list].filter((entry) => lacks(before, entry));
      remove[list] = from[list].map((one) => keyOf(list, one)).filter((key) => lacks(after, key));
    }
    const entries = patched(
      parseEntries(from),
      parseEntries(upsert),
      parseInput(removalsSchema, remove),
    );
    expect(completeInventory(entries)).toEqual(parseInventory(to));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  ['small', 3],
  ['large', 2000],
])('a %s patch, sent to another replica, stores what a whole push would', async (_, count) => {
  const world = await newWorld();
  const [one, other] = [await world.serve(), await world.serve()];
  const guests = (from, nodeId) =>
    Array.from({ length: count }, (_, at) =>
      workload(`${from + at}`, nodeId, { usedCpuCores: at / 7000, labels: { b: 'é', 1: 'a' } }),
    );
  const [shared, kept] = [{ id: 'all', totalGiB: 500 }, guests(10_000, 'a')];
  const base = await put(one, {
    nodes: [bare('a'), bare('b')],
    storages: [shared, local('a', 100), local('b', 100)],
    workloads: [...kept, workload('1', 'a'), workload('2', 'b')],
  });

  const upsert = { nodes: [bare('c')], storages: [local('a', 200)], workloads: guests(2, 'c') };
  const remove = { nodes: ['b'], storages: [{ id: 'local', nodeIds: ['b'] }], workloads: ['1'] };
  const version = await patch(other, base, { upsert, remove });

  // The use of "a" and the reach of "all" were never given, and follow the patch.
  const whole = {
    nodes: [bare('a'), bare('c')],
    storages: [shared, local('a', 200)],
    workloads: [...kept, ...upsert.workloads],
  };
  expect(await storedHash(one)).toBe(await hashOf(whole));
  expect(await one.send('{ cluster(id: "c") { inventoryVersion } }')).toEqual({
    inventoryVersion: version,
  });
  expect(await patch(one, version, {})).toBe(version);
});

test('a patch that cannot be applied says why, and changes nothing', async () => {
  const api = await (await newWorld()).serve();
  const inventory = { nodes: [bare('a')], workloads: [workload('1', 'a', { usedCpuCores: 1 })] };
  const spelt = await put(api, { ...inventory, nodes: [bare('a', { usedCpuCores: 1 })] });
  // It gives the same snapshot, but a patch would not have the same result.
  const base = await put(api, inventory);
  expect(await refusal(patch(api, spelt, {}))).toMatchObject({ code: 'CONFLICT', field: 'base' });

  for (const [field, changes] of Object.entries({
    'remove.workloads[1]': { remove: { workloads: ['1', '9'] } },
    'remove.nodes[0]': { remove: { nodes: ['a'] } },
    'upsert.workloads[0].nodeId': { upsert: { workloads: [workload('2', 'z')] } },
    'upsert.nodes[0].cpuCores': { upsert: { nodes: [{ id: 'a', memoryMiB: 1 }] } },
  }))
    expect(await refusal(patch(api, base, changes))).toMatchObject({
      code: 'BAD_USER_INPUT',
      field,
    });
  expect(await storedHash(api)).toBe(await hashOf(inventory));

  const racing = await Promise.allSettled(
    ['x', 'y', 'z'].map((id) => patch(api, base, { upsert: { nodes: [node(id)] } })),
  );
  expect(racing.flatMap(({ reason }) => reason?.code ?? [])).toEqual(['CONFLICT', 'CONFLICT']);
});

test('a large inventory is checked like a small one, and may be used twice in a request', async () => {
  const api = await (await newWorld()).serve();
  const nodes = Array.from({ length: 2000 }, (_, at) => bare(`n${at}`));
  const broken = JSON.stringify({ query: PUT, variables: { inventory: { nodes } } }).replace(
    '"n7"',
    'n7',
  );
  expect(await (await api.post(broken)).json()).toMatchObject({
    errors: [{ message: 'inventory: is not valid JSON' }],
  });

  const twice = `mutation ($inventory: JSON!) { c: putInventory(clusterId: "c", inventory: $inventory) { id }
    d: putInventory(clusterId: "d", inventory: $inventory) { id } }`;
  await api.send(twice, { inventory: { nodes } });
  expect((await api.cluster('d')).nodes).toHaveLength(2000);
});
