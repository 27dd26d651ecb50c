import { node, vm } from '@berth/testkit';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkDatabase } from '../src/index.js';
import { refusal } from './support/client.js';
import { lacksPgBouncer, mountSmallDisk, startPgBouncer } from './support/programs.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const roomFor48 = { nodes: ['a', 'b', 'c'].map((id) => node(id)) };
const burst = (count, request) => Promise.all(Array.from({ length: count }, (_, i) => request(i)));

async function readiness({ url }) {
  const response = await fetch(`${url}/readyz`);
  return `${response.status} ${await response.text()}`;
}

async function expectRecovery(api, acknowledged) {
  await eventually(() => readiness(api)).toMatch(/^200/);
  const place = () => api.place('c', [vm('after')], { idempotencyKey: 'after' }).catch((e) => e);
  await eventually(place).toMatchObject({ outcome: 'DECIDED' });
  for (const { id } of acknowledged) expect(await api.decision(id)).toMatchObject({ id });
  expect(await api.verify()).toMatchObject({ intact: true });
  expect(await api.cluster('c')).toMatchObject({ paused: false });
}

describe.skipIf(lacksPgBouncer)('behind PgBouncer', () => {
  test.each([
    ['transaction', 3],
    ['session', 50],
  ])('in %s mode, replicas migrate once, and every placement is answered', async (mode, size) => {
    const world = await newWorld({ migrated: false });
    const databaseUrl = await startPgBouncer(world, mode, size);
    expect((await checkDatabase(databaseUrl)).message).toMatch(/^(Connected|.* fsync off)/);
    const replicas = await burst(2, () => world.serve({}, { databaseUrl }));
    await replicas[0].put('c', roomFor48);
    const { secret } = await replicas[0].createToken({ name: 'cmp', role: 'PLACER' });
    const decisions = await burst(100, (i) =>
      replicas[i % 2].as(secret).place('c', [vm(`vm-${i}`)], { idempotencyKey: `key-${i}` }),
    );
    expect(decisions.filter(({ outcome }) => outcome === 'DECIDED')).toHaveLength(48);
    expect(await replicas[1].verify()).toMatchObject({ intact: true });
    expect(await readiness(replicas[1])).toMatch(/^200/);
    await Promise.all(replicas.map((replica) => replica.stop()));
    expect(await world.sql("SELECT FROM pg_locks WHERE locktype = 'advisory'")).toEqual([]);
  });

  test('statement mode is refused by name, at the start and by the check', async () => {
    const world = await newWorld();
    const databaseUrl = await startPgBouncer(world, 'statement', 3);
    const message = expect.stringContaining('PgBouncer is in statement mode');
    await expect(world.serve({}, { databaseUrl })).rejects.toMatchObject({ message });
    expect(await checkDatabase(databaseUrl)).toEqual({ level: 'error', message });
  });
});

test('a read-only spell is not ready, acknowledges nothing, and ends with no restart', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', roomFor48);
  const before = await api.place('c', [vm('before')]);

  await world.admin(`ALTER DATABASE ${world.name} SET default_transaction_read_only = on`);
  await world.endSessions();
  await eventually(() => readiness(api)).toMatch(/^503 .*read-only/);
  expect(await refusal(api.place('c', [vm('x')]))).toMatchObject({ code: 'DATABASE_UNAVAILABLE' });
  expect((await checkDatabase(world.databaseUrl)).message).toContain('read-only');
  await expect(world.serve()).rejects.toThrow('read-only');

  await world.admin(`ALTER DATABASE ${world.name} RESET default_transaction_read_only`);
  await expectRecovery(api, [before]);
});

test('a synchronous standby that has gone is not ready, and holds the reply back', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', roomFor48);
  async function setStandbys(names) {
    await world.admin(`ALTER SYSTEM SET synchronous_standby_names = '${names}'`);
    await world.admin('SELECT pg_reload_conf()');
  }
  onTestFinished(() => setStandbys(''));
  await setStandbys('gone');

  // Postgres takes the setting on after a moment, so placements are sent until one waits.
  const placements = [];
  await eventually(() => {
    placements.push(api.place('c', [vm(`vm-${placements.length}`)]));
    return world.admin("SELECT FROM pg_stat_activity WHERE wait_event = 'SyncRep'");
  }).not.toEqual([]);
  let isAnswered = false;
  const last = api.place('c', [vm('last')]).finally(() => (isAnswered = true));
  await eventually(() => readiness(api)).toMatch(/^503 .*synchronous standby/);
  expect(isAnswered).toBe(false);

  await setStandbys('');
  await expectRecovery(api, await Promise.all([...placements, last]));
});

test('at the connection limit requests are retryable, and all is well once it is lifted', async () => {
  const world = await newWorld({ migrated: false });
  // The limit does not bind a superuser.
  await world.admin(`CREATE ROLE limited LOGIN; ALTER DATABASE ${world.name} OWNER TO limited`);
  const databaseUrl = world.databaseUrl.replace('//berth@', '//limited@');
  const api = await world.serve({}, { databaseUrl });
  await api.put('c', roomFor48);
  const before = await api.place('c', [vm('before')]);

  await world.admin('ALTER ROLE limited CONNECTION LIMIT 0');
  await world.endSessions();
  expect(await refusal(api.place('c', [vm('x')]))).toMatchObject({
    code: 'DATABASE_UNAVAILABLE',
    retryable: true,
  });
  expect(await readiness(api)).toMatch(/^503/);

  await world.admin('ALTER ROLE limited CONNECTION LIMIT -1');
  await expectRecovery(api, [before]);
});

test('a full disk is not ready before any request fails, and recovers with no restart', async ({
  skip,
}) => {
  const world = await newWorld();
  const disk = await mountSmallDisk(world, 16);
  skip(disk === undefined, 'No tmpfs can be mounted here');
  await world.admin(`CREATE TABLESPACE small LOCATION '${disk.path}'`);
  onTestFinished(async () => {
    await world.admin(`DROP DATABASE ${world.name} WITH (FORCE)`);
    await world.admin('DROP TABLESPACE small');
  });
  await world.admin(`ALTER DATABASE ${world.name} SET TABLESPACE small`);
  const api = await world.serve();
  await api.put('c', roomFor48);
  expect(await readiness(api)).toMatch(/^200/);

  disk.fill();
  await eventually(() => readiness(api)).toMatch(/^503 .*disk is full/);
  expect((await checkDatabase(world.databaseUrl)).message).toContain('disk is full');
  const answers = await burst(20, (i) => api.place('c', [vm(`vm-${i}`)]).catch((error) => error));
  const failed = answers.filter((answer) => answer instanceof Error);
  expect(new Set(failed.map(({ code }) => code))).toEqual(new Set(['DATABASE_UNAVAILABLE']));

  disk.free();
  await expectRecovery(
    api,
    answers.filter((answer) => !failed.includes(answer)),
  );
});
