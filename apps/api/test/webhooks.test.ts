import { loadSetup } from '@berth/host';
import { node, vm, workload } from '@berth/testkit';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { slackBody } from '../src/features/webhooks/slack.js';
import { Webhooks } from '../src/features/webhooks/webhooks.js';
import { InitialSchema } from '../src/store/migrations/initial-schema.js';
import { LeasesAndClaims } from '../src/store/migrations/leases-and-claims.js';
import { openDatabase } from '../src/store/postgres/data-source.js';
import { Database } from '../src/store/postgres/database.js';
import { reservationOf } from './support/client.js';
import { metricsOf, warningsOf } from './support/monitoring.js';
import { startReceiver } from './support/receiver.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

const crowded = (names) => ({
  nodes: [node('a'), node('b')],
  workloads: names.map((name, at) => workload(`w${at}`, 'a', { name })),
});
const ownWebhook = (webhook) => ({ clusters: [{ id: 'c', connector: 'inventory', webhook }] });
const evacuate = async (api) => api.execute((await api.evacuate('c', ['a'])).id);
const backlogOf = (world) => world.sql('SELECT webhook, type FROM outbox ORDER BY sequence');

test('with no events it hears only of what awaits the client, until it answers or the action ends', async () => {
  let isUp = false;
  const receiver = await startReceiver(() => (isUp ? 204 : 503));
  const world = await newWorld();
  const api = await world.serve(ownWebhook(receiver.config));
  await api.put('c', crowded(['one', 'two']));
  const plan = await evacuate(api);
  const [kept, ended] = plan.migrations;
  await eventually(() => world.sql('SELECT FROM outbox WHERE attempts > 0')).toHaveLength(2);
  await api.report(ended.id, 'FAILED');
  isUp = true;
  world.skip(10);
  await eventually(() => backlogOf(world)).toEqual([]);

  const [{ details, offered }] = await world.sql(
    "SELECT details, history #> '{-1,at}' AS offered FROM actions WHERE id = $1",
    [kept.id],
  );
  const body = JSON.stringify({
    type: 'action.awaiting_client',
    timestamp: new Date(offered).toISOString(),
    data: { id: kept.id, clusterId: 'c', decisionId: plan.id, kind: 'MIGRATION', ...details },
  });
  expect(receiver.calls.filter(({ status }) => status === 204)).toMatchObject([
    { id: kept.id, signed: true, body },
  ]);
  expect(warningsOf(world, 'The webhook will be called again')).toMatchObject(
    Array(2).fill({ clusterId: 'c', webhook: 'default', problem: 'It answered 503' }),
  );
  const metrics = await metricsOf(api);
  expect(
    metrics['berth_webhook_failures_total{cluster="c",webhook="default"}'],
  ).toBeGreaterThanOrEqual(2);
  expect(JSON.stringify([world.logLines, metrics])).not.toMatch(/private-path|whsec_/);
});

test('a pushed cluster tells its automation and its chat of each event once, and the log of each failure', async () => {
  const [robot, chat, other] = [
    await startReceiver(),
    await startReceiver(),
    await startReceiver(),
  ];
  const events = ['action.failed', 'plan.ended', 'reservation.expired', 'decision.made'];
  const world = await newWorld();
  const api = await world.serve({
    webhooks: [
      { name: 'robot', ...robot.config, events },
      {
        name: 'chat',
        url: chat.config.url,
        format: 'slack',
        events: ['action.failed', 'plan.ended'],
      },
      { name: 'other', ...other.config, events, clusterIds: ['elsewhere'] },
    ],
  });
  await api.put('c', crowded(Array.from({ length: 4 }, (_, at) => `<!channel> ${at}`)));
  const failures = 'berth_action_failures_total{cluster="c",kind="MIGRATION"}';
  const halts = 'berth_plan_halts_total{cluster="c"}';
  expect(await metricsOf(api)).toMatchObject({
    [failures]: 0,
    [halts]: 0,
    'berth_webhook_drops_total{cluster="c",webhook="chat"}': 0,
  });

  const hold = reservationOf(await api.place('c', [vm('new')], { tenant: 'acme', ttlSeconds: 60 }));
  world.skip(61);
  await api.cancel((await api.evacuate('c', ['a'])).id);
  const plan = await evacuate(api);
  const ids = plan.migrations.map(({ id }) => id);
  for (const id of [...ids.slice(0, 3), ids[0]])
    await api.report(id, 'FAILED', { reason: 'No route.' });
  // The halt took this one back, and the client had begun on it.
  await api.report(ids[3], 'SUCCEEDED');
  await eventually(() => backlogOf(world)).toEqual([]);

  const dataOf = (type) => robot.taken(type).map(({ data }) => data);
  expect(
    dataOf('decision.made')
      .map(({ kind }) => String(kind))
      .sort(),
  ).toEqual(['EVACUATE', 'EVACUATE', 'PLACE']);
  expect(dataOf('reservation.expired')).toMatchObject([
    { id: hold.id, workload: 'new', tenant: 'acme' },
  ]);
  expect(
    dataOf('action.failed')
      .map(({ id, failure }) => `${id} ${failure}`)
      .sort(),
  ).toEqual(
    ids
      .slice(0, 3)
      .map((id) => `${id} No route.`)
      .sort(),
  );
  expect(dataOf('plan.ended')).toMatchObject([
    { id: plan.id, status: 'HALTED', succeeded: 0, failed: 3, cancelled: 1 },
  ]);
  expect(new Set(robot.calls.filter(({ signed }) => signed).map(({ id }) => id)).size).toBe(8);
  expect(chat.taken().map(({ text }) => text)).toEqual([
    ...Array(3).fill(expect.stringMatching(/&lt;!channel&gt;.*failed: No route/)),
    expect.stringContaining('The plan halted'),
  ]);
  expect(other.calls).toEqual([]);

  expect(await metricsOf(api)).toMatchObject({ [failures]: 3, [halts]: 1 });
  expect(warningsOf(world, 'An action failed').map(({ actionId }) => actionId)).toEqual(
    ids.slice(0, 3),
  );
  expect(warningsOf(world, 'A plan halted')).toMatchObject([{ decisionId: plan.id }]);
});

