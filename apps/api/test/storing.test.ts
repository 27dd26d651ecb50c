import { createHash } from 'node:crypto';
import { parseInventory } from '@berth/sdk';
import { node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { decodeSnapshot, encodeSnapshot } from '../src/store/snapshot-codec.js';
import { refusal, reservationOf } from './support/client.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();
const atLoad = (usedCpuCores) => ({ nodes: [node('a', { usedCpuCores }), node('b')] });

test('each cluster has one unbroken hash chain, which the database refuses to change', async () => {
  const world = await newWorld();
  const api = await world.serve();
  for (const clusterId of ['c', 'd']) {
    await api.put(clusterId, atLoad(1));
    const decisions = await Promise.all(
      ['é', '"', '\\'].map((name) => api.place(clusterId, [vm(name)])),
    );
    await api.release(reservationOf(decisions[0]).id, { nodeFault: true });
  }

  for (const cluster of await world.sql("SELECT * FROM clusters WHERE id <> ''")) {
    const entries = await world.sql(
      'SELECT sequence::int, at, type, actor, payload::text, hash FROM log_entries WHERE cluster_id = $1 ORDER BY 1',
      [cluster.id],
    );
    expect(entries.map(({ sequence }) => sequence)).toEqual([1, 2, 3, 4, 5, 6, 7]);
    let previous = '';
    for (const { sequence, type, actor, payload, hash, ...entry } of entries) {
      const text = [
        previous,
        cluster.id,
        sequence,
        entry.at.toISOString(),
        type,
        actor,
        payload,
      ].join('\n');
      expect(hash).toBe(createHash('sha256').update(text).digest('hex'));
      previous = hash;
    }
    expect(cluster.head_hash).toBe(previous);
  }
  for (const change of [
    "UPDATE log_entries SET actor = 'x'",
    'DELETE FROM log_entries',
    'TRUNCATE log_entries',
  ]) {
    await expect(world.sql(change)).rejects.toThrow('append-only');
  }
});

test('only the latest snapshot and those that decisions used are kept, sharing their structure', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', atLoad(1));
  const { id } = await api.place('c', [vm('x')]);
  for (const load of [2, 3, 1, 4]) await api.put('c', atLoad(load));

  expect(await world.sql('TABLE snapshots')).toHaveLength(2);
  expect(await world.sql('TABLE snapshot_chunks')).toHaveLength(3);
  expect(await api.replay(id)).toMatchObject({ identical: true });
});

test('a snapshot never replaces a newer one', async () => {
  const world = await newWorld();
  const api = await world.serve();
  const { observedAt } = await api.put('c', atLoad(1));
  world.skip(-4);
  expect(await api.put('c', { nodes: [node('z')] })).toMatchObject({
    observedAt,
    nodes: [{ id: 'a' }, { id: 'b' }],
  });
});

test('a large inventory, checked on a worker thread, hashes the same in any order', async () => {
  const nodes = Array.from({ length: 200 }, (_, i) => node(`n${i}`));
  const workloads = Array.from({ length: 2000 }, (_, i) =>
    workload(`${i}`, `n${i % 200}`, { usedCpuCores: i / 3000 }),
  );
  const api = await (await newWorld()).serve();
  await api.put('c', { nodes: nodes.toReversed(), workloads: workloads.toReversed() });
  const { snapshotHash } = await api.preview('c', [vm('x')]);
  expect(snapshotHash).toBe((await encodeSnapshot(parseInventory({ nodes, workloads }))).hash);
});

test('a snapshot comes out of its chunks as it went in', async () => {
  const snapshot = parseInventory({
    nodes: [
      node('a', { zone: 'z', labels: { b: '1', a: '2' } }),
      node('down', { status: 'offline' }),
    ],
    storages: [{ id: 's', totalGiB: 10, usedGiB: null }],
    // They fill many pieces, whose ends fall within names, escapes and characters.
    workloads: Array.from({ length: 3000 }, (_, at) =>
      workload(`${at}`, 'a', {
        name: '\\"],{é€'.repeat(1 + (at % 31)),
        usedCpuCores: 0.1 + 0.2,
        usedMemoryMiB: null,
      }),
    ),
    pending: [vm('x')],
  });
  expect(await decodeSnapshot(await encodeSnapshot(snapshot))).toEqual(snapshot);
});

test('a snapshot that was altered in the database is not replayed', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', atLoad(1));
  const { id } = await api.place('c', [vm('x')]);
  const [real, forged] = await Promise.all(
    [1, 9].map(async (load) => (await encodeSnapshot(parseInventory(atLoad(load)))).usage),
  );
  await world.sql('UPDATE snapshot_chunks SET data = $1 WHERE hash = $2', [
    forged.gzipped,
    real.hash,
  ]);
  expect(await refusal(api.replay(id))).toMatchObject({ code: 'INTERNAL_SERVER_ERROR' });
  expect(world.logLines.join('')).toContain('has been altered');
});

test('a default that is spelt out changes no hash', async () => {
  const hashWith = async (fields) =>
    (
      await encodeSnapshot(
        parseInventory({ nodes: [node('a')], workloads: [workload('1', 'a', fields)] }),
      )
    ).hash;
  const rule = { group: 'g', mode: 'apart' };
  expect(
    await hashWith({
      name: '1',
      tolerations: [{ key: 'k', operator: 'Equal' }],
      affinity: [{ strict: true, scope: 'node', ...rule }],
    }),
  ).toBe(await hashWith({ tolerations: [{ key: 'k' }], affinity: [rule] }));
});
