import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { refusal, reservationOf } from './support/client.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const nodes = [node('a'), node('b')];
const typesOf = (page) => page.nodes.map(({ type }) => type);

test("a workload's story is the same by its name and by its backend id", async () => {
  const world = await newWorld();
  const api = await world.serve();
  const cmp = api.as((await api.createToken({ name: 'cmp', role: 'PLACER' })).secret);
  await api.put('c', { nodes });
  const placed = await cmp.place('c', [vm('web'), vm('other')]);
  await cmp.confirm(reservationOf(placed).id, '104');
  const { nodeId } = placed.placements[0];
  for (let push = 0; push < 2; push++) {
    world.skip(301);
    await api.put('c', { nodes, workloads: [workload('104', nodeId, { name: 'web' })] });
  }
  const plan = await api.execute((await api.evacuate('c', [nodeId])).id);
  await api.report(plan.migrations[0].id, 'FAILED', { reason: 'The link was down' });
  await api.put('c', { nodes });

  const story = await api.events({ workload: 'web' });
  expect(story.nodes.map(({ type, actor }) => `${type} by ${actor}`)).toEqual([
    'decision.made by cmp',

    'reservation.confirmed by cmp',
    'reservation.running by berth',
    'reservation.settled by berth',
    'decision.made by admin',
    'action.queued by admin',
    'action.started by berth',
    'action.ended by admin',
    'cooldown.started by admin',
    'workload.forgotten by berth',
  ]);
  expect(story.nodes[7]).toMatchObject({
    decisionId: plan.id,
    summary: 'The move of web (104) from b to a failed: The link was down.',
  });
  expect(await api.events({ workload: '104' })).toEqual(story);
  expect(
    typesOf(await api.events({ workload: '104', types: ['cooldown', 'decision.made'] })),
  ).toEqual(['decision.made', 'decision.made', 'cooldown.started']);
  expect(typesOf(await api.events({ nodeId, decisionId: plan.id }))).toEqual([
    'decision.made',
    'action.queued',
    'action.started',
    'action.ended',
  ]);
  expect(typesOf(await api.events({ nodeId }))).toContain('node.cordoned');
});

test("a pool's story has its orders, removals and cooldowns, as do the views", async () => {
  const world = await newWorld();
  const api = await world.serve();
  const pools = [{ id: 'p', minNodes: 0, flavors: [{ id: 'f', cpuCores: 4, memoryMiB: 8 * GiB }] }];
  await api.put('c', { pools, nodes: [node('a', { poolId: 'p' })] });
  await api.place('c', [vm('web')], { reserve: false, tenant: 'acme' });
  const grown = await api.execute(
    (await api.scaleOut('c', { manual: { poolId: 'p', flavorId: 'f', count: 2 } })).id,
  );
  await api.report(grown.orders[0].id, 'OUT_OF_CAPACITY', { reason: 'Sold out' });
  await api.clearCooldowns('c');
  await api.execute((await api.scaleIn('c')).id);

  const summaries = (await api.events({ poolId: 'p' })).nodes.map(({ summary }) => summary);
  expect(summaries).toEqual(
    expect.arrayContaining([
      'The order for 2 × f of pool p failed: Sold out.',
      'Flavor f of pool p had its cooldown cleared.',
      'The removal of a was handed to the client.',
    ]),
  );
  expect(
    await world.sql('SELECT flavor_id, cleared, reason FROM audit.cooldowns ORDER BY at, cleared'),
  ).toEqual([
    { flavor_id: 'f', cleared: false, reason: 'Sold out' },
    { flavor_id: 'f', cleared: true, reason: 'Sold out' },
    { flavor_id: null, cleared: false, reason: 'A scale-in has begun.' },
  ]);
  expect(
    await world.sql(
      'SELECT kind, status, node_id, count, reason FROM audit.actions ORDER BY planned_at',
    ),
  ).toEqual([
    { kind: 'NODE_ORDER', status: 'FAILED', node_id: null, count: 2, reason: 'Sold out' },
    { kind: 'NODE_REMOVAL', status: 'AWAITING_CLIENT', node_id: 'a', count: null, reason: null },
  ]);
  expect(await world.sql('TABLE audit.placements')).toMatchObject([
    {
      workload: 'web',
      node_id: 'a',
      tenant: 'acme',
      cpu_cores: 2,
      memory_mib: 4096,
      reservation_id: null,
    },
  ]);
  expect(await world.sql('SELECT executed FROM audit.decisions ORDER BY id')).toEqual([
    { executed: false },
    { executed: true },
    { executed: true },
  ]);
});