test('a placement that nobody has subscribed to sends the outbox no statement', async () => {
  const receiver = await startReceiver();
  const api = await (
    await newWorld()
  ).serve(ownWebhook({ ...receiver.config, events: ['plan.ended'] }));
  await api.put('c', crowded([]));
  const query = vi.spyOn(pg.Client.prototype, 'query');
  await api.place('c', [vm('x')]);
  const writer =
    query.mock.contexts[
      query.mock.calls.findIndex(([one]) => (one.text ?? one).includes('INTO decisions'))
    ];
  const sent = query.mock.calls
    .filter((_, at) => query.mock.contexts[at] === writer)
    .map(([one]) => one.text ?? one)
    .join();
  expect(/BEGIN.*INTO decisions.*?COMMIT/s.exec(sent)[0]).not.toContain('outbox');
});

test('a receiver that hangs, and a message that hangs or is refused, hold nothing else up', async () => {
  const dead = await startReceiver(() => null);
  const picky = await startReceiver(
    ({ data }) => ({ hangs: null, refused: 400, fine: 204 })[data.tenant],
  );
  const events = ['decision.made'];
  const world = await newWorld();
  const api = await world.serve({
    webhooks: [
      { name: 'dead', ...dead.config, events },
      { name: 'picky', ...picky.config, events },
    ],
  });
  await api.put('c', crowded([]));
  for (const tenant of ['hangs', 'refused', ...Array(30).fill('fine')])
    await api.place('c', [vm('x')], { tenant, reserve: false });
  await eventually(picky.taken).toHaveLength(30);
  // No call has timed out yet, so none was waited for.
  expect(warningsOf(world, 'The webhook will be called again')).toMatchObject([
    { webhook: 'picky', problem: 'It answered 400' },
  ]);
  await eventually(() => dead.calls).toHaveLength(20);
});

/** The service that findings use, on a clock of the test's own. */
async function webhooksOn(world, config) {
  const dataSource = await openDatabase(world.databaseUrl);
  const setup = await loadSetup({
    configPath: await world.write('own.json', JSON.stringify(config)),
  });
  onTestFinished(() => Promise.all([dataSource.destroy(), setup.close()]));
  const database = new Database(dataSource);
  const clock = vi.fn(Date.now);
  return {
    database,
    clock,
    webhooks: new Webhooks({ setup, clock }, database, { beforeCommit: [] }),
  };
}

test("a finding's opening goes before its closing, and a receiver that keeps failing is a trouble", async () => {
  let isUp = false;
  const receiver = await startReceiver(() => (isUp ? 204 : 500));
  const config = ownWebhook({ ...receiver.config, events: ['finding.opened', 'finding.closed'] });
  const world = await newWorld();
  await world.serve(config);
  const { database, clock, webhooks } = await webhooksOn(world, config);
  const finding = {
    id: 'f',
    code: 'MADE_UP',
    severity: 'INFO',
    clusterId: 'c',
    nodeId: 'a',
    workloadIds: [],
    message: 'It is odd.',
    fix: null,
    since: 0,
  };
  const announce = (type) =>
    database.transaction((sql) => webhooks.announce(sql, 'c', type, finding));

  await announce('finding.opened');
  await eventually(() => world.sql('SELECT FROM outbox WHERE attempts > 0')).toHaveLength(1);
  await world.sql("UPDATE outbox SET next_attempt_at = now() + '5 minutes'");
  expect(await webhooks.troubles('c')).toEqual([]);
  clock.mockReturnValueOnce(Date.now() + 31_000);
  expect(await webhooks.troubles('c')).toEqual([
    { name: 'default', since: expect.any(Number), waiting: 1, problem: 'It answered 500' },
  ]);

  isUp = true;
  await announce('finding.closed');
  await eventually(() => backlogOf(world)).toEqual([]);
  const [opened, closed] = receiver.taken();
  const data = { ...finding, since: '1970-01-01T00:00:00.000Z' };
  expect([opened, closed]).toMatchObject([
    { type: 'finding.opened', data },
    { type: 'finding.closed', data },
  ]);
  expect(closed.sequence).toBeGreaterThan(opened.sequence);
  expect(receiver.calls.at(-2).id).toBe(receiver.calls[0].id);
});

