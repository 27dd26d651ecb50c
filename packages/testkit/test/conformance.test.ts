import { randomInt } from 'node:crypto';
import { z } from '@berth/sdk';
import { describe, expect, test } from 'vitest';
import {
  assertConforms,
  checkFilter,
  checkPlugin,
  checkStrategy,
  variedCluster,
} from '../src/index.js';

const failures = (results) => results.filter(({ status }) => status === 'failed');
const scoring =
  (score) =>
  ({ nodes }, { candidates }) => ({
    scores: Array.from(candidates, (node, at) => score(nodes, node, at)),
  });
const fullness = (nodes, node) => nodes.usedMemoryMiB[node] / nodes.memoryMiB[node];
const firstById = (list, positions) =>
  Array.from(positions).toSorted((a, b) => list[a].id.localeCompare(list[b].id))[0];

/** Per role: an honest answer, an unusable one, and one that goes by position. */
const ROLES = {
  place: {
    honest: scoring(fullness),
    invalid: scoring(() => NaN),
    positional: scoring((nodes, _, at) => 1 / (at + 1)),
  },
  migrate: {
    honest: ({ snapshot, whatIf }, { movables }) => {
      const workload = firstById(snapshot.workloads, movables.workload);
      const node = firstById(snapshot.nodes, whatIf.targets(workload));
      return { moves: node === undefined ? [] : [{ workload, node }] };
    },
    invalid: (_, { movables }) => ({ moves: [{ workload: movables.workload[0], node: 999 }] }),
    positional: ({ whatIf }, { movables }) => {
      const workload = movables.workload[0];
      return {
        moves: Array.from(whatIf.targets(workload), (node) => ({ workload, node })).slice(0, 1),
      };
    },
  },
  scaleIn: {
    honest: (_, { candidates }) => ({
      nodes: Array.from(candidates, (node) => ({ node, reason: 'may go' })),
    }),
    invalid: () => ({ nodes: [{ node: 999, reason: 'may go' }] }),
    positional: (_, { candidates }) => ({ nodes: [{ node: candidates[0], reason: 'is first' }] }),
  },
  scaleOut: {
    honest: () => ({ orders: [] }),
    invalid: () => ({ orders: [{ offer: 999, packing: [[0]], rationale: 'any' }] }),
    positional: () => ({ orders: [{ offer: 0, packing: [[0]], rationale: 'it is first' }] }),
  },
  filter: {
    honest: ({ snapshot }) => ({
      allowed: snapshot.nodes.map(({ id }) => id !== 'node-1'),
      reason: 'no',
    }),
    invalid: () => ({ allowed: [], reason: 'no' }),
    positional: ({ snapshot }) => ({
      allowed: snapshot.nodes.map((_, at) => at > 0),
      reason: 'no',
    }),
  },
};

function check(role, method, { options, ...settings } = {}) {
  const suite = role === 'filter' ? checkFilter : checkStrategy;
  return suite({ name: 'mine', options, [role]: method }, { runs: 2, ...settings });
}

const after =
  (misdeed, method) =>
  (...args) => {
    misdeed(...args);
    return method(...args);
  };
const only = (name, problem) => [
  expect.objectContaining({
    check: name,
    problem: expect.stringMatching(problem),
    fix: expect.any(String),
  }),
];

describe.each(Object.entries(ROLES))('%s', (role, { honest, invalid, positional }) => {
  test('passes when it is honest', async () => {
    expect((await check(role, honest)).map(({ status }) => status)).toEqual(
      Array(5).fill('passed'),
    );
  });

  test.each([
    ['valid answers', invalid, /"mine"/],
    ['order-independent', positional, /reversed/],
    ['deterministic', after(() => Math.random(), honest), /Math\.random/],
    [
      'inputs untouched',
      after(({ nodes }) => nodes.cpuCores[0]++, honest),
      /view\.nodes\.cpuCores\[0\] was \d+, then \d+/,
    ],
  ])('fails only "%s"', async (name, method, problem) => {
    expect(failures(await check(role, method))).toEqual(only(name, problem));
  });
});

describe('an objective', () => {
  const { honest: migrate } = ROLES.migrate;
  const counting = (value) => (view) => ({ name: 'at home', value: value(view) });
  const atHome = ({ snapshot, whatIf }) =>
    snapshot.workloads.filter(({ nodeId }, at) => snapshot.nodes[whatIf.nodeOf(at)].id === nodeId)
      .length;
  const checked = (objective, more = {}) =>
    checkStrategy({ name: 'mine', migrate, objective, ...more }, { runs: 2 });

  test('passes when the moves lower it, and is not judged when there are none', async () => {
    const results = await checked(counting(atHome));
    expect(results.map(({ status }) => status)).toEqual(Array(6).fill('passed'));
    const idle = (view, request) => (request.required ? migrate(view, request) : { moves: [] });
    expect((await checked(counting(atHome), { migrate: idle })).at(-1)).toMatchObject({
      check: 'objective lowered',
      status: 'skipped',
    });
  });

  test.each([
    ['valid answers', () => NaN, /objective\.value/],
    ['objective lowered', ({ snapshot }) => snapshot.workloads.length, /drop them all/],
    ['objective lowered', (view) => -atHome(view), /drop them all/],
    ['deterministic', after(() => Date.now(), atHome), /Date\.now/],
    ['inputs untouched', after(({ nodes }) => nodes.cpuCores[0]++, atHome), /cpuCores/],
    [
      'order-independent',
      (view) => atHome(view) + view.snapshot.workloads[0].memoryMiB,
      /objective/,
    ],
  ])('fails only "%s": %#', async (name, value, problem) => {
    expect(failures(await checked(counting(value)))).toEqual(only(name, problem));
  });
});

