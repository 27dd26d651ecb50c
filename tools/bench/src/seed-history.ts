// A long history in bulk. A few decisions are made through the API, and their entries, rows and
// subjects are copied under other ids, times and names. The copies' hashes form no chain.
import type { PlaceDecision } from '@berth/client';
import type { InProcessServer } from './in-process.js';

export type Seeded = Awaited<ReturnType<typeof seedHistory>>;

const PLACE =
  'mutation ($input: PlaceInput!) { place(input: $input) { id placements { reservation { id } } } }';
const SCALE_IN =
  'mutation { scaleIn(input: { clusterId: "main", poolId: "shrinking", count: 2 }) { id } }';
const SCALE_OUT = `mutation { scaleOut(input: { clusterId: "main",
  manual: { poolId: "growing", flavorId: "f", count: 1 } }) { id } }`;

const START = Date.parse('2025-01-01T00:00:00Z');
const STEP_MS = 1000;
const TABLES = ['log_entries', 'decisions', 'subjects'];

const timeOf = (n: string | number) => `${START} + ${n}::bigint * ${STEP_MS}`;
const idOf = (n: string | number, nth: string | number) =>
  `(lpad(to_hex(${timeOf(n)} + ${nth}), 12, '0') || '70008000000000000000')::uuid`;

/** Each with the condition on `n`, a decision's number, under which it is copied. The first that holds wins. */
async function makeOriginals({ send, put, createToken }: InProcessServer) {
  const seldom = await createToken('seldom', 'OPERATOR');
  const node = (id: string, more?: object) => ({ id, cpuCores: 16, memoryMiB: 65_536, ...more });
  const pools = [
    { id: 'growing', flavors: [{ id: 'f', cpuCores: 4, memoryMiB: 8192 }] },
    { id: 'shrinking' },
  ];
  const nodes = [node('a-node'), node('old', { poolId: 'shrinking', usedCpuCores: 8 })];
  for (const id of ['main', 'side', 'rare', 'empty']) await put(id, { nodes, pools });
  const place = (clusterId: string, workload?: object, more?: object) => {
    const workloads = [{ name: 'a-vm', cpuCores: 2, memoryMiB: 4096, ...workload }];
    const input = { clusterId, tenant: 'a-tenant', reserve: false, workloads, ...more };
    return send<PlaceDecision>(PLACE, { input });
  };

  const held = await place('main', {}, { reserve: true });
  await send(
    'mutation ($id: ID!) { releaseReservation(id: $id) { id } }',
    held.placements[0]!.reservation!,
  );
  const shrunk = await send<{ id: string }>(SCALE_IN, {}, seldom);
  await send('mutation ($id: ID!) { cancel(decisionId: $id) { id } }', shrunk);
  return [
    ['n <= 30', shrunk],
    ['n <= 60', await place('rare', {}, { tenant: 'founder' })],
    ['n % 11 = 0', await place('side', {}, { strategy: { name: 'topsis' } })],
    ['n % 13 = 0', held],
    ['n % 17 = 0', await place('main', { name: 'too-big', cpuCores: 99 })],
    ['n % 19 = 0', await send<{ id: string }>(SCALE_OUT)],
    ['true', await place('main')],
  ] as const;
}

const renamed = (text: string) =>
  `replace(replace(replace(${text}, 'a-vm', 'vm-' || n), 'a-node', 'node-' || n % 100), 'a-tenant', 'tenant-' || n % 50)`;

/** Gives tokens by what they may read, the admin's having no secret here, and a time near the start. */
export async function seedHistory(server: InProcessServer, count: number) {
  const { createToken, sql } = server;
  const originals = await makeOriginals(server);
  const tokens: Record<string, string | undefined> = {
    all: undefined,
    main: await createToken('main', 'AUDITOR', ['main']),
    'small clusters': await createToken('small', 'AUDITOR', ['side', 'rare', 'empty']),
  };

  // Building the indexes afterwards takes a fraction of the time.
  const indexes = await sql<{ indexname: string; indexdef: string }>(
    `SELECT indexname, indexdef FROM pg_indexes WHERE tablename = ANY($1) AND indexname NOT IN (SELECT conname FROM pg_constraint)`,
    [TABLES],
  );
  const choice = originals.map(([when, { id }]) => `WHEN ${when} THEN '${id}'::uuid`).join(' ');
  await sql(`
    SET maintenance_work_mem = '256MB';
    SET session_replication_role = replica;
    CREATE TEMP TABLE originals AS
      SELECT *, payload::text AS text, row_number() OVER (PARTITION BY decision_id ORDER BY sequence) - 1 AS nth
      FROM log_entries WHERE decision_id IS NOT NULL;
    CREATE TEMP TABLE copies AS SELECT n, CASE ${choice} END AS original FROM generate_series(1, ${count}) n;
    ANALYZE;
    ${indexes.map(({ indexname }) => `DROP INDEX ${indexname};`).join('')}

    INSERT INTO log_entries (cluster_id, sequence, at, type, actor, payload, hash, id, decision_id)
    SELECT cluster_id, 100 + n * 4 + nth, to_timestamp((${timeOf('n')} + nth) / 1000.0), type, actor,
      ${renamed(`replace(text, original::text, ${idOf('n', 0)}::text)`)}::json, hash, ${idOf('n', 'nth')}, ${idOf('n', 0)}
    FROM copies JOIN originals ON decision_id = original;

    INSERT INTO subjects (cluster_id, type, subject, entry_id, is_decision)
    SELECT s.cluster_id, s.type, ${renamed('subject')}, ${idOf('n', 'nth')}, is_decision
    FROM copies JOIN originals o ON decision_id = original JOIN subjects s ON entry_id = o.id;

    INSERT INTO decisions (id, cluster_id, sequence, based_on, created_at, kind, outcome, strategy, actor, tenant, parent_id, snapshot_hash, payload_length, closed_by)
    SELECT ${idOf('n', 0)}, cluster_id, 100 + n * 4, 99 + n * 4, to_timestamp((${timeOf('n')}) / 1000.0), kind, outcome, strategy, actor, ${renamed('tenant')},
      CASE WHEN kind = 'SCALE_OUT' THEN ${idOf('(n - 19)', 0)} END, snapshot_hash, payload_length, closed_by
    FROM copies JOIN decisions ON id = original;

    ${indexes.map(({ indexdef }) => `${indexdef};`).join('')}`);
  await sql(`VACUUM ANALYZE ${TABLES.join(', ')}`);

  const deep = count / 10;
  const [ids] = await sql<{ parentId: string; deepCursor: string }>(
    `SELECT ${idOf(76, 0)} AS "parentId", ${idOf(deep, 0)} AS "deepCursor"`,
  );
  return { ...ids!, tokens, early: new Date(START + deep * STEP_MS).toISOString() };
}
