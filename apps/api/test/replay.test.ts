import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { nodeOf, reservationOf } from './support/client.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

const nodesAt = (round) =>
  Array.from({ length: 8 }, (_, i) =>
    node(`n${i}`, { usedCpuCores: ((i * 7 + round * 3) % 11) / 1.3 }),
  );

const withoutReservations = (decision) => ({
  ...decision,
  placements: decision.placements.map((placement) => ({ ...placement, reservation: null })),
});

async function pluginConfig(world, version, body) {
  const source = `export default { name: 'mine', version: '${version}', sdk: '*', strategies: [{ name: 'mine', place(view, { candidates }) { ${body} } }] };`;
  return { plugins: [await world.write(`mine-${version}.mjs`, source)] };
}

test('decisions replay to the last digit across checkpoints, a restart and a new policy', async () => {
  const world = await newWorld();
  const api = await world.serve({ defaultPolicy: { overcommit: { cpu: 1.5 } } });
  const decisions = [];
  const workloads = [];
  for (let round = 0; round < 6; round++) {
    await api.put('c', { nodes: nodesAt(round), workloads });
    const batch = Array.from({ length: 300 }, (_, i) =>
      vm(`${round}-${i}`, { cpuCores: 0.03, memoryMiB: 33.7 }),
    );
    decisions.push(await api.place('c', batch, { ttlSeconds: 250 }));
    const singles = await Promise.all(
      ['topsis', 'weighted-score', 'topsis'].map((name, i) =>
        api.place(
          'c',
          [
            vm(`one-${round}-${i}`, {
              cpuCores: 3.3,
              affinity: [{ group: 'g', mode: 'APART', strict: false }],
            }),
          ],
          {
            strategy: { name },
          },
        ),
      ),
    );
    await api.confirm(reservationOf(singles[0]).id, `${round}`);
    workloads.push(workload(`${round}`, nodeOf(singles[0]), { usedMemoryMiB: 1000.1 }));
    await api.release(reservationOf(singles[1]).id, { nodeFault: true });
    decisions.push(...singles, await api.place('c', [vm('huge', { memoryMiB: 64 * GiB })]));
    world.skip(200);
  }
  expect(await world.sql('TABLE checkpoints')).not.toHaveLength(0);
  const before = await api.cluster('c');
  await api.stop();

  const restarted = await world.serve({ defaultPolicy: { hostReserve: { memoryMiB: 63 * GiB } } });
  expect(await restarted.cluster('c')).toEqual(before);
  for (const decision of decisions) {
    expect(await restarted.replay(decision.id)).toEqual({
      status: 'REPLAYED',
      changes: [],
      identical: true,
      decision: withoutReservations(decision),
    });
  }
});

test('another strategy can be tried on the past, which changes nothing', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', {
    nodes: [node('a', { usedCpuCores: 12 }), node('b', { usedMemoryMiB: 16 * GiB })],
  });
  const decision = await api.place('c', [vm('x')]);
  const events = await world.eventTypes();

  const replay = await api.replay(decision.id, {
    strategy: { name: 'topsis', options: { cpuWeight: 0 } },
  });
  expect([nodeOf(decision), nodeOf(replay.decision)]).toEqual(['b', 'a']);
  expect(replay).toMatchObject({
    status: 'REPLAYED',
    identical: false,
    decision: { strategy: 'topsis' },
  });
  expect(await world.eventTypes()).toEqual(events);
});

test('candidates beyond the stored five come from a replay', async () => {
  const api = await (await newWorld()).serve();
  await api.put('c', { nodes: nodesAt(0) });
  const fields =
    'id ... on PlaceDecision { placements { candidates(first: 100) { nodeId score } } }';
  const live = await api.send(
    `mutation ($input: PlaceInput!) { place(input: $input) { ${fields} } }`,
    {
      input: { clusterId: 'c', workloads: [vm('x')] },
    },
  );
  await api.put('c', { nodes: [] });
  expect(live.placements[0].candidates).toHaveLength(8);
  expect(await api.send(`{ decision(id: "${live.id}") { ${fields} } }`)).toEqual(live);
});

test('a replay says when the plugin has changed or gone', async () => {
  const world = await newWorld();
  const api = await world.serve(
    await pluginConfig(world, '1.0.0', 'return { scores: Array.from(candidates, (n) => n / 8) };'),
  );
  await api.put('c', { nodes: nodesAt(0) });
  const decision = await api.place('c', [vm('x')], { strategy: { name: 'mine' } });
  expect(decision).toMatchObject({ strategyVersion: '1.0.0', placements: [{ nodeId: 'n7' }] });

  const upgraded = await world.serve(
    await pluginConfig(world, '2.0.0', 'return { scores: Array.from(candidates, () => 1) };'),
  );
  expect(await upgraded.replay(decision.id)).toMatchObject({
    status: 'VERSION_CHANGED',
    identical: false,
  });
  const without = await world.serve();
  expect(await without.replay(decision.id)).toEqual({
    status: 'PLUGIN_MISSING',
    changes: ['The strategy "mine" was 1.0.0, and is no longer loaded.'],
    identical: null,
    decision: null,
  });
  expect(await without.decision(decision.id)).toEqual(decision);
});

test("a plugin's failure is stored, holds nothing, and replays as recorded", async () => {
  const world = await newWorld();
  const failsOnce =
    "if (!this.called) { this.called = true; throw new Error('boom'); } return { scores: [1] };";
  const api = await world.serve(await pluginConfig(world, '3.0.0', failsOnce));
  await api.put('c', { nodes: [node('a')] });
  const decision = await api.place('c', [vm('x')], { strategy: { name: 'mine' } });
  expect(decision).toMatchObject({
    outcome: 'STRATEGY_FAILED',
    placements: [],
    summary: expect.stringMatching(/"mine".*boom/),
  });
  expect(await api.replay(decision.id)).toEqual({
    status: 'REPLAYED',
    changes: [],
    identical: true,
    decision,
  });
});

test('a replica that is far behind, or more than a page, comes to the same ledger', async () => {
  const world = await newWorld();
  const [busy, idle] = [await world.serve(), await world.serve()];
  await busy.put('c', { nodes: nodesAt(0) });
  const reserved = async (api) =>
    (await api.cluster('c')).nodes.map((one) => one.reservedMemoryMiB);
  const small = (name) => vm(name, { cpuCores: 0.01, memoryMiB: 1 });
  // Each hold that expires is one entry of the log.
  const holdAndExpire = async (count) => {
    await busy.place('c', [small(`kept-${count}`)], { ttlSeconds: 3600 });
    const batch = Array.from({ length: count }, (_, i) => small(`${count}-${i}`));
    await busy.place('c', batch, { ttlSeconds: 60 });
    world.skip(61);
  };
  const expired = async () =>
    (await world.eventTypes()).filter((type) => type === 'reservation.expired').length;

  await reserved(idle);
  for (const counts of [
    [300, 301],
    [400, 401, 402],
  ]) {
    const before = await expired();
    for (const count of counts) await holdAndExpire(count);
    const seenByBusy = await reserved(busy);
    expect((await expired()) - before).toBe(counts.reduce((sum, one) => sum + one));
    expect(await reserved(idle)).toEqual(seenByBusy);
  }
  expect((await reserved(idle)).reduce((sum, one) => sum + one)).toBe(5);
});