test('tokens, pauses and policy changes are events, and a restart alone is none', async () => {
  const world = await newWorld();
  let api = await world.serve();
  await api.put('c', { nodes });
  const { token, secret } = await api.createToken({
    name: 'cmp',
    role: 'PLACER',
    clusterIds: ['c'],
  });
  await api.revokeToken(token.id);
  await api.revokeToken(token.id);
  await api.pause();
  for (let start = 0; start < 2; start++) {
    await api.stop();
    api = await world.serve({ defaultPolicy: { overcommit: { cpu: 4 } } });
    await api.cluster('c');
  }
  const events = await api.events({ types: ['token', 'automation', 'policy'] });
  expect(events.nodes.map(({ clusterId, summary }) => [clusterId, summary])).toEqual([
    ['c', 'The cluster got its first policy.'],
    [null, 'The token "cmp" was made, as PLACER of c.'],
    [null, 'The token "cmp" was revoked.'],
    ['c', 'Automatic action was paused: storm.'],
    ['c', 'The policy changed: overcommit.cpu from null to 4.'],
  ]);
  expect(JSON.stringify(events)).not.toContain(secret);
  expect(await refusal(api.events({ types: ['tokens'] }))).toMatchObject({
    code: 'BAD_USER_INPUT',
    field: 'filter.types[0]',
  });
});

test('pages cover each event once, in either order', async () => {
  const api = await (await newWorld()).serve();
  await api.put('c', { nodes: [node('a')] });
  await Promise.all(Array.from({ length: 9 }, (_, at) => api.place('c', [vm(`vm-${at}`)])));
  for (const oldestFirst of [true, false]) {
    const pages = [await api.events({ nodeId: 'a' }, { first: 5, oldestFirst })];
    while (pages.at(-1).pageInfo.hasNextPage)
      pages.push(
        await api.events(
          { nodeId: 'a' },
          { first: 5, oldestFirst, after: pages.at(-1).pageInfo.endCursor },
        ),
      );
    const sequences = Array.from({ length: 9 }, (_, at) => at + 3);
    expect(pages.flatMap((page) => page.nodes.map(({ sequence }) => sequence))).toEqual(
      oldestFirst ? sequences : sequences.toReversed(),
    );
  }
});

test('decisions are counted over time, by any dimensions', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', { nodes });
  const first = await api.place('c', [vm('x'), vm('y')], { tenant: 'acme' });
  world.skip(2 * 86_400);
  await api.place('c', [vm('z')], { strategy: { name: 'topsis' } });
  await api.place('c', [vm('big', { cpuCores: 99 })], { tenant: 'acme' });

  expect(await api.counts()).toMatchObject([{ count: 3, clusterId: null }]);
  expect(await api.counts({ by: ['NODE'] })).toMatchObject([
    { nodeId: 'a', count: 2 },
    { nodeId: 'b', count: 1 },
    { nodeId: null, count: 1 },
  ]);
  expect(
    await api.counts({
      by: ['CLUSTER', 'STRATEGY', 'OUTCOME', 'TENANT'],
      filter: { tenant: 'acme' },
    }),
  ).toMatchObject([
    { clusterId: 'c', strategy: 'weighted-score', outcome: 'DECIDED', tenant: 'acme', count: 1 },
    { outcome: 'NO_FIT', count: 1 },
  ]);
  const days = await api.counts({
    per: 'DAY',
    timeZone: 'Asia/Kolkata',
    filter: { outcome: 'DECIDED' },
  });
  expect(days).toMatchObject([
    { from: expect.stringContaining('T18:30:00'), count: 1 },
    { count: 1 },
  ]);
  expect(Date.parse(first.createdAt) - Date.parse(days[0].from)).toBeLessThan(86_400_000);
});