test('a backlog loses its oldest messages of the type that floods it, and says so', async () => {
  const receiver = await startReceiver();
  const config = ownWebhook({ ...receiver.config, events: ['decision.made', 'action.failed'] });
  const world = await newWorld();
  await world.sql(
    `INSERT INTO outbox (cluster_id, webhook, id, type, subject, at, data, summary, next_attempt_at)
     SELECT 'c', 'default', gen_random_uuid(), type, n, now() - days * interval '1 day', '{}', '', now() + '1 hour'
     FROM (VALUES ('action.awaiting_client', 4, 1), ('plan.ended', 4, 1), ('action.failed', 2, 1), ('decision.made', 0, 10005))
       AS given (type, days, count), generate_series(1, count) n ORDER BY n`,
  );
  const api = await world.serve(config);
  await eventually(() =>
    warningsOf(world, "A webhook's oldest messages were dropped"),
  ).toMatchObject([{ clusterId: 'c', webhook: 'default', dropped: 6 }]);
  expect(
    await world.sql(
      'SELECT type, count(*)::int, min(subject::int) FROM outbox GROUP BY 1 ORDER BY 1',
    ),
  ).toEqual([
    { type: 'action.awaiting_client', count: 1, min: 1 },
    { type: 'action.failed', count: 1, min: 1 },
    { type: 'decision.made', count: 10_000, min: 6 },
  ]);
  expect((await metricsOf(api))['berth_webhook_drops_total{cluster="c",webhook="default"}']).toBe(
    6,
  );
  const { webhooks } = await webhooksOn(world, config);
  expect(await webhooks.troubles('c')).toMatchObject([{ waiting: 10_001 }]);
});

test('an upgrade delivers what was undelivered, with the body and id that it had', async () => {
  const world = await newWorld({ migrated: false });
  const migrations = [InitialSchema, LeasesAndClaims];
  const before = await new DataSource({
    type: 'postgres',
    url: world.databaseUrl,
    migrations,
    migrationsRun: true,
  }).initialize();
  await before.destroy();
  const [due] = await world.sql(
    `INSERT INTO actions (id, cluster_id, decision_id, position, kind, status, details, history, progress, follow_up, notify_at, notify_attempts)
     SELECT gen_random_uuid(), 'c', gen_random_uuid(), 0, 'NODE_REMOVAL', status, '{"nodeId":"n1","labels":{}}', '[{"at":1772366400123}]', '{}', false, notify_at, 3
     FROM (VALUES ('AWAITING_CLIENT', now()), ('AWAITING_CLIENT', NULL), ('CANCELLED', now())) AS given (status, notify_at)
     RETURNING id, decision_id`,
  );
  const receiver = await startReceiver();
  await world.serve(ownWebhook(receiver.config));
  await eventually(() => backlogOf(world)).toEqual([]);
  expect(receiver.calls).toMatchObject([
    {
      id: due.id,
      body: `{"type":"action.awaiting_client","timestamp":"2026-03-01T12:00:00.123Z","data":{"id":"${due.id}","clusterId":"c","decisionId":"${due.decision_id}","kind":"NODE_REMOVAL","nodeId":"n1","labels":{}}}`,
    },
  ]);
});

test.each([
  '<!channel> <@U123> <https://example.test|click>',
  '@here @all',
  '` **bold** [click](https://example.test) `` ![x](http://example.test/x.png)',
  '&'.repeat(5000),
  `x${'😀'.repeat(5000)}`,
])('a chat shows name %# as text', (name) => {
  const { text, blocks } = slackBody({
    clusterId: name,
    at: new Date(0),
    summary: `${name}\n${name}`,
  });
  expect(text).toMatch(/^`[^`\n]+`\n`[^`\n]+`\n`[^`\n]+`$/);
  expect(blocks).toEqual([
    { type: 'section', text: { type: 'plain_text', text: text.replaceAll('`', ''), emoji: false } },
  ]);
  expect(text).not.toMatch(/[<>]|@\w|:\/\/|&(?!(amp|lt|gt);)|\p{Cs}/u);
  expect(text.length).toBeLessThanOrEqual(3000);
});
