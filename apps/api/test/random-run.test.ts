// The seed fixes the draws. Which request draws what also depends on how they interleave.
import { expect, test } from 'vitest';
import { runsLongTests } from '../../../tests/support/long.js';
import { DECISION } from './support/client.js';
import { actionsOf, RandomClient, seeded } from './support/random-client.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const [OPERATIONS, AT_ONCE, DAY] = [1000, 8, 86_400];
const STRATEGIES = {
  place: ['weighted-score', 'topsis', 'bruteforce'],
  migrate: ['relieve', 'topsis', 'bruteforce'],
  scaleIn: [
    'least_busy',
    'empty',
    'empty_ignore_system',
    'newest_create_index',
    'oldest_create_index',
  ],
  scaleOut: ['priority-flavor-pool'],
};
const CHANGED = { overcommit: { cpu: 3 }, hostReserve: { memoryMiB: 2048 }, retentionDays: 7 };

/** What becomes of a decision later, which is no part of its answer. */
const PROGRESS = [
  'id',
  'status',
  'failure',
  'waitingFor',
  'history',
  'stage',
  'followingUp',
  'followUp',
  'nodeIds',
  'leftover',
  'fallbackId',
];
function answerOf(decision) {
  const without = (keys) => (part) =>
    Object.fromEntries(Object.entries(part).filter(([key]) => !keys.includes(key)));
  const key = ['placements', 'migrations', 'removals', 'orders'].find((name) => name in decision);
  return { ...decision, [key]: decision[key].map(without([...PROGRESS, 'reservation'])) };
}

async function allDecisions(api) {
  const pages = [await api.decisions({}, { first: 500 })];
  while (pages.at(-1).pageInfo.hasNextPage)
    pages.push(await api.decisions({}, { first: 500, after: pages.at(-1).pageInfo.endCursor }));
  return pages.flatMap(({ nodes }) => nodes).toReversed();
}

async function expectReplays(api, decisions) {
  // Several to a request, since reading the query would take longer than the replay.
  for (let at = 0; at < decisions.length; at += 25) {
    const some = decisions.slice(at, at + 25);
    const replays = some.map(({ id }, nth) => `r${nth}: replay(decisionId: "${id}") { ...Whole }`);
    const query = `{ ${replays.join(' ')} } fragment Whole on Replay { status identical decision { ${DECISION} } }`;
    const { data, errors } = await (await api.post(JSON.stringify({ query }))).json();
    expect(errors).toBeUndefined();
    expect(
      Object.values(data).map((replay) => ({ ...replay, decision: answerOf(replay.decision) })),
    ).toEqual(
      some.map((decision) => ({
        status: 'REPLAYED',
        identical: true,
        decision: answerOf(decision),
      })),
    );
  }
}

test.runIf(runsLongTests)(
  '1,000 mixed, concurrent operations replay and verify, across a restart, a new policy and a cut',
  { timeout: 240_000 },
  async () => {
    const world = await newWorld();
    const random = seeded(6);
    const clients = [
      new RandomClient('mixed', random, STRATEGIES, STRATEGIES.place),
      new RandomClient('plain', random, STRATEGIES, ['topsis']),
    ];
    const run = async (api, count) => {
      for (const client of clients) await client.push(api);
      const caller = async () => {
        while (count-- > 0) await clients[Number(random() < 0.25)].act(api, world.skip);
      };
      await Promise.all(Array.from({ length: AT_ONCE }, caller));
    };

    let api = await world.serve();
    await run(api, 0.75 * OPERATIONS);
    await api.stop();
    world.skip(5 * DAY);
    api = await world.serve({ defaultPolicy: CHANGED });
    await run(api, 0.25 * OPERATIONS);

    const decisions = await allDecisions(api);
    const answers = new Map(clients.flatMap((client) => [...client.answers]));
    // A fallback is Berth's own, and no client has had its answer.
    expect(decisions.filter(({ parentId }) => parentId === null)).toHaveLength(answers.size);
    const answered = decisions.map((decision) => answers.get(decision.id) ?? decision);
    expect(decisions.map(answerOf)).toEqual(answered.map(answerOf));
    await expectReplays(api, answered);

    // The run has met all that it is meant to.
    const distinct = (list, read) => [...new Set(list.map(read))];
    const acted = decisions.filter(
      (decision) => (decision.placements ?? actionsOf(decision)).length > 0,
    );
    expect(distinct(acted, ({ kind }) => kind)).toHaveLength(5);
    const loaded = await api.send('{ strategies { name } }');
    expect(distinct(decisions, ({ strategy }) => strategy)).toHaveLength(loaded.length);
    expect(distinct(decisions, ({ policy }) => JSON.stringify(policy))).toHaveLength(2);
    expect(decisions.some(({ parentId }) => parentId !== null)).toBe(true);
    expect(await world.eventTypes()).toEqual(
      expect.arrayContaining([
        ...['confirmed', 'released', 'expired', 'settled'].map((end) => `reservation.${end}`),
        'decision.executed',
        'decision.cancelled',
        'action.ended',
        'node.cordoned',
        'cooldown.started',
        'automation.paused',
      ]),
    );
    expect((await world.sql('SELECT FROM checkpoints')).length).toBeGreaterThanOrEqual(1);

    for (const { id, placements } of acted.filter(
      ({ kind }, at) => kind === 'PLACE' && at % 25 === 0,
    )) {
      const [{ workload, candidates, score }] = placements;
      const { nodeId, score: lower } = candidates.at(-1);
      expect((await api.whyNot(id, nodeId, { workload })).verdicts).toMatchObject([
        { rank: candidates.length, score: lower, gap: score - lower },
      ]);
    }

    const { id } = await api.startBacktest('plain', { name: 'topsis' });
    const expectIntact = async (heads) => {
      const { intact, logs } = await api.verify({ heads });
      expect({ intact, problems: logs.flatMap(({ problems }) => problems) }).toEqual({
        intact: true,
        problems: [],
      });
    };
    const heads = await api.heads();
    await expectIntact(heads);
    await eventually(async () => (await api.backtest(id)).status).toMatch(/SUCCEEDED|FAILED/);
    const backtest = await api.backtest(id);
    expect(backtest).toMatchObject({ status: 'SUCCEEDED', differing: 0, other: backtest.actual });

    world.skip(3 * DAY);
    await eventually(
      async () => (await api.events({ types: ['history.pruned'] })).nodes,
    ).toHaveLength(2);
    await expectIntact(heads);
    const left = await allDecisions(api);
    expect(left.length).toBeLessThan(decisions.length);
    expect(left.map(({ id }) => id)).toEqual(
      expect.arrayContaining(
        decisions.filter(({ policy }) => policy.retentionDays).map(({ id }) => id),
      ),
    );
    await expectReplays(api, left);
    expect(world.logLines.filter((line) => JSON.parse(line).level >= 50)).toEqual([]);
  },
);
