import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { vm } from '@berth/testkit';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { brokenChains, changedReads, changedReplays } from '../src/fixture/compare.js';
import { readFixtures } from '../src/fixture/files.js';
import { makeFixture } from '../src/fixture/make.js';
import { runSql, serve, startPostgres } from '../src/fixture/stage.js';

const YEAR = 365 * 86_400;
const fixtures = readFixtures();
const eventually = (read) => expect.poll(read, { timeout: 50_000, interval: 100 });

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
}, 60_000);
afterAll(() => postgres?.stop());

/** The server's clock goes on from where the fixture's stopped, however long ago that was. */
async function open({ dump, plugin, config, madeAt }) {
  const databaseUrl = await postgres.newDatabase();
  await runSql(databaseUrl, dump);
  return serve({ databaseUrl, folder: postgres.folder, plugin, config, now: madeAt });
}

const answersTo = ({ reads }, wanted) =>
  reads.filter(({ name, token }) => name === wanted && !token).map(({ answer }) => answer);
const decisionsOf = (fixture) => answersTo(fixture, 'decisions').flatMap(({ nodes }) => nodes);

// Each test goes on from the one before.
describe.each(fixtures)('the database of $release', (fixture) => {
  const decisions = decisionsOf(fixture);
  const placing = (name) => decisions.find(({ placements }) => placements?.[0]?.workload === name);
  const unfinished = (status) =>
    answersTo(fixture, 'actions')
      .flat()
      .filter((action) => action.status === status);
  let api;
  beforeAll(async () => {
    api = await open(fixture);
  }, 60_000);
  afterAll(() => api?.stop());

  test('verifies against the heads that were kept', async () => {
    expect(await brokenChains(api, fixture)).toEqual([]);
  });

  test('reads as it did, to every token', async () => {
    expect(await changedReads(api, fixture)).toEqual([]);
    await expect(api.as(fixture.secrets.revoked).call('viewer')).rejects.toThrow(/revoked/);
  });

  test('replays every decision', async () => {
    expect(Object.keys(fixture.replays.answers)).toEqual(decisions.map(({ id }) => id));
    expect(Object.values(fixture.replays.answers).filter(({ identical }) => !identical)).toEqual(
      [],
    );
    expect(await changedReplays(api, fixture)).toEqual([]);
  });

  test("counts its tenants' workloads against a new quota", async () => {
    const { nodes } = await api.send('{ tenants { nodes { id total { resource used } } } }');
    const placed = ['acme-1', 'acme-2'].filter(placing).length;
    const countOf = ({ total }) => total.find(({ resource }) => resource === 'workloads').used;
    expect(Object.fromEntries(nodes.map((one) => [one.id, countOf(one)]))).toEqual({
      acme: placed,
      globex: 1,
    });

    const totalQuotas = { default: { workloads: 2 }, tenants: { acme: { workloads: placed } } };
    await api.reload({ ...fixture.config, totalQuotas });
    const preview = async (tenant) =>
      (
        await api.send('query ($input: PlaceInput!) { preview(input: $input) { outcome } }', {
          input: { clusterId: 'long', tenant, workloads: [vm('new', { memoryMiB: 1 })] },
        })
      ).outcome;
    expect([await preview('acme'), await preview('globex')]).toEqual(['NO_FIT', 'DECIDED']);
    await api.reload(fixture.config);
  });

  test('keeps its holds and its idempotency keys', async () => {
    const acme = api.as(fixture.secrets.acme);
    const { id, request } = placing('acme-1');
    expect(await acme.call('place', { input: request })).toMatchObject({ id });

    const [{ nodeId }] = placing('in-the-checkpoint').placements;
    const { nodes } = await api.call('cluster', { id: 'long' });
    expect(nodes.find((one) => one.id === nodeId).reservedMemoryMiB).toBe(40 * 1024);
    const { reservation } = placing('held').placements[0];
    expect(
      await api.call('confirmReservation', { id: reservation.id, workloadId: '300' }),
    ).toMatchObject({ status: 'CONFIRMED', overbooked: false });
  });

  test('makes the webhook calls that were due', async () => {
    const heard = new Set();
    const receiver = createServer((request, response) => {
      heard.add(request.headers['webhook-id']);
      response.writeHead(204).end();
    }).listen(0, '127.0.0.1');
    await once(receiver, 'listening');
    onTestFinished(() => void receiver.close());
    const webhook = {
      url: `http://127.0.0.1:${receiver.address().port}/`,
      secret: `whsec_${Buffer.alloc(32, 'key').toString('base64')}`,
    };
    const due = unfinished('AWAITING_CLIENT').filter(({ clusterId }) => clusterId === 'shrinking');
    expect(due).not.toEqual([]);

    const shrinking = { id: 'shrinking', connector: 'inventory', webhook };
    await api.reload({ ...fixture.config, clusters: [...fixture.config.clusters, shrinking] });
    await eventually(() => heard).toEqual(new Set(due.map(({ id }) => id)));
  });

  test('finishes the actions that were under way', async () => {
    const awaiting = unfinished('AWAITING_CLIENT').filter(
      ({ clusterId }) => clusterId !== 'driven',
    );
    expect(awaiting.length).toBeGreaterThanOrEqual(3);
    for (const { id } of awaiting)
      expect(await api.call('reportAction', { id, result: 'SUCCEEDED' })).toMatchObject({
        status: 'SUCCEEDED',
      });

    const clusters = fixture.config.clusters.map((one) =>
      one.id === 'driven' ? { ...one, options: { ...one.options, finishes: true } } : one,
    );
    await api.reload({ ...fixture.config, clusters });
    const { decisionId } = unfinished('QUEUED').find(({ clusterId }) => clusterId === 'driven');
    await eventually(async () =>
      (await api.call('decision', { id: decisionId })).migrations.map(({ status }) => status),
    ).toEqual(['SUCCEEDED', 'SUCCEEDED', 'SUCCEEDED']);
  });

  test('a year later lets its holds expire, is cut again, and takes decisions of every kind', async () => {
    // A new default in the policy is an entry beyond the fixture's heads, and retention cuts that too.
    const heads = [...fixture.heads, ...(await api.call('logHeads'))];
    api.skip(YEAR);
    const { reservation } = placing('globex-1').placements[0];
    expect(reservation.status).toBe('HELD');
    await eventually(() => api.call('reservation', { id: reservation.id })).toMatchObject({
      status: 'EXPIRED',
    });
    await eventually(() => api.call('decision', { id: placing('after-the-cut').id })).toBeNull();

    const operator = api.as(fixture.secrets.operator);
    const made = [
      await operator.call('place', { input: { clusterId: 'lab', workloads: [vm('new')] } }),
      await operator.call('rebalance', { input: { clusterId: 'moves' } }),
      await operator.call('evacuate', { input: { clusterId: 'moves', nodeIds: ['n1'] } }),
      await api.call('scaleIn', { input: { clusterId: 'shrinking', count: 1 } }),
      await api.call('scaleOut', {
        input: { clusterId: 'growing', manual: { poolId: 'p', flavorId: 'A', count: 1 } },
      }),
    ];
    for (const { id, outcome, summary } of made) {
      expect({ outcome, summary }).toMatchObject({ outcome: 'DECIDED' });
      expect(await api.call('replay', { decisionId: id })).toMatchObject({
        status: 'REPLAYED',
        identical: true,
      });
    }
    const kept = decisions.filter(({ clusterId, kind }) => clusterId === 'lab' && kind === 'PLACE');
    expect(
      await changedReplays(
        api,
        fixture,
        kept.map(({ id }) => id),
      ),
    ).toEqual([]);
    expect(await brokenChains(api, { heads })).toEqual([]);
    expect(api.errors).toEqual([]);
  });
});

