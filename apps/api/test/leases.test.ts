import { policySchema } from '@berth/engine';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Leases } from '../src/store/leases/leases.js';
import { Shutdown } from '../src/platform/shutdown.js';
import { openDatabase } from '../src/store/postgres/data-source.js';
import { Database } from '../src/store/postgres/database.js';
import { createCluster } from '../src/store/repositories/clusters.js';
import { beginRound, readLastRound, saveRound } from '../src/store/repositories/schedules.js';
import { ClusterWriter } from '../src/store/writer/cluster-writer.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

async function replicas() {
  const world = await newWorld();
  const dataSource = await openDatabase(world.databaseUrl);
  onTestFinished(() => dataSource.destroy());
  const database = new Database(dataSource);
  await createCluster(database.sql, { id: 'c', connector: 'push', pushed: true });
  const replica = () => {
    const shutdown = new Shutdown();
    onTestFinished(() => shutdown.cutOffBackends());
    return Object.assign(new Leases({ shutdown }, database), { shutdown });
  };
  const expire = () => world.sql('UPDATE leases SET expires_at = now()');
  return { world, database, expire, first: replica(), second: replica() };
}

test('of many that ask at once, one gets a lease, whether it is new, expired or released', async () => {
  const { first, expire } = await replicas();
  const race = async () => {
    const taken = await Promise.all(Array.from({ length: 12 }, () => first.take('backtest', 'x')));
    expect(taken.filter(Boolean)).toHaveLength(1);
    return taken.find(Boolean);
  };
  await race();
  await expire();
  await (await race()).release();
  await race();
});

test('a holder that has lost its lease can neither write under it nor release it', async () => {
  const { database, first, second, expire } = await replicas();
  const key = { clusterId: 'c', section: 'rebalance' };
  const state = await beginRound(database.sql, key, Date.now());
  const save = ({ holder }, summary) =>
    saveRound(database.sql, holder, { ...key, ...state, summary });
  const old = await first.take('round', 'x');
  await expire();
  const current = await second.take('round', 'x');
  await save(current, 'current');
  await save(old, 'old');
  expect((await readLastRound(database.sql, key)).lastRound).toBe('current');
  await expect(old.confirm()).rejects.toThrow('passed to another');
  await old.release();
  expect(await first.take('round', 'x')).toBeUndefined();
});

test('a lease that is yielding goes to a replica without trouble, and to no other', async () => {
  const { first, second } = await replicas();
  const troubled = await first.take('poll', 'x', () => true);
  expect(await second.take('poll', 'x', () => true)).toBeUndefined();
  expect(await second.take('poll', 'x')).toBeDefined();
  await eventually(() => troubled.signal.aborted).toBe(true);
});

test("a replica that stops hands back all but its actions' leases, and takes no more", async () => {
  const { world, first } = await replicas();
  for (const kind of ['poll', 'round', 'action', 'webhook', 'backtest'])
    await first.take(kind, 'x');
  await first.shutdown.begin();
  expect(await first.take('poll', 'y')).toBeUndefined();
  expect(await world.sql('SELECT kind FROM leases')).toEqual([{ kind: 'action' }]);
});

test('a lease that was confirmed before a pause is not relied on after it', async () => {
  const lease = await (await replicas()).first.take('action', 'x');
  const confirming = lease.confirm();
  vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 15_000);
  await expect(confirming).rejects.toThrow('passed to another');
  expect(lease.signal.aborted).toBe(true);
});

test('a confirmation that once failed costs the lease, and fails no other request on the cluster', async () => {
  const { database, first } = await replicas();
  const writer = new ClusterWriter(database, { id: 'c', policy: policySchema.parse({}) }, Date.now);
  const lease = await first.take('action', 'x');
  const confirmOnCutConnection = async (sql) => {
    await sql('SELECT pg_terminate_backend(pg_backend_pid())').catch(() => {});
    await lease.confirm(sql);
  };
  await expect(database.transaction(confirmOnCutConnection)).rejects.toMatchObject({
    code: 'DATABASE_UNAVAILABLE',
  });

  const answers = [() => 'before', () => lease.confirm(), () => 'after'].map((work) =>
    writer.submit(work).catch(({ code }) => code),
  );
  expect(await Promise.all(answers)).toEqual(['before', 'CONFLICT', 'after']);
});
