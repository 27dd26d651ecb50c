import { join } from 'node:path';
import { InlineRunner, policySchema } from '@berth/engine';
import { loadSetup } from '@berth/host';
import { parseInventory, workloadSpecSchema } from '@berth/sdk';
import { GiB, localStorage, node, storage, vm, workload } from '@berth/testkit';
import { afterAll, describe, expect, test } from 'vitest';
import { parseContender, parseWeightedSize } from '../src/simulate/flags.js';
import { generateStream } from '../src/simulate/generate.js';
import { runStream } from '../src/simulate/run.js';
import { readStreamFile } from '../src/simulate/stream-file.js';
import { withRebalances } from '../src/simulate/stream.js';
import { Workspace } from './berth.js';

const workspace = new Workspace({
  'mine.mjs': `export default { name: 'mine', version: '1.0.0', sdk: '*', strategies: [
    { name: 'fullest', place: ({ nodes }, { candidates }) => ({ scores: Array.from(candidates, (n) => nodes.usedMemoryMiB[n] / nodes.memoryMiB[n]) }) },
    { name: 'broken', place() { throw new Error('no idea'); } },
    { name: 'stuck', migrate() { throw new Error('no move'); } },
  ] };`,
});
afterAll(() => workspace.remove());

const jsonLines = (lines) => lines.map((line) => JSON.stringify(line)).join('\n');
const big = (name) => vm(name, { memoryMiB: 40 * GiB });
const arrive = (name, fields = {}) => ({ type: 'arrive', workload: big(name), ...fields });
const depart = (name) => ({ type: 'depart', name });

/** On one node, which has room for one big workload. */
async function play(lines, inventory = {}) {
  workspace.write('stream.jsonl', typeof lines === 'string' ? lines : jsonLines(lines));
  const snapshot = parseInventory({ nodes: [node('a')], ...inventory });
  const events = await readStreamFile(join(workspace.folder, 'stream.jsonl'), snapshot);
  const { registry, defaultPolicy } = await loadSetup({ env: {}, withoutClusters: true });
  return runStream(
    snapshot,
    defaultPolicy,
    () => registry.pluginsFor('place', defaultPolicy),
    events,
  );
}

test('compares strategies, third-party ones too, and stops one that keeps failing', async () => {
  const { code, stdout } = await workspace.run(
    'simulate --nodes 4 --node-size 8:16GiB --arrivals 8 --size 1:4GiB --lifetime forever --plugin ./mine.mjs --strategy topsis:cpuWeight=2 --strategy fullest --strategy broken',
  );
  expect(stdout).toMatch(/^topsis:cpuWeight=2 +8 +0 .* 25% +50% +4 +4$/m);
  expect(stdout).toMatch(/^fullest +8 +0 .* 38% +75% +3 +3$/m);
  expect(stdout).toMatch(/^broken was stopped after 3 failures.*no idea/m);
  expect(code).toBe(1);
});

