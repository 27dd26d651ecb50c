import { evacuateWith, GiB } from '@berth/testkit';
import { describe, expect, it } from 'vitest';
import { relieve } from '../src/index.js';
import { host, PINNED, plan, routesOf, vm } from './support.js';

const pair = (cores = 16, gib = 64) => [host('a', cores, gib), host('b', cores, gib)];

describe('a plan', () => {
  it('evens out memory although CPU leans the other way, and says so in an operator’s words', async () => {
    const answer = await plan(pair(32, 100), [
      vm('a1', 'a', 0.2, 12),
      vm('a2', 'a', 0.4, 40),
      vm('a3', 'a', 0.4, 40),
      vm('b1', 'b', 4.8, 32),
      vm('b2', 'b', 4.8, 33),
    ]);
    expect(answer.summary).toBe(
      "a's memory goes from 92% to 80%, for 1 move and 12 GiB. No plan of up to 10 moves gets the highest load below 78%.",
    );
    expect(answer.migrations[0].rationale).toMatch(
      /^It relieves a's memory\. a's memory goes from 92% to 80%, and b's from 65% to 77%\./,
    );
    expect(answer.peak).toEqual({
      before: { nodeId: 'a', resource: 'memory', load: 0.92 },
      after: { nodeId: 'a', resource: 'memory', load: 0.8 },
      lowerBound: expect.closeTo(0.785),
    });
  });

  it('moves the guest that copies less when two gain the same', async () => {
    const answer = await plan(pair(16, 1024), [
      vm('huge', 'a', 7, 128),
      vm('tiny', 'a', 7, 2),
      vm('base', 'a', 0.1, 64, PINNED),
    ]);
    expect(routesOf(answer)).toEqual(['tiny>b']);
  });

  const trading = [
    vm('hot1', 'a', 7.8, 26),
    vm('hot2', 'a', 7.8, 26),
    vm('cold1', 'b', 0.2, 26),
    vm('cold2', 'b', 0.2, 26),
  ];

  it('swaps two guests by way of a third node', async () => {
    const answer = await plan([...pair(), host('c', 8, 30)], trading);
    expect(answer.migrations.map(({ toNodeId, after }) => [toNodeId === 'c', after])).toEqual([
      [true, undefined],
      [false, [0]],
      [false, [0, 1]],
    ]);
    expect(answer.nodes.map(({ cpuAfter }) => cpuAfter)).toEqual(
      [0.5, 0.5, 0].map((load) => expect.closeTo(load)),
    );
  });

  it('counts the parking against maxMigrations', async () => {
    const answer = await plan([...pair(), host('c', 8, 30)], trading, {
      request: { maxMigrations: 2 },
    });
    expect([answer.migrations.length, answer.peak.after.load]).toEqual([
      2,
      expect.closeTo(26 / 30),
    ]);
  });

  it('relieves the next hottest node when the hottest is stuck', async () => {
    const answer = await plan(
      [...pair(16, 100), host('c', 16, 100)],
      [vm('stuck', 'a', 1, 97, PINNED), vm('1', 'b', 1, 50), vm('2', 'b', 1, 35)],
    );
    expect(routesOf(answer)).toEqual(['2>c']);
    expect(answer.summary).toContain(
      "b's memory goes from 85% to 50%, for 1 move and 35 GiB. The highest load is then a's memory at 97%.",
    );
  });

  it('relieves some nodes when more are equally hot than there are moves', async () => {
    const nodes = Array.from({ length: 30 }, (_, at) => host(`n${at + 10}`, 16, 100));
    const workloads = nodes
      .slice(0, 15)
      .flatMap(({ id }) => [vm(`${id}x`, id, 1, 70), vm(`${id}y`, id, 1, 25)]);
    const answer = await plan(nodes, workloads, { request: { maxMigrations: 5, margin: 0.1 } });
    expect(answer.nodes.filter(({ memoryAfter }) => memoryAfter > 0.9)).toHaveLength(10);
  });

  it('keeps only a move that earns its cost', async () => {
    const workloads = [
      vm('base', 'a', 1, 500, PINNED),
      vm('small', 'a', 0, 2),
      vm('other', 'b', 1, 490, PINNED),
    ];
    expect((await plan(pair(16, 1000), workloads)).summary).toBe(
      "The highest load is a's memory at 50%. relieve finds no move that is worth making.",
    );
    expect(routesOf(await plan(pair(16, 1000), workloads, { options: { minGain: 0 } }))).toEqual([
      'small>b',
    ]);
  });

  it('leaves one VM on two equal nodes', async () => {
    expect((await plan(pair(), [vm('only', 'a', 4, 8)], { options: { minGain: 0 } })).outcome).toBe(
      'NOTHING_TO_DO',
    );
  });

  it.each([
    [{ peak: 0.8 }, 'NOTHING_TO_DO'],
    [{ peak: 0.7 }, 'DECIDED'],
    [{ threshold: 0.9 }, 'NOTHING_TO_DO'],
    [{ threshold: 0.9, peak: 0.7 }, 'DECIDED'],
  ])('with %j is %s', async (request, outcome) => {
    const workloads = [vm('1', 'a', 1, 32), vm('2', 'a', 1, 16), vm('3', 'b', 1, 8)];
    expect((await plan(pair(), workloads, { request })).outcome).toBe(outcome);
  });
});

