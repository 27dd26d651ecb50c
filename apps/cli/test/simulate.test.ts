import { join } from 'node:path';
import { loadSetup } from '@berth/host';
import { parseInventory } from '@berth/sdk';
import { GiB, node, storage, vm, workload } from '@berth/testkit';
import { afterAll, describe, expect, test } from 'vitest';
import { parseContender, parseWeightedSize } from '../src/simulate/flags.js';
import { generateStream } from '../src/simulate/generate.js';
import { runStream } from '../src/simulate/run.js';
import { readStreamFile } from '../src/simulate/stream-file.js';
import { Workspace } from './berth.js';

const workspace = new Workspace({
  'mine.mjs': `export default { name: 'mine', version: '1.0.0', sdk: '*', strategies: [
    { name: 'fullest', place: ({ nodes }, { candidates }) => ({ scores: Array.from(candidates, (n) => nodes.usedMemoryMiB[n] / nodes.memoryMiB[n]) }) },
    { name: 'broken', place() { throw new Error('no idea'); } },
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
