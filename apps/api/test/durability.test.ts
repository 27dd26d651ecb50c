import { GiB, node, vm } from '@berth/testkit';
import { expect, test } from 'vitest';
import { openDatabase } from '../src/store/postgres/data-source.js';
import { refusal, reservationOf } from './support/client.js';
import { spawnServer } from './support/process.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

const roomFor48 = { nodes: ['a', 'b', 'c'].map((id) => node(id)) };
const decided = (decisions) => decisions.filter((decision) => decision?.outcome === 'DECIDED');
const burst = (count, request) => Promise.all(Array.from({ length: count }, (_, i) => request(i)));
const reservedGiB = async (api) =>
  (await api.cluster('c')).nodes.map((entry) => entry.reservedMemoryMiB / GiB);

test('200 concurrent requests for room that holds 48 yield 48 reservations, which survive kill -9', async () => {
  const world = await newWorld();
  const server = await spawnServer(world);
  await server.put('c', roomFor48);
  const decisions = await burst(200, (i) => server.place('c', [vm(`vm-${i}`)]));
  await server.kill();
  expect(decided(decisions)).toHaveLength(48);
  expect(decisions.filter(({ outcome }) => outcome === 'NO_FIT')).toHaveLength(152);

  const api = await world.serve();
  for (const decision of decisions) expect(await api.decision(decision.id)).toEqual(decision);
  expect(await reservedGiB(api)).toEqual([64, 64, 64]);
  expect((await api.place('c', [vm('one-more')])).outcome).toBe('NO_FIT');
});

test('killed in mid-burst, it loses nothing acknowledged, and retries book nothing twice', async () => {
  const world = await newWorld();
  const server = await spawnServer(world);
  await server.put('c', roomFor48);
  const request = (api, i) => api.place('c', [vm(`vm-${i}`)], { idempotencyKey: `key-${i}` });
  const answered = await burst(200, (i) =>
    request(server, i).then(
      async (decision) => {
        if (decision.outcome === 'DECIDED') await server.kill();
        return decision;
      },
      () => undefined,
    ),
  );

  const api = await world.serve();
  const retried = await burst(200, (i) => request(api, i));
  expect(decided(answered).length).toBeGreaterThan(0);
  expect(retried.filter((_, i) => answered[i])).toEqual(answered.filter(Boolean));
  expect(decided(retried)).toHaveLength(48);
  expect(await reservedGiB(api)).toEqual([64, 64, 64]);
});

test('replicas that start together migrate once, and promise no room twice', async () => {
  const world = await newWorld({ migrated: false });
  const replicas = await burst(3, () => world.serve());
  await replicas[0].put('c', roomFor48);
  const decisions = await burst(200, (i) => replicas[i % 3].place('c', [vm(`vm-${i}`)]));
  expect(decided(decisions)).toHaveLength(48);

  await replicas[1].release(reservationOf(decided(decisions)[0]).id);
  await replicas[2].put('c', { nodes: [...roomFor48.nodes, node('d')] });
  expect((await replicas[0].capacity('c', vm('x'))).count).toBe(17);
});

test('with Postgres down nothing is acknowledged, and service resumes when it is back', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', { nodes: [node('a')] });
  const { secret } = await api.createToken({ name: 'cmp', role: 'PLACER' });
  const { id } = reservationOf(await api.place('c', [vm('before')]));

  await world.stopPostgres();
  try {
    const calls = [
      api.place('c', [vm('x')]),
      api.as(secret).place('c', [vm('y')]),
      api.release(id),
      api.put('c', {}),
    ];
    for (const error of await Promise.all(calls.map(refusal))) {
      expect(error).toMatchObject({ code: 'DATABASE_UNAVAILABLE', retryable: true });
    }
    expect((await fetch(`${api.url}/healthz`)).status).toBe(200);
    expect((await fetch(`${api.url}/readyz`)).status).toBe(503);
  } finally {
    await world.startPostgres();
  }

  expect((await api.place('c', [vm('after')])).outcome).toBe('DECIDED');
  expect(await reservedGiB(api)).toEqual([8]);
  expect((await fetch(`${api.url}/readyz`)).status).toBe(200);
});

test('a connection that Postgres ends before its user listens does not end the process', async () => {
  const world = await newWorld();
  const dataSource = await openDatabase(world.databaseUrl);
  const client = await dataSource.driver.master.connect();
  const ended = new Promise((resolve) => client.on('end', resolve));
  await world.sql('SELECT pg_terminate_backend($1)', [client.processID]);
  await ended;
  expect(() => client.emit('error', new Error('FATAL'))).not.toThrow();
  client.release(true);
  await dataSource.destroy();
});

test('a commit that fails is forgotten, and fails only the request that caused it', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', { nodes: [node('a')] });
  await world.sql(`
    CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE EXCEPTION 'inner detail'; END $$;
    CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON decisions DEFERRABLE INITIALLY DEFERRED
      FOR EACH ROW WHEN (NEW.tenant = 'doomed') EXECUTE FUNCTION fail()`);

  const results = await burst(17, (i) =>
    api
      .place('c', [vm(`vm-${i}`)], { tenant: i === 8 ? 'doomed' : 'fine' })
      .catch((error) => error),
  );
  expect(results[8]).toMatchObject({ code: 'INTERNAL_SERVER_ERROR' });
  expect(results[8].message).not.toContain('inner detail');
  expect(world.logLines.join('')).toContain('inner detail');
  expect(decided(results)).toHaveLength(16);
  expect(await reservedGiB(api)).toEqual([64]);
});

test('requests that wait together commit together', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', roomFor48);
  const lock = world.sql('BEGIN; SELECT FROM clusters FOR UPDATE; SELECT pg_sleep(1); COMMIT');
  await burst(40, (i) => api.place('c', [vm(`vm-${i}`)]));
  await lock;
  const [{ commits }] = await world.sql(
    'SELECT count(DISTINCT xmin::text)::int AS commits FROM decisions',
  );
  expect(commits).toBeLessThan(20);
});

test('a database from a newer Berth is refused', async () => {
  const world = await newWorld();
  await (await world.serve()).stop();
  await world.sql(
    "INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'Future9999999999999')",
  );
  await expect(world.serve()).rejects.toThrow(/Future9999999999999.*newer Berth/);
});
