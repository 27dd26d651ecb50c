import { confirm, Ledger, policySchema } from '@berth/engine';
import { GiB, node, vm, workload } from '@berth/testkit';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { openExport } from '../src/features/audit/export.js';
import { makeCut, planCut } from '../src/store/audit/prune.js';
import { PERIOD_LOCK } from '../src/store/repositories/backtests.js';
import { Database } from '../src/store/postgres/database.js';
import { openDatabase } from '../src/store/postgres/data-source.js';
import { saveCheckpoint } from '../src/store/repositories/checkpoints.js';
import { ClusterWriter } from '../src/store/writer/cluster-writer.js';
import { nextEntry } from '../src/store/log.js';
import { refusal, reservationOf } from './support/client.js';
import { eventually, useWorlds } from './support/world.js';
import { insertEntries, readEntries } from '../src/store/repositories/log-entries.js';

const newWorld = useWorlds();
const DAY_MS = 86_400_000;
const EVERYONE = { name: 'admin', role: 'ADMIN', clusterIds: null, tenant: null };
const codesOf = ({ logs }) => logs.flatMap(({ problems }) => problems.map(({ code }) => code));

async function serve(config = {}) {
  const world = await newWorld();
  const api = await world.serve(config);
  await api.put('c', { nodes: [node('a', { memoryMiB: 9999 * GiB }), node('b')] });
  return { world, api };
}

/** Retention's steps, two days from now and with no server to interfere. */
async function retentionOf(world) {
  const dataSource = await openDatabase(world.databaseUrl);
  onTestFinished(() => dataSource.destroy());
  const database = new Database(dataSource);
  const later = Date.now() + 2 * DAY_MS;
  const writer = new ClusterWriter(
    database,
    { id: 'c', policy: policySchema.parse({}) },
    () => later,
  );
  await writer.submit(() => {});
  const plan = () => planCut(database.sql, 'c', later - DAY_MS, []);
  const make = (cut) => writer.submit((transaction) => makeCut(transaction, 'c', cut, 1));
  return { writer, plan, make };
}

/** Appends entries with good hashes, as the database's owner can. */
async function forge(world, head, events) {
  for (const event of events) {
    head = nextEntry('c', head, Date.now(), 'berth', event);
    await insertEntries(world.sql, 'c', [head]);
  }
  await world.sql("UPDATE clusters SET head_sequence = $1, head_hash = $2 WHERE id = 'c'", [
    head.sequence,
    head.hash,
  ]);
}

test('odd input is refused by name, and any date will do', async () => {
  const { api } = await serve();
  await api.place('c', [vm('x')]);
  for (const timeZone of ['IST', 'CET', '+05:30', 'Mars/Olympus', 'Canada/East-Saskatchewan'])
    expect(await refusal(api.counts({ per: 'DAY', timeZone }))).toMatchObject({
      field: 'timeZone',
    });
  for (const [query, field] of [
    ['of=decisions&kind=placed', 'kind'],
    ['clusterId=c&clusterId=d', 'clusterId'],
    ['types=token&types=policy', 'types'],
    ['format=csv&format=csv', 'format'],
  ])
    expect((await (await api.export(query)).json()).errors[0].extensions.field).toBe(field);

  const always = { from: '0000-01-01T00:00:00+23:59', to: '9999-12-31T23:59:59-23:59' };
  expect(await api.counts({ filter: always })).toMatchObject([{ count: 1 }]);
  expect(
    await (await api.export({ of: 'decisions', kind: 'place', ...always })).json(),
  ).toMatchObject({ kind: 'PLACE' });
  const { id, total } = await api.startBacktest('c', { name: 'topsis' }, always);
  expect(total).toBe(1);
  await api.cancelBacktest(id);
});

test('a forged cut does not vouch for a kept head, and a forged entry is a finding', async () => {
  const { world, api } = await serve();
  const [, kept] = await api.heads();
  await world.sql(
    "SET session_replication_role = replica; DELETE FROM log_entries WHERE cluster_id = 'c'",
  );
  const checkpointHash = await saveCheckpoint(world.sql, 'c', 0, new Ledger());
  const cut = { type: 'history.pruned', checkpointHash, retentionDays: 1 };
  await forge(world, { sequence: 0, hash: '' }, [
    { type: 'automation.resumed' },
    { type: 'automation.resumed' },
    { ...cut, through: kept.sequence, hash: kept.hash },
    { ...cut, through: 0, hash: '' },
  ]);
  expect(codesOf(await api.verify({ heads: [kept] }))).toEqual(['KEPT_HEAD_MISMATCH']);

  await forge(world, (await api.heads())[1], [{ type: 'decision.made', id: crypto.randomUUID() }]);
  expect(codesOf(await api.verify())).toContain('ENTRY_ALTERED');
});