describe('rebalancing', () => {
  const HOUR = 3_600_000;
  const comes = (name, at, fields = {}) => ({
    type: 'arrive',
    at,
    tenant: null,
    workloads: [workloadSpecSchema.parse(vm(name, { memoryMiB: 16 * GiB, ...fields }))],
    keys: [name],
  });
  const round = (at) => ({ type: 'rebalance', at });
  /** It fills the first node, and moves the first workload that may move to the first node that takes it. */
  const restless = {
    name: 'restless',
    place: (_, { candidates }) => ({ scores: Array.from(candidates, (n) => 1 / (n + 1)) }),
    migrate: (
      { whatIf },
      {
        movables: {
          workload: [first],
        },
      },
    ) => ({
      moves: Array.from(whatIf.targets(first), (to) => ({ workload: first, node: to })).slice(0, 1),
    }),
  };
  const plugins = {
    runner: new InlineRunner({ strategies: new Map([['restless', restless]]), filters: new Map() }),
    strategy: { name: 'restless', version: '1', options: {} },
    filters: [],
  };
  const run = (events, inventory = {}, policy = {}) =>
    runStream(
      parseInventory({ nodes: [node('a'), node('b')], ...inventory }),
      policySchema.parse(policy),
      () => plugins,
      events,
    );

  test('comes at each interval, among the departures, and after the last arrival', () => {
    const leaves = (at) => ({ type: 'depart', at, key: 'x' });
    const events = withRebalances([comes('x', 5), leaves(1500), comes('y', 3200), leaves(9000)], 1);
    expect(events.map(({ type, at }) => `${type} ${at}`)).toEqual([
      'arrive 5',
      'rebalance 1005',
      'depart 1500',
      'rebalance 2005',
      'rebalance 3005',
      'arrive 3200',
      'rebalance 3200',
    ]);
    expect(() => withRebalances([comes('x', 0), comes('y', 1e12)], 60)).toThrow('longer interval');
  });

  test('moves a workload that has arrived, which then departs from its new node', async () => {
    const events = [
      comes('x', 0),
      comes('y', 0),
      round(1),
      { type: 'depart', key: 'x' },
      comes('z', 2),
    ];
    expect(await run(events.slice(0, 3))).toMatchObject({
      finalNodesUsed: 2,
      finalImbalance: 0,
      plans: {
        count: 1,
        moves: 1,
        copiedGiB: 16,
        objective: { name: 'imbalance', mean: 0, final: 0 },
      },
    });
    expect(await run(events)).toMatchObject({ placed: 3, finalNodesUsed: 1, peakMemory: 0.5 });
  });

  test('lets a moved workload rest as the policy says, and averages the objective over the rounds', async () => {
    const { plans } = await run([
      comes('x', 0),
      comes('y', 0),
      round(0),
      round(1),
      round(2),
      round(HOUR),
    ]);
    expect(plans).toMatchObject({ count: 4, moves: 3, objective: { final: 0 } });
    expect(plans.objective.mean).toBeCloseTo(0.5);
  });

  test("takes an inventory's workload along with its measured use and its local disk", async () => {
    const disks = [{ sizeGiB: 600, storage: 'local' }];
    const inventory = {
      workloads: [workload('100', 'a', { memoryMiB: 8 * GiB, usedMemoryMiB: 2 * GiB, disks })],
      storages: [localStorage('local', 'a', { usedGiB: 600 }), localStorage('local', 'b')],
    };
    const events = [round(0), comes('x', 1, { disks }), comes('y', 2, { disks })];
    expect(await run(events, inventory, { migration: { localDisks: true } })).toMatchObject({
      placed: 1,
      refused: 1,
      finalNodesUsed: 2,
      plans: { copiedGiB: 602 },
    });
  });

  test("keeps a tenant's arrivals apart once they run", async () => {
    const affinity = [{ group: 'db', mode: 'apart', scope: 'node', strict: true }];
    const member = (name, at) => ({ ...comes(name, at, { affinity }), tenant: 'acme' });
    expect(await run([member('x', 0), member('y', 0), round(1), member('z', 2)])).toMatchObject({
      refused: 1,
      plans: { moves: 0 },
    });
  });

  test('is compared after one placer, and stops a strategy that keeps failing', async () => {
    const { code, stdout } = await workspace.run(
      'simulate --nodes 2 --arrivals 6 --rate 1 --size 1:4GiB --lifetime forever --plugin ./mine.mjs --place-with fullest --rebalance-every 10m --strategy bruteforce --strategy stuck',
    );
    expect(stdout).toContain('Placed by fullest, and rebalanced every 600 s');
    expect(stdout).toMatch(/^bruteforce +3 +12\.0 +imbalance +0\.\d+ +0\.000$/m);
    expect(stdout).toMatch(/^stuck was stopped after 3 failures.*no move/m);
    expect(code).toBe(1);
  });

  test.each([
    [
      '--rebalance-every 1h --strategy weighted-score',
      /--strategy weighted-score: .*does not plan migrations/,
    ],
    ['--place-with nobody', /--place-with nobody: /],
    ['--rebalance-every 0', /more than 0/],
  ])('refuses %s', async (flags, message) => {
    expect(await workspace.run(`simulate ${flags}`)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
  });
});

describe('a generated stream', () => {
  const mix = ['1:1GiB:3', '2:2GiB'].map(parseWeightedSize);
  const demand = { seed: 7, arrivals: 2000, perHour: 60, lifetimeSeconds: 3600, mix };

  test('follows from its seed', () => {
    const short = (seed) => generateStream({ ...demand, arrivals: 20, seed });
    expect(short(7)).toEqual(short(7));
    expect(short(8)).not.toEqual(short(7));
  });

  test('has the rate, the mix and the lifetime that were asked for', () => {
    const events = generateStream(demand);
    const arrivals = events.filter(({ type }) => type === 'arrive');
    expect(arrivals.at(-1).at / 60_000 / 2000).toBeCloseTo(1, 1);
    expect(
      arrivals.filter(({ workloads }) => workloads[0].cpuCores === 1).length / 2000,
    ).toBeCloseTo(0.75, 1);
    // By Little's law, an arrival finds the rate times the lifetime present.
    let [present, found] = [0, 0];
    for (const { type } of events) {
      if (type === 'arrive') found += present++;
      else present--;
    }
    expect(Math.abs(found / 2000 - 60)).toBeLessThan(6);
  });
});

describe('a recording', () => {
  const lines = [arrive('x'), arrive('y'), depart('y'), arrive('z'), depart('x'), arrive('y')];

  test('frees room only when a workload that was placed departs', async () => {
    expect(await play(lines)).toMatchObject({ placed: 2, refused: 2, peakMemory: 40 / 64 });
  });

  test('reads the same with a byte order mark, CRLF and blank lines', async () => {
    const saved = `\ufeff${jsonLines(lines).replaceAll('\n', '\r\n\r\n')}\r\n`;
    expect(await play(saved)).toEqual(await play(lines));
  });

  test('reads a time in its usual spellings', async () => {
    const times = ['2026-03-01T12:00:00Z', '2026-03-01 13:00:00+0100', 1_772_366_400];
    workspace.write('times.jsonl', jsonLines(times.map((at, name) => arrive(name, { at }))));
    const events = await readStreamFile(join(workspace.folder, 'times.jsonl'), parseInventory({}));
    expect(events.map(({ at }) => at)).toEqual(Array(3).fill(Date.UTC(2026, 2, 1, 12)));
  });

  test("lets the inventory's own workloads depart, with their disks", async () => {
    const disks = [{ sizeGiB: 900, storage: 'ceph' }];
    const workloads = [workload('100', 'a', { memoryMiB: 40 * GiB, disks })];
    const stream = [arrive('x'), depart(100), { type: 'arrive', workload: { ...big('y'), disks } }];
    expect(await play(stream, { workloads, storages: [storage('ceph')] })).toMatchObject({
      placed: 1,
      refused: 1,
    });
  });

  test.each([
    ['', /has no arrival/],
    ['[\n  {}\n]', /is a JSON list; write one object on each line/],
    ['```jsonl\n{ "type": " Depart ", "name": "y" }\n```', /line 2: name: "y" is not there/],
    ['\n{"type":', /at line 2, column 9, a value is missing/],
    [[arrive('x'), arrive('x')], /line 2: workload\.name: "x" has arrived/],
    [[arrive('x'), depart('y')], /line 2: name: "y" is not there/],
    [[arrive('x', { at: 5 }), arrive('y', { at: 4 })], /line 2: at: is earlier/],
    [[arrive('x', { at: '01/02/2026' })], /line 1: at: must be a number of seconds/],
    [[arrive('x', { lifetime: 5 })], /line 1: lifetime: is not a known key/],
  ])('is refused with the line and the cause: %#', async (stream, message) => {
    await expect(play(stream)).rejects.toThrow(message);
  });
});

describe('an audit export', () => {
  const entry = (type, data, clusterId = 'lab') => ({
    clusterId,
    at: '2026-03-01T12:00:00.000Z',
    type,
    data,
  });
  const asked = (name, reservationIds = [name], reserve = true) =>
    entry('decision.made', {
      kind: 'PLACE',
      request: { workloads: [big(name)], reserve },
      tenant: null,
      reservationIds,
    });
  const about = (type, fields = {}) =>
    entry(`reservation.${type}`, { reservationId: 'x', ...fields });
  const confirmed = about('confirmed', { workloadId: '100' });

  test.each([
    ['a release', [about('released')], 0],
    ['an expiry', [about('expired')], 0],
    ['a deletion', [confirmed, entry('workload.forgotten', { workloadId: '100' })], 0],
    ['a settling', [confirmed, about('settled')], 1],
    ['an expiry of a workload that exists', [about('expired', { workloadExists: true })], 1],
    ['an expiry and a late confirmation', [about('expired'), confirmed], 1],
    ['a request that holds nothing', [asked('z', [], false)], 1],
  ])('after %s', async (_, between, refused) => {
    expect(await play([asked('x'), ...between, asked('y')])).toMatchObject({
      placed: 2 - refused,
      refused,
    });
  });

  test('counts a refused workload once when its client asks again', async () => {
    expect(await play([asked('x', []), asked('x')])).toMatchObject({
      refused: 0,
      peakMemory: 40 / 64,
    });
  });

  test("has to be one cluster's events", async () => {
    await expect(play([asked('x'), entry('node.cordoned', {}, 'prod')])).rejects.toThrow(
      'export one cluster',
    );
    await expect(play([{ clusterId: 'lab', outcome: 'DECIDED' }])).rejects.toThrow(
      'export the events',
    );
  });
});

test('a strategy takes its options as pairs or as JSON', () => {
  expect(parseContender('a:b=1,c=x')).toMatchObject({ name: 'a', options: { b: 1, c: 'x' } });
  expect(parseContender('a:{"b":[1,2]}')).toMatchObject({ name: 'a', options: { b: [1, 2] } });
  expect(() => parseContender('a:{b')).toThrow('not valid JSON');
});