describe('promised memory', () => {
  const idle = (id, nodeId, gib) => vm(id, nodeId, 0, gib, { usedMemoryMiB: 0 });
  const workloads = [
    idle('1', 'a', 20),
    idle('2', 'a', 20),
    vm('x', 'a', 1, 24, PINNED),
    vm('y', 'b', 1, 24, PINNED),
  ];

  it('is spread when use is even', async () => {
    const answer = await plan(pair(), workloads);
    expect([routesOf(answer).length, answer.migrations[0].rationale]).toEqual([
      1,
      expect.stringContaining("It relieves a's promised memory."),
    ]);
  });

  it('does not count when it is unlimited', async () => {
    expect(
      routesOf(await plan(pair(), workloads, { policy: { overcommit: { memory: 'unlimited' } } })),
    ).toEqual([]);
  });

  it('does not hide a node that is short of CPU', async () => {
    const busy = (id, nodeId, cores) => vm(id, nodeId, cores, 1);
    const answer = await plan(pair(), [
      { ...idle('1', 'a', 150), ...PINNED },
      { ...idle('2', 'b', 120), ...PINNED },
      busy('x', 'a', 7),
      busy('y', 'a', 7),
    ]);
    expect(answer.peak.after.load).toBeCloseTo(7 / 16);
  });
});

describe('a workload that is out of place', () => {
  const cordoned = [host('a', 16, 64, { status: 'cordoned' }), host('b', 16, 64)];
  const apart = { affinity: [{ group: 'db', mode: 'apart', strict: false }] };

  it('is moved off a cordoned node, or named', async () => {
    const answer = await plan(cordoned, [vm('free', 'a', 1, 4), vm('held', 'a', 1, 4, PINNED)]);
    expect([answer.outcome, routesOf(answer)]).toEqual(['DECIDED', ['free>b']]);
    expect(answer.summary).toContain('Left on cordoned nodes: held.');
    expect(answer.rejections).toMatchObject([
      { code: 'ON_CORDONED_NODE', message: 'held should move (a is cordoned), but is pinned.' },
    ]);
  });

  it('stays on a cordoned node rather than fill another', async () => {
    const answer = await plan(cordoned, [vm('large', 'a', 1, 40), vm('base', 'b', 1, 20)]);
    expect([routesOf(answer), answer.rejections[0].message]).toEqual([
      [],
      expect.stringContaining('fits no other node'),
    ]);
  });

  it('is moved to mend a soft rule, although the load was even', async () => {
    const answer = await plan(pair(), [
      vm('1', 'a', 1, 4, apart),
      vm('2', 'a', 1, 2, apart),
      vm('3', 'b', 2, 6, PINNED),
    ]);
    expect(routesOf(answer)).toEqual(['2>b']);
    expect(answer.migrations[0].rationale).toContain(
      'It mends a soft rule: a has a member of "db"',
    );
  });

  it('is named when no node would mend it', async () => {
    const answer = await plan(pair(), [
      vm('1', 'a', 1, 4, apart),
      vm('2', 'a', 1, 4, apart),
      vm('3', 'b', 2, 8, apart),
    ]);
    expect([routesOf(answer), answer.summary]).toEqual([
      [],
      expect.stringContaining('Left in breach of a soft rule: 1, 2.'),
    ]);
  });

  it('stays when the options say so', async () => {
    expect(
      routesOf(
        await plan(cordoned, [vm('free', 'a', 1, 4)], { options: { emptyCordoned: false } }),
      ),
    ).toEqual([]);
  });
});

it('an evacuation sends each guest where it weighs least', async () => {
  const nodes = [...pair(), host('c', 16, 64)];
  const workloads = [
    vm('busy', 'a', 8, 2),
    vm('large', 'a', 0.1, 30),
    vm('b1', 'b', 7, 4),
    vm('c1', 'c', 1, 24, { usedMemoryMiB: 24 * GiB }),
  ];
  expect(
    routesOf(await evacuateWith(relieve, { inventory: { nodes, workloads }, nodeIds: ['a'] })),
  ).toEqual(['large>b', 'busy>c']);
});