test('a cut yields to a starting backtest, to a late confirmation, and to an altered row', async () => {
  const { world, api } = await serve();
  const { id } = reservationOf(await api.place('c', [vm('x')]));
  await api.stop();
  const { writer, plan, make } = await retentionOf(world);
  const cut = await plan();

  const starting = new pg.Client(world.databaseUrl);
  await starting.connect();
  await starting.query(`SELECT pg_advisory_lock(${PERIOD_LOCK})`, ['c']);
  expect(await make(cut)).toBe(false);
  await starting.query('SELECT pg_advisory_unlock_all()');
  await starting.end();

  await world.sql("UPDATE decisions SET actor = 'other'");
  await expect(plan()).rejects.toThrow('does not verify');
  await world.sql("UPDATE decisions SET actor = 'admin'");

  // In one group. The hold must not come back to life with its row gone.
  const making = make(cut);
  const confirming = writer.submit(async (transaction) =>
    transaction.record(
      'admin',
      confirm(transaction.context(), await transaction.reservation(id), '100'),
    ),
  );
  expect([await making, (await refusal(confirming)).code]).toEqual([true, 'NOT_FOUND']);
});

test('an export that retention overtakes breaks, and a head of an empty log proves nothing after a cut', async () => {
  const { world, api } = await serve();
  await api.place(
    'c',
    Array.from({ length: 500 }, (_, at) => vm(`vm-${at}`)),
    { ttlSeconds: 1 },
  );
  // Their expiries make the log longer than a page.
  world.skip(2);
  await api.cluster('c');
  const { body } = await openExport(
    world.sql,
    EVERYONE,
    () => Promise.resolve(),
    {},
    Date.now() + 10_000,
  );
  const { plan, make } = await retentionOf(world);
  expect(await make(await plan())).toBe(true);
  await expect(body.toArray()).rejects.toThrow('Retention has cut');
  expect(codesOf(await api.verify({ heads: [{ clusterId: 'c', sequence: 0, hash: '' }] }))).toEqual(
    ['KEPT_HEAD_PRUNED'],
  );
});

test('very large entries are read a few at a time', async () => {
  const { world, api } = await serve();
  const [, head] = await api.heads();
  const reason = () => Array.from({ length: 30_000 }, () => crypto.randomUUID()).join();
  await forge(
    world,
    head,
    [1, 2, 3].map(() => ({ type: 'automation.paused', reason: reason() })),
  );
  const lengths = [];
  for await (const page of readEntries(world.sql, 'c', head.sequence)) lengths.push(page.length);
  expect(lengths).toEqual([2, 1]);
});

test("why not gives a decision's own scores when a new version would choose the same by others", async () => {
  const world = await newWorld();
  const serveVersion = async (version, second) => {
    const strategy = `{ name: 'own', place: () => ({ scores: [1, ${second}] }) }`;
    const text = `export default { name: 'own', version: '${version}', sdk: '*', strategies: [${strategy}] }`;
    return world.serve({ plugins: [await world.write(`own-${version}.mjs`, text)] });
  };
  const before = await serveVersion('1.0.0', 0.5);
  await before.put('c', { nodes: [node('a'), node('b')] });
  const { id } = await before.place('c', [vm('x')], { strategy: { name: 'own' } });
  expect(await (await serveVersion('2.0.0', 0.25)).whyNot(id, 'b')).toMatchObject({
    status: 'VERSION_CHANGED',
    verdicts: [{ score: 0.5, gap: 0.5 }],
  });
});

test('in a backtest, a hold that expires and is confirmed late comes back on the other node', async () => {
  const world = await newWorld();
  const api = await world.serve();
  const push = () => api.put('c', { nodes: [node('a', { usedCpuCores: 8 }), node('b')] });
  await push();
  const { id } = reservationOf(await api.place('c', [vm('late')], { ttlSeconds: 5 }));
  const look = async () => {
    world.skip(10);
    await push();
    await api.place('c', [vm('too-big', { cpuCores: 99 })]);
  };
  await look();
  await api.confirm(id, '100');
  await look();

  const started = await api.startBacktest('c', {
    name: 'weighted-score',
    options: { cpuWeight: 0 },
  });
  await eventually(async () => (await api.backtest(started.id)).status).toBe('SUCCEEDED');
  const { series } = await api.send(
    `{ backtest(id: "${started.id}") { series { actual { peakCpu } other { peakCpu } } } }`,
  );
  expect(series.map(({ actual, other }) => [16 * actual.peakCpu, 16 * other.peakCpu])).toEqual([
    [8, 10],
    [8, 8],
    [8, 10],
  ]);
});

test('in a backtest, a workload that is resized stays on the other node', async () => {
  const world = await newWorld();
  const api = await world.serve();
  const push = (workloads) => {
    world.skip(301);
    return api.put('c', {
      nodes: [node('a'), node('b')],
      workloads: [workload('1', 'a', { usedMemoryMiB: 0 }), ...workloads],
    });
  };
  await push([]);
  await api.confirm(reservationOf(await api.place('c', [vm('web')])).id, '100');
  for (let round = 0; round < 2; round++) await push([workload('100', 'b', { name: 'web' })]);
  const resized = await api.place('c', [vm('web', { existingId: '100', cpuCores: 4 })]);
  await api.confirm(reservationOf(resized).id, '100');
  await push([workload('100', 'b', { name: 'web', cpuCores: 4 })]);
  await api.place('c', [vm('too-big', { cpuCores: 99 })]);

  const { id } = await api.startBacktest('c', {
    name: 'weighted-score',
    options: { cpuWeight: 0 },
  });
  await eventually(async () => (await api.backtest(id)).status).toBe('SUCCEEDED');
  expect(await api.backtest(id)).toMatchObject({
    actual: { finalNodesUsed: 2 },
    other: { finalNodesUsed: 1 },
  });
});
