import { node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { refusal, reservationOf } from './support/client.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

test('bad input names the field and the fix, and changes nothing', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', { nodes: [node('a')] });
  const { id } = reservationOf(await api.place('c', [vm('held')]));
  const before = [await world.sql('TABLE clusters'), await world.sql('TABLE log_entries')];

  const place = (fields, more = {}) => api.place('c', [vm('x', fields)], more);
  const withOptions = (name, options) => place({}, { strategy: { name, options } });
  const many = Array.from({ length: 600 }, (_, i) => node(`n${i}`));
  const cases = [
    [place({ memoryMiB: -1 }), 'workloads[0].memoryMiB', /0 or more/],
    [place({ disks: [{ sizeGiB: -5 }] }), 'workloads[0].disks[0].sizeGiB', /0 or more/],
    [place({ extra: { gpu: 'one' } }), 'workloads[0].extra.gpu', /number/],
    [place({ nodeSelector: ['ssd'] }), 'workloads[0].nodeSelector', /object/],
    [place({ name: 'a\0b' }), 'workloads[0].name', /control characters/],
    [
      place({ tolerations: [{ key: 'k', operator: 'Like' }] }),
      'workloads[0].tolerations[0].operator',
      /Equal, Exists/,
    ],
    [
      api.send(
        'mutation { place(input: { clusterId: "c", workloads: [{ name: "x", cpuCores: 1e999, memoryMiB: 1 }] }) { id } }',
      ),
      'workloads[0].cpuCores',
      /finite/,
    ],
    [api.place('c', [vm('x'), vm('x')]), 'workloads[1].name', /used twice/],
    [api.place('c', []), 'workloads', /empty/],
    [
      api.place(
        'c',
        many.map((entry) => vm(entry.id)),
      ),
      'workloads',
      /at most 500/,
    ],
    [api.place(undefined, [vm('x')]), 'clusterId', /missing/],
    [place({}, { ttlSeconds: 0 }), 'ttlSeconds', /1 or more/],
    [place({}, { idempotencyKey: '' }), 'idempotencyKey', /empty/],
    [withOptions('best', {}), 'strategy.name', /weighted-score, topsis/],
    [
      withOptions('topsis', { ramWeight: 1 }),
      'strategy.options.ramWeight',
      /cpuWeight, memoryWeight/,
    ],
    [withOptions('topsis', { cpuWeight: 0, memoryWeight: 0 }), 'strategy.options', /above 0/],
    [api.put('c', { nodes: [node('a'), node('a')] }), 'inventory.nodes[1].id', /used twice/],
    [api.put('c', { nodes: [...many, node('n0')] }), 'inventory.nodes[600].id', /used twice/],
    [
      api.put('new', { workloads: [workload('1', 'b')] }),
      'inventory.workloads[0].nodeId',
      /no node "b"/,
    ],
    [api.put('c', { hosts: [] }), 'inventory.hosts', /use nodes/],
    [api.put('c', 'nodes: []'), 'inventory', /object/],
    [api.capacity('c', vm('x', { memoryMiB: 0 })), 'workload.memoryMiB', /more than 0/],
    [api.extend(id, -1), 'ttlSeconds', /1 or more/],
    [api.confirm(id, ' '), 'workloadId', /empty/],
    [api.release(id, { reason: '\0' }), 'reason', /NUL/],
    [api.decisions({}, { first: 1001 }), 'first', /at most 1000/],
    [api.decisions({}, { after: 'page-2' }), 'after', /endCursor/],
  ].map(([call, field, fix]) => ({ error: refusal(call), field, fix }));

  for (const { error, field, fix } of cases) {
    expect(await error).toEqual({
      code: 'BAD_USER_INPUT',
      field,
      retryable: false,
      message: expect.stringMatching(fix),
    });
    expect((await error).message).toContain(field);
  }
  expect([await world.sql('TABLE clusters'), await world.sql('TABLE log_entries')]).toEqual(before);
});

test('what does not exist is null to a query and NOT_FOUND to a change', async () => {
  const api = await (await newWorld()).serve();
  for (const id of ['nonsense', '0194a5c8-0000-7000-8000-000000000000']) {
    expect([await api.cluster(id), await api.decision(id), await api.reservation(id)]).toEqual([
      null,
      null,
      null,
    ]);
    for (const call of [
      () => api.place(id, [vm('x')]),
      () => api.release(id),
      () => api.replay(id),
      () => api.revokeToken(id),
    ]) {
      expect(await refusal(call())).toMatchObject({ code: 'NOT_FOUND' });
    }
  }
});

test('a request that is not GraphQL gets an error of the same shape', async () => {
  const api = await (await newWorld()).serve();
  const response = await api.post('{"query": ');
  expect(response.status).toBe(400);
  expect(await response.json()).toMatchObject({
    errors: [{ extensions: { code: 'BAD_REQUEST' } }],
  });
  expect(await refusal(api.send('{ nope }'))).toMatchObject({ code: 'GRAPHQL_VALIDATION_FAILED' });
  expect(await refusal(api.place('c', [vm('x', { ram: 1 })]))).toMatchObject({
    code: 'BAD_USER_INPUT',
    field: 'workloads[0]',
    retryable: false,
    message: expect.stringContaining('"ram"'),
  });
  expect(await refusal(api.decisions({ from: '2026-03-01' }))).toMatchObject({
    code: 'BAD_USER_INPUT',
    message: expect.stringContaining('a time and a zone'),
  });
});

test('JSON that is nested without end is refused', async () => {
  const api = await (await newWorld()).serve();
  const query =
    'mutation ($inventory: JSON!) { putInventory(clusterId: \\"c\\", inventory: $inventory) { id } }';
  const nested = async (levels) => {
    const nodes = '['.repeat(levels) + ']'.repeat(levels);
    const body = `{ "query": "${query}", "variables": { "inventory": { "nodes": ${nodes} } } }`;
    return (await api.post(body)).json();
  };
  expect(await nested(100_000)).toMatchObject({
    errors: [{ extensions: { code: 'LIMIT_EXCEEDED', limit: 'jsonDepth', actual: 100_003 } }],
  });
  expect(await nested(32)).toMatchObject({
    errors: [
      { message: expect.stringContaining('32 levels'), extensions: { code: 'BAD_USER_INPUT' } },
    ],
  });
});

test('a batch that would keep a large cluster locked for long is refused, and one within the limit is not', async () => {
  const api = await (await newWorld()).serve();
  await api.send(
    'mutation ($inventory: JSON!) { putInventory(clusterId: "c", inventory: $inventory) { id } }',
    {
      inventory: { nodes: Array.from({ length: 10_000 }, (_, i) => node(`n${i}`)) },
    },
  );
  const batch = (count) => Array.from({ length: count }, (_, i) => vm(`vm-${i}`));
  expect(await refusal(api.place('c', batch(301)))).toMatchObject({
    code: 'BAD_USER_INPUT',
    message: expect.stringMatching(/300 disks.*split the batch/),
  });
  expect((await api.place('c', batch(300))).placements).toHaveLength(300);
});