test('the export streams JSON Lines and CSV, in which a formula stays text', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', { nodes: [node('a', { memoryMiB: 9999 * GiB })] });
  await api.place(
    'c',
    Array.from({ length: 500 }, (_, at) => vm(`vm-${at}`)),
    { ttlSeconds: 1 },
  );
  // Their expiries make the log longer than a page.
  world.skip(2);
  await api.place('c', [vm('é, "quoted"')], { tenant: '=HYPERLINK("x")' });

  const lines = (await (await api.export()).text())
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.map(({ sequence }) => sequence)).toEqual(
    Array.from({ length: 504 }, (_, at) => at + 1),
  );
  expect(lines.at(-1)).toEqual((await api.events({}, { oldestFirst: false, first: 1 })).nodes[0]);

  const rows = (
    await (await api.export({ of: 'decisions', format: 'csv', workload: 'é, "quoted"' })).text()
  ).split('\r\n');
  expect(rows).toHaveLength(3);
  expect(rows[1]).toContain(`,"'=HYPERLINK(""x"")",,false,"Placed ""é, ""quoted"""" on a`);
  expect((await (await api.export({ format: 'csv', types: 'token' })).text()).trim()).toMatch(
    /^"id","clusterId",.*"hash","redacted","otherClusters"$/,
  );
  world.skip(3 * 86_400);
  await api.place('c', [vm('recent')]);
  const countIn = async (period) =>
    (await (await api.export({ of: 'decisions', ...period })).text()).split('\n').length - 1;
  const periods = [
    { from: '7d' },
    { from: '1.5h' },
    { to: '2d' },
    { from: '2020-01-01' },
    { to: '2020-01-01' },
  ];
  expect(await Promise.all(periods.map(countIn))).toEqual([3, 1, 2, 3, 0]);
  const refused = await api.export({ from: 'yesterday' });
  expect([refused.status, (await refused.json()).errors[0].extensions.field]).toEqual([
    400,
    'from',
  ]);
  expect((await api.as('').export()).status).toBe(401);
});

test('a token that is limited to one cluster sees nothing of another, by any route', async () => {
  const api = await (await newWorld()).serve();
  for (const clusterId of ['mine', 'secret']) await api.put(clusterId, { nodes });
  await api.place('mine', [vm('web')]);
  const hidden = await api.place('secret', [vm('web')], { tenant: 'secret-tenant' });
  const backtest = await api.startBacktest('secret', { name: 'topsis' });
  await api.createToken({ name: 'secret-token', role: 'AUDITOR' });
  const limited = api.as(
    (await api.createToken({ name: 'limited', role: 'AUDITOR', clusterIds: ['mine'] })).secret,
  );

  const seen = await Promise.all([
    limited.events(),
    limited.events({ workload: 'web' }),
    limited.decisions({ nodeId: 'a' }),
    limited.counts({ by: ['CLUSTER', 'TENANT'] }),
    limited.heads(),
    limited.verify(),
    ...['events', 'decisions'].map(async (of) => (await limited.export({ of })).text()),
  ]);
  for (const answer of seen) {
    expect(JSON.stringify(answer)).toContain('mine');
    expect(JSON.stringify(answer)).not.toContain('secret');
  }
  expect([
    await limited.counts(),
    await limited.counts({ filter: { clusterId: 'secret' } }),
  ]).toMatchObject([[{ count: 1 }], [{ count: 0 }]]);
  expect([
    (await limited.events({ decisionId: hidden.id })).nodes,
    await limited.backtest(backtest.id),
  ]).toEqual([[], null]);
  const refusals = [
    limited.whyNot(hidden.id, 'a'),
    limited.cancelBacktest(backtest.id),
    limited.verify({ clusterId: 'secret' }),
    limited.startBacktest('secret', { name: 'topsis' }),
  ];
  expect((await Promise.all(refusals.map(refusal))).map(({ code }) => code)).toEqual([
    'NOT_FOUND',
    'NOT_FOUND',
    'FORBIDDEN',
    'FORBIDDEN',
  ]);
  await eventually(async () => (await api.backtest(backtest.id)).status).toBe('SUCCEEDED');
});