describe('a placement strategy', () => {
  const { honest } = ROLES.place;
  let calls = 0;

  test.each([
    ['Date.now', after(() => Date.now(), honest), /Date\.now/],
    ['the hour', after(() => new Date().getHours(), honest), /new Date/],
    ['a timer', after(() => performance.now(), honest), /performance\.now/],
    ['node:crypto', scoring(() => randomInt(2 ** 40) / 2 ** 40), /another answer/],
    ['a counter', scoring(() => 1 / ++calls), /scores\[0\] was 1, then/],
  ])('is not deterministic with %s', async (_, method, problem) => {
    expect(failures(await check('place', method))).toEqual(only('deterministic', problem));
  });

  test('may make a date of view.now, and leaves the globals as they were', async () => {
    const before = [Date, Reflect.get(Date, 'now'), Reflect.get(Math, 'random')];
    const method = after(({ now }) => new Date(now).getUTCHours(), honest);
    expect(failures(await check('place', method))).toEqual([]);
    expect([Date, Reflect.get(Date, 'now'), Reflect.get(Math, 'random')]).toEqual(before);
  });

  test.each([
    ['a label', ({ snapshot }) => (snapshot.nodes[0].labels.seen = 'yes'), /labels\.seen/],
    ['the candidates', (_, { candidates }) => candidates.reverse(), /request\.candidates\[0\]/],
    ['its options', (_, __, options) => (options.seen = true), /options\.seen/],
    ['a list, and back', ({ snapshot }) => snapshot.nodes.reverse().reverse(), /frozen/],
  ])('may not write to %s', async (_, misdeed, problem) => {
    expect(failures(await check('place', after(misdeed, honest)))).toEqual(
      only('inputs untouched', problem),
    );
  });

  test('fails on the seed that shows its fault, with the fix', async () => {
    const uncapped = scoring(
      (nodes, node) => nodes.allocatedMemoryMiB[node] / nodes.memoryMiB[node],
    );
    const results = await check('place', uncapped, { runs: 6 });
    const [{ seed }] = failures(results);
    expect(variedCluster(seed).policy).toHaveProperty('overcommit');
    expect(() => assertConforms(results)).toThrow(
      /"mine" \(place\): "valid answers" failed on seed \d+\.\n.*from 0 to 1\n {2}Fix: /,
    );
    expect(failures(await check('place', uncapped, { seed, runs: 1 }))).toEqual(failures(results));
  });

  test('needs options that JSON Schema can describe, and that are given', async () => {
    const dated = { options: z.object({ since: z.date().optional() }) };
    expect(failures(await check('place', honest, dated))).toEqual(
      only('options as JSON Schema', /Date/),
    );
    const demanding = { options: z.object({ rack: z.string() }) };
    expect(failures(await check('place', honest, demanding))).toEqual(
      only('options accepted', /options\.rack: is missing/),
    );
  });
});

test('checkPlugin takes a function of the SDK, and options as a plain JSON Schema', async () => {
  const options = { type: 'object', properties: { score: { type: 'number', default: 1 } } };
  const place = (_, { candidates }, { score }) => ({ scores: Array.from(candidates, () => score) });
  const plugin = (sdk) => sdk.definePlugin({ strategies: [{ name: 'flat', options, place }] });
  expect(failures(await checkPlugin(plugin, { runs: 1 }))).toEqual([]);
  expect(failures(await checkPlugin(plugin, { options: { scroe: 1 } }))).toEqual(
    only('options accepted', /scroe/),
  );
});

test('checkPlugin hands options to those that take them, and refuses to check nothing', async () => {
  const strategies = [{ name: 'a', place: ROLES.place.honest }];
  const filters = [
    { name: 'b', options: z.object({ rack: z.string() }), filter: ROLES.filter.honest },
  ];
  const plugin = { name: 'both', strategies, filters };
  const settings = { runs: 1, options: { rack: 'r1' } };
  expect(failures(await checkPlugin(plugin, settings))).toEqual([]);
  expect(failures(await checkPlugin(plugin, { ...settings, only: 'a' }))).toEqual(
    only('options accepted', /rack/),
  );
  await expect(checkPlugin(plugin, { only: 'c' })).rejects.toThrow('use one of a, b');
  await expect(checkPlugin({ name: 'empty' })).rejects.toThrow('defines nothing');
});
