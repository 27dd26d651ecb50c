import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { reservationOf } from './support/client.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const inventory = (usedCpuCores) => ({
  nodes: [node('a', { usedCpuCores }), node('b')],
  workloads: [workload('1', 'a')],
});
const codesOf = ({ logs }) => [
  ...new Set(logs.flatMap(({ problems }) => problems.map(({ code }) => code))),
];
const LOG = "log_entries WHERE cluster_id = 'c' AND sequence";

/** As the database's owner can. */
const pastTheTriggers = (world, statements) =>
  world.sql(`SET session_replication_role = replica; ${statements}`);

async function history(config = {}) {
  const world = await newWorld();
  const api = await world.serve(config);
  await api.createToken({ name: 'cmp', role: 'PLACER' });
  await api.put('c', inventory(1));
  await api.release(reservationOf(await api.place('c', [vm('x')])).id);
  await api.put('c', inventory(2));
  await api.report(
    (await api.execute((await api.evacuate('c', ['a'])).id)).migrations[0].id,
    'FAILED',
  );
  await api.place('c', [vm('y')]);
  return { world, api };
}

/** Gives every entry the hash that its content now calls for. */
async function rehash(world) {
  let hash = '';
  for (const entry of await world.sql(
    `SELECT sequence, at, type, actor, payload::text FROM ${LOG} > 0 ORDER BY 1`,
  )) {
    hash = createHash('sha256')
      .update(
        [
          hash,
          'c',
          entry.sequence,
          entry.at.toISOString(),
          entry.type,
          entry.actor,
          entry.payload,
        ].join('\n'),
      )
      .digest('hex');
    await pastTheTriggers(
      world,
      `UPDATE log_entries SET hash = '${hash}' WHERE cluster_id = 'c' AND sequence = ${entry.sequence}`,
    );
  }
  await world.sql("UPDATE clusters SET head_hash = $1 WHERE id = 'c'", [hash]);
}

const junk = `decode('${gzipSync('{}').toString('hex')}', 'hex')`;
const edit = (change, sequence = 4) =>
  `UPDATE log_entries SET ${change} WHERE cluster_id = 'c' AND sequence = ${sequence}`;

test('each kind of tampering is caught, and the untouched history is intact', async () => {
  const { world, api } = await history();
  const heads = await api.heads();
  const last = heads[1].sequence;
  expect(await api.verify({ heads })).toMatchObject({
    intact: true,
    logs: [{ entries: 1 }, { entries: last, snapshots: 2, keptHeadsMatched: 1 }],
  });

  const tables = [
    'log_entries',
    'decisions',
    'snapshots',
    'snapshot_chunks',
    'policies',
    'checkpoints',
    'reservations',
    'actions',
    'api_tokens',
    'clusters',
  ];
  await world.sql(
    `CREATE SCHEMA kept; ${tables.map((table) => `CREATE TABLE kept.${table} AS TABLE ${table}`).join(';')}`,
  );
  const restore = () =>
    pastTheTriggers(
      world,
      tables
        .map((table) => `DELETE FROM ${table}; INSERT INTO ${table} TABLE kept.${table}`)
        .join(';'),
    );
  const cases = [
    [edit("payload = replace(payload::text, '4096', '1024')::json", 3), 'ENTRY_ALTERED'],
    [edit("actor = 'cmp'"), 'ENTRY_ALTERED'],
    [edit("at = at + interval '1 microsecond'"), 'ENTRY_ALTERED'],
    [edit("type = 'snapshot.stale'"), 'ENTRY_ALTERED'],
    [edit("hash = repeat('0', 64)", last), 'ENTRY_ALTERED'],
    [edit('id = gen_random_uuid()'), 'ROW_ALTERED'],
    [
      `${edit('sequence = 0', 4)}; ${edit('sequence = 4', 5)}; ${edit('sequence = 5', 0)}`,
      'ENTRY_ALTERED',
    ],
    [`DELETE FROM ${LOG} = 5`, 'ENTRY_MISSING'],
    [`DELETE FROM ${LOG} <= 2`, 'ENTRY_MISSING'],
    [`DELETE FROM ${LOG} = ${last}`, 'HEAD_MISMATCH'],
    [
      `UPDATE snapshot_chunks SET data = ${junk} WHERE hash = (SELECT min(usage_hash) FROM snapshots)`,
      'SNAPSHOT_ALTERED',
    ],
    [
      'UPDATE snapshots SET usage_hash = (SELECT min(usage_hash) FROM snapshots)',
      'SNAPSHOT_ALTERED',
    ],
    ['DELETE FROM snapshots', 'SNAPSHOT_ALTERED'],
    ["UPDATE policies SET policy = replace(policy::text, '600', '6')::json", 'POLICY_ALTERED'],
    [`INSERT INTO checkpoints VALUES ('c', 4, ${junk})`, 'CHECKPOINT_ALTERED'],
    ["UPDATE decisions SET actor = 'cmp' WHERE sequence = 3", 'ROW_ALTERED'],
    ['UPDATE decisions SET closed_by = NULL', 'ROW_ALTERED'],
    ['DELETE FROM decisions WHERE sequence = 3', 'ROW_ALTERED'],
    ["UPDATE reservations SET node_id = 'z' WHERE status = 'HELD'", 'ROW_ALTERED'],
    ["UPDATE actions SET status = 'SUCCEEDED'", 'ROW_ALTERED'],
    ["UPDATE api_tokens SET role = 'ADMIN'", 'ROW_ALTERED'],
  ];
  for (const [statements, code] of cases) {
    await pastTheTriggers(world, statements);
    const verification = await api.verify();
    expect({ statements, intact: verification.intact, codes: codesOf(verification) }).toEqual({
      statements,
      intact: false,
      codes: expect.arrayContaining([code]),
    });
    await restore();
  }
  expect((await api.verify({ heads })).intact).toBe(true);
});