describe('the checks fail', () => {
  const fixture = fixtures.at(-1);
  const { id } = decisionsOf(fixture).find(({ strategy }) => strategy === 'last-node');

  /** With the fixture's own strategy made to prefer the first node. */
  async function openChanged(version, sql = '') {
    const plugin = join(postgres.folder, `changed-${version}.mjs`);
    writeFileSync(
      plugin,
      `import plugin from ${JSON.stringify(pathToFileURL(fixture.plugin))};
      const place = (_, { candidates }) => ({ scores: Array.from(candidates, (node) => 1 - node / 100) });
      export default { ...plugin, version: '${version}', strategies: [{ name: 'last-node', place }] };`,
    );
    const config = { clusters: fixture.config.clusters.filter((one) => one.id !== 'fallback') };
    const api = await open({ ...fixture, plugin, config, dump: fixture.dump + sql });
    onTestFinished(() => api.stop());
    return api;
  }

  test('on rows that a migration has changed, and on other answers under the same version', async () => {
    const api = await openChanged('1.0.0', "UPDATE public.reservations SET node_id = 'other';");
    expect(await brokenChains(api, fixture)).not.toEqual([]);
    expect(await changedReads(api, fixture)).toContainEqual(
      expect.stringMatching(/reservation\.nodeId was "\w+", and is "other"/),
    );
    expect(await changedReplays(api, { ...fixture, accepted: {} }, [id])).toHaveLength(1);
  });

  test('on other choices under a new version, until each is accepted', async () => {
    const api = await openChanged('2.0.0');
    const problems = (accepted, ids) => changedReplays(api, { ...fixture, accepted }, ids);
    const idOf = (name) => decisionsOf(fixture).find(({ strategy }) => strategy === name).id;
    expect(await problems({}, [id])).toEqual([expect.stringContaining('replays to other choices')]);
    expect(await problems({ [id]: 'It prefers the first node now.' }, [id])).toEqual([]);
    expect(await problems({}, [idOf('broken')])).toEqual([
      expect.stringContaining('no longer loaded'),
    ]);
    expect(await problems({ nonsense: 'Meant.' }, [])).toEqual([
      expect.stringContaining('no decision'),
    ]);
  });
});

test.each([
  ['REPLAYED', false, /no new engine revision or plugin version/],
  ['VERSION_CHANGED', true, /but replays identically/],
])('accepted.json does not excuse %s with identical %s', async (status, identical, problem) => {
  const api = { send: async () => ({ status, identical }) };
  const replays = { answers: { d: { status: 'REPLAYED', identical: true } } };
  expect(await changedReplays(api, { replays, accepted: { d: 'Meant.' } })).toEqual([
    expect.stringMatching(problem),
  ]);
});

test("a release's fixture is not overwritten unasked", async () => {
  const { version } = JSON.parse(
    readFileSync(new URL('../../../package.json', import.meta.url), 'utf8'),
  );
  const folder = join(postgres.folder, 'fixtures');
  mkdirSync(join(folder, version), { recursive: true });
  expect(await makeFixture({ fixtures: folder })).toEqual({
    passed: false,
    lines: [expect.stringContaining('--overwrite')],
  });
  expect(readdirSync(join(folder, version))).toEqual([]);
});
