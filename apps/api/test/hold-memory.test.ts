// Holds must not fill the heap, and a database that is full of them must still open.
import { hold, policySchema } from '@berth/engine';
import { parseInput, workloadSpecSchema } from '@berth/sdk';
import { node, vm, workload } from '@berth/testkit';
import { v7 } from 'uuid';
import { expect, onTestFinished, test } from 'vitest';
import { runsLongTests } from '../../../tests/support/long.js';
import { openDatabase } from '../src/store/postgres/data-source.js';
import { Database } from '../src/store/postgres/database.js';
import { loadLedger, saveCheckpoint } from '../src/store/repositories/checkpoints.js';
import { ClusterWriter } from '../src/store/writer/cluster-writer.js';
import { findDecisions } from '../src/store/repositories/decisions.js';
import { clientFor, refusal } from './support/client.js';
import { expectIntactHistory, tokenFor } from './support/platform.js';
import { spawnServer } from './support/process.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();

const heapOf = (mib) => [`--max-old-space-size=${mib}`, '--max-semi-space-size=4'];
const nodes = [node('a')];
const list = (length, make) => Array.from({ length }, (_, at) => make(at));
const entries = (count, value, prefix = 'k') =>
  Object.fromEntries(list(count, (at) => [prefix + at, value]));
const batch = (count, fieldsOf) =>
  list(count, (at) => vm(`vm-${at}`, { cpuCores: 0, memoryMiB: 0, ...fieldsOf(at) }));
const place = (client, clusterId, workloads, more = {}) =>
  client.send('mutation ($input: PlaceInput!) { place(input: $input) { id outcome } }', {
    input: { clusterId, workloads, ttlSeconds: 604_800, ...more },
  });

test('no part of a new request is unbounded, and an inventory is not held to that', async () => {
  const api = await (await newWorld()).serve();
  const long = 'x'.repeat(250);
  await api.put('c', { nodes, workloads: [workload('1', 'a', { labels: entries(300, long) })] });
  const values = list(300, (at) => long + at);
  for (const [field, count, fields, more] of [
    ['workloads[0].labels', 2, { labels: entries(100, long) }],
    ['workloads[0].nodeSelector', 1, { nodeSelector: entries(65, '') }],
    ['workloads[0].extra', 1, { extra: entries(65, 0) }],
    [
      'workloads[0].disks[0].storageSelector',
      1,
      { disks: [{ sizeGiB: 1, storageSelector: entries(65, '') }] },
    ],
    [
      'workloads[0]',
      1,
      { nodeAffinity: [{ matchExpressions: [{ key: 'k', operator: 'NotIn', values }] }] },
    ],
    ['workloads', 130, { labels: entries(64, long) }],
    ['strategy', 1, {}, { strategy: { name: 'topsis', options: values } }],
  ])
    expect(
      await refusal(
        place(
          api,
          'c',
          batch(count, () => fields),
          more,
        ),
      ),
    ).toMatchObject({ code: 'BAD_USER_INPUT', field });
  expect((await place(api, 'c', [vm('1', { existingId: '1' })])).outcome).toBe('DECIDED');
});

test.runIf(runsLongTests)(
  'holds end in a refusal for a tenant, for a cluster and across clusters, which outlasts a restart',
  async () => {
    const world = await newWorld();
    const api = await spawnServer(world, {}, heapOf(128));
    for (const id of ['c', 'd', 'e']) await api.put(id, { nodes });
    let requests = 0;
    const heavy = () =>
      batch(50, (at) => ({
        affinity: list(32, (rule) => ({ group: `${requests}/${at}/${rule}`, mode: 'APART' })),
      }));
    const fill = async (client, clusterId) => {
      for (; requests < 40; requests++) await place(client, clusterId, heavy());
    };
    const refusedWith = (words) => ({
      code: 'OVERLOADED',
      message: expect.stringContaining(words),
    });

    const tenant = clientFor(api.url, await tokenFor(api, { tenant: 't' }));
    expect(await refusal(fill(tenant, 'c'))).toMatchObject(refusedWith('the tenant "t"'));
    expect(await refusal(fill(api, 'c'))).toMatchObject(refusedWith('one cluster may'));
    expect(await refusal(fill(api, 'd'))).toMatchObject({ code: 'OVERLOADED' });
    expect(await refusal(fill(api, 'e'))).toMatchObject(refusedWith('in all'));
    await api.kill();

    const restarted = await spawnServer(world, {}, heapOf(128));
    expect(await refusal(place(restarted, 'e', heavy()))).toMatchObject(refusedWith('in all'));
    expect((await restarted.preview('c', [vm('x')])).outcome).toBe('DECIDED');
  },
  300_000,
);

test.runIf(runsLongTests)(
  'a database whose holds would not fit in the heap opens, serves and keeps them whole',
  async () => {
    const world = await newWorld();
    const first = await world.serve();
    await first.put('c', { nodes });
    const { id } = await place(first, 'c', [vm('model')]);
    await first.stop();

    // The holds are stored as they were before requests had limits. Short labels take far more heap than text.
    const dataSource = await openDatabase(world.databaseUrl);
    onTestFinished(() => dataSource.destroy());
    const writer = new ClusterWriter(
      new Database(dataSource),
      { id: 'c', policy: policySchema.parse({}) },
      Date.now,
    );
    const [stored] = await findDecisions(world.sql, [id]);
    const { policy: _, sequence: __, createdAt: ___, clusterId, actor, ...model } = stored;
    const spec = parseInput(workloadSpecSchema, vm('old', { cpuCores: 0, memoryMiB: 0 }));
    const labelsOf = (request, at) => ({
      ...entries(1000, '', `${request}.${at}.`),
      note: 'é\u2028',
    });
    for (let request = 0; request < 12; request++)
      await writer.submit((transaction) => {
        const decisionId = transaction.nextDecisionId();
        const holds = list(50, (at) => {
          const workload = { ...spec, labels: labelsOf(request, at) };
          return hold(transaction.context(), {
            id: v7(),
            decisionId,
            workload,
            nodeId: 'a',
            disks: [],
          });
        });
        const reservationIds = holds.map(({ reservationId }) => reservationId);
        transaction.appendDecision(actor, { ...model, id: decisionId, holds, reservationIds }, {});
      });

    const serves = async () => {
      const api = await spawnServer(world, {}, heapOf(96));
      expect((await place(api, 'c', [vm('new', { labels: entries(20, 'value') })])).outcome).toBe(
        'DECIDED',
      );
      return api;
    };
    const fromLog = await serves();
    const [, head] = await fromLog.heads();
    await fromLog.kill();
    await saveCheckpoint(
      world.sql,
      clusterId,
      head.sequence,
      await loadLedger(world.sql, clusterId, head.sequence),
    );
    await expectIntactHistory(await serves());

    const { reservations } = await loadLedger(world.sql, clusterId, head.sequence);
    expect(reservations.size).toBe(602);
    expect([...reservations.values()].at(-2).workload).toEqual({
      ...spec,
      labels: labelsOf(11, 49),
    });
  },
  300_000,
);