test('a log that is rewritten or erased whole shows only against a head that was kept', async () => {
  const { world, api } = await history();
  const heads = await api.heads();
  await pastTheTriggers(world, edit("actor = 'cmp'", 2));
  await rehash(world);
  expect((await api.verify()).intact).toBe(true);
  expect(codesOf(await api.verify({ heads }))).toEqual(['KEPT_HEAD_MISMATCH']);

  await pastTheTriggers(
    world,
    `DELETE FROM ${LOG} > 0; DELETE FROM decisions; DELETE FROM reservations; DELETE FROM actions; DELETE FROM clusters WHERE id = 'c'`,
  );
  expect(codesOf(await api.verify({ heads }))).toContain('KEPT_HEAD_MISMATCH');
});

const DAY = 86_400;
const RETAINING = { defaultPolicy: { retentionDays: 7 } };
const prunedThrough = async (api) => (await api.verify({ clusterId: 'c' })).logs[0].prunedThrough;

test('retention cuts what is old, and the rest verifies and replays, also after a restart', async () => {
  const { world, api } = await history(RETAINING);
  const early = await api.heads();
  await api.cordon('c', 'b');
  world.skip(5 * DAY);
  await api.put('c', inventory(3));
  const kept = await api.place('c', [vm('z')], { ttlSeconds: 7 * DAY });
  const heads = await api.heads();
  // A plan's pin on its snapshot goes by the database's own clock.
  await world.sql('UPDATE snapshots SET pinned_until = NULL');
  world.skip(3 * DAY);
  await eventually(() => prunedThrough(api)).toBe(early[1].sequence + 1);

  await api.stop();
  const restarted = await world.serve(RETAINING);
  expect((await restarted.decisions()).nodes).toMatchObject([{ id: kept.id, outcome: 'NO_FIT' }]);
  expect(await restarted.replay(kept.id)).toMatchObject({ identical: true });
  expect((await restarted.cluster('c')).nodes.map(({ status }) => status)).toEqual([
    'CORDONED',
    'CORDONED',
  ]);
  expect(await restarted.verify({ heads: [...early, ...heads] })).toMatchObject({
    intact: true,
    logs: [{}, { snapshots: 1, keptHeadsMatched: 1 }],
  });
  expect(codesOf(await restarted.verify({ heads: early }))).toEqual(['KEPT_HEAD_PRUNED']);
  for (const [table, length] of [
    ['snapshots', 1],
    ['reservations', 0],
    ['actions', 0],
    ['checkpoints', 1],
  ])
    expect(await world.sql(`TABLE ${table}`)).toHaveLength(length);
  expect((await restarted.events({ workload: 'x' })).nodes).toEqual([]);

  await expect(world.sql(`DELETE FROM ${LOG} <= ${early[1].sequence + 2}`)).rejects.toThrow(
    'append-only',
  );
  await world.sql(`UPDATE checkpoints SET ledger = ${junk}`);
  expect(codesOf(await restarted.verify())).toEqual(['CHECKPOINT_ALTERED']);
});

test('retention keeps a decision that is still at work, and is off by default', async () => {
  const world = await newWorld();
  const api = await world.serve({
    clusters: [{ id: 'c', connector: 'inventory', policy: { retentionDays: 1 } }],
  });
  for (const clusterId of ['c', 'd']) {
    await api.put(clusterId, inventory(1));
    await api.place(clusterId, [vm('old', { memoryMiB: 999 * GiB })]);
    await api.place(clusterId, [vm('held')], { ttlSeconds: 7 * DAY });
  }
  world.skip(2 * DAY);
  await eventually(() => prunedThrough(api)).toBe(3);
  expect(
    (await api.decisions()).nodes.map(({ clusterId, outcome }) => `${clusterId} ${outcome}`),
  ).toEqual(['d DECIDED', 'd NO_FIT', 'c DECIDED']);
});

test('retention does not cut away the evidence of tampering', async () => {
  const { world, api } = await history(RETAINING);
  await pastTheTriggers(world, edit("actor = 'cmp'"));
  world.skip(8 * DAY);
  await eventually(() => world.logLines.join()).toContain(
    'Retention has stopped, because the log does not verify',
  );
  expect(await api.verify({ clusterId: 'c' })).toMatchObject({
    intact: false,
    logs: [{ prunedThrough: 0 }],
  });
});
