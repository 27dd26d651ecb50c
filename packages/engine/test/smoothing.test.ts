import { parseInput, parseInventory } from '@berth/sdk';
import { describe, expect, it, vi } from 'vitest';
import { relieve } from '../../../plugins/strategy-relieve/src/index.js';
import {
  ClusterState,
  decide,
  HOUR_MS,
  playRound,
  policySchema,
  SnapshotIndex,
  UseHistory,
} from '../src/index.js';
import { OpenMoves } from '../src/questions/moves/open-moves.js';
import { withAverages, withUsualUse } from '../src/schedule/judged-use.js';
import { busiestLoadsOf } from '../src/state/busy-hours.js';
import { guest, node } from './support/builders.js';
import { pluginsOf } from './support/cluster.js';
import { rebalance, routesOf } from './support/moves.js';

const scheduleOf = (schedule) =>
  parseInput(policySchema, { rebalance: { schedule } }).rebalance.schedule;

const stateOf = (history, snapshot) =>
  new ClusterState(
    new SnapshotIndex(withAverages(withUsualUse(snapshot, history), history, 'steady')),
    0,
  );

/** The CPU use of each node and each guest at its busiest. */
function judged(history, snapshot) {
  const state = stateOf(history, snapshot);
  const ofGuests = state.snapshot.workloads.map(({ usedCpuCores, usualUse }) =>
    Math.max(usedCpuCores ?? NaN, ...(usualUse?.cpuCores ?? [])),
  );
  return [...busiestLoadsOf(state, 'measured').cpuCores, ...ofGuests].map((use) =>
    Number.isNaN(use) ? null : Math.round(use * 10) / 10,
  );
}

/** The CPU use of nodes a and b and of one guest, once each reading has been folded in. */
function smoothed(smoothingRounds, ...readings) {
  const history = new UseHistory();
  let snapshot;
  for (const [a, b, nodeId, usedCpuCores, state] of readings) {
    snapshot = parseInventory({
      nodes: [node('a', { usedCpuCores: a }), node('b', { usedCpuCores: b })],
      workloads: [guest('1', nodeId, { cpuCores: 10, usedCpuCores, state })],
    });
    history.add(snapshot, 0, scheduleOf({ smoothingRounds, holdRounds: 1 }));
  }
  return judged(history, snapshot);
}

describe('smoothing', () => {
  it.each([
    ['starts at the first reading', 3, [[3, 1, 'a', 2]], [3, 1, 2]],
    [
      'damps a spike, a host’s own too',
      3,
      [
        [3, 1, 'a', 2],
        [11, 5, 'a', 10],
      ],
      [7, 3, 6],
    ],
    [
      'over one round changes nothing',
      1,
      [
        [3, 1, 'a', 2],
        [11, 5, 'a', 10],
      ],
      [11, 5, 10],
    ],
    [
      'follows a migration at once',
      3,
      [
        [9, 1, 'a', 8],
        [1, 5, 'b', 4],
      ],
      [1, 7, 6],
    ],
    [
      'drops a workload that has stopped',
      3,
      [
        [9, 1, 'a', 8],
        [1, 1, 'a', 0, 'stopped'],
      ],
      [1, 1, 0],
    ],
    [
      'leaves an unknown figure unknown',
      3,
      [
        [9, 1, 'a', 8],
        [null, 1, 'a', null],
      ],
      [null, 1, null],
    ],
  ])('%s', (_, rounds, readings, expected) => {
    expect(smoothed(rounds, ...readings)).toEqual(expected);
  });
});

const snapshotOf = (...guests) =>
  parseInventory({
    nodes: [node('a'), node('b')],
    workloads: guests.map((fields, at) =>
      guest(`${at}`, 'a', { name: `vm-${at}`, cpuCores: 8, ...fields }),
    ),
  });
const nightly = (hour) => (hour % 24 < 3 ? 8 : 1);
const daily = (hour) => nightly(hour + 12);

/** A history of one round an hour, which ends at noon. */
function after(days, ...habits) {
  const history = new UseHistory();
  const add = (hour, snapshot) =>
    history.add(snapshot, hour * HOUR_MS, scheduleOf({ smoothingRounds: 1, holdRounds: 1 }));
  const last = 24 * days - 12;
  for (let hour = 0; hour <= last; hour++)
    add(hour, snapshotOf(...habits.map((habit) => ({ usedCpuCores: habit(hour) }))));
  const next = (guests) => {
    const snapshot = snapshotOf(...guests.map((fields) => ({ usedCpuCores: 1, ...fields })));
    add(last, snapshot);
    return judged(history, snapshot);
  };
  return { history, next };
}

describe('the busy hours', () => {
  it.each([
    ['are known after two nights', 2, nightly, {}, [8, 0, 8]],
    ['are not one night', 5, (hour) => (hour >> 2 === 18 ? 8 : 1), {}, [1, 0, 1]],
    ['follow a migration', 2, nightly, { nodeId: 'b' }, [0, 8, 8]],
    ['outlast a name that the backend cannot give', 2, nightly, { name: '0' }, [8, 0, 8]],
    ['do not pass to another guest with the id', 2, nightly, { name: 'other' }, [1, 0, 1]],
    ['do not pass to one with another uid', 2, nightly, { uid: 'x' }, [1, 0, 1]],
    ['shrink with their VM', 2, nightly, { cpuCores: 4 }, [4, 0, 4]],
    [
      'do not count for a guest that is stopped',
      2,
      nightly,
      { state: 'stopped', usedCpuCores: 0 },
      [0, 0, 0],
    ],
    ['fade once the job is gone', 45, (hour) => (hour < 48 ? nightly(hour) : 1), {}, [1, 0, 1]],
  ])('%s', (_, days, habit, fields, expected) => {
    expect(after(days, habit).next([fields])).toEqual(expected);
  });

  it('are still mostly known after a weekend', () => {
    const [use] = after(7, (hour) => (hour < 5 * 24 ? nightly(hour) : 1)).next([{}]);
    expect(use).toBeGreaterThan(6);
  });

  it('of a node are not the sum of peaks that never meet', () => {
    expect(after(4, nightly, (hour) => daily(hour + 6)).next([{}, {}])[0]).toBe(9);
  });

  it('may be a single hour', () => {
    expect(after(2, (hour) => (hour % 24 === 1 ? 8 : 1)).next([{}])).toEqual([8, 0, 8]);
  });

  it('are forgotten with their guest', () => {
    const { history, next } = after(2, nightly);
    next([]);
    expect(history.workloads.size).toBe(0);
    expect(next([{}])).toEqual([1, 0, 1]);
  });
});

describe('a jump', () => {
  it.each([
    ['does not count while it may be a spike', [1, 8, 8], 1],
    ['leaves no trace if it was one', [1, 8, 8, 1], 1],
    ['counts once it has lasted', [1, 8, 8, 8], 7.1],
  ])('%s', (_, readings, expected) => {
    const history = new UseHistory();
    const snapshots = readings.map((usedCpuCores) => snapshotOf({ usedCpuCores }));
    for (const snapshot of snapshots)
      history.add(snapshot, 0, scheduleOf({ smoothingRounds: 3, holdRounds: 3 }));
    expect(judged(history, snapshots.at(-1))).toEqual([expected, 0, expected]);
  });
});

describe('seeding', () => {
  const NOON = 7 * 24 + 12;
  const snapshot = snapshotOf({ usedCpuCores: 1 });
  const sample = (from, to, usedCpuCores) => ({
    from: from * HOUR_MS,
    to: to * HOUR_MS,
    usedCpuCores,
    usedMemoryMiB: 4096,
  });
  const night = (day) => sample(24 * day, 24 * day + 3, 8);
  function started() {
    const history = new UseHistory();
    history.add(snapshot, NOON * HOUR_MS, scheduleOf({}));
    return history;
  }

  it.each([
    ['takes samples in any order, with gaps', [night(6), night(2)], 8],
    [
      'weighs them by their length',
      [5, 6].flatMap((day) =>
        [0, 1].flatMap((hour) => [
          sample(24 * day + hour, 24 * day + hour + 0.75, 8),
          sample(24 * day + hour + 0.75, 24 * day + hour + 1, 0),
        ]),
      ),
      6,
    ],
    ['does not take a repeated night for two', [night(6), night(6)], 1],
    ['leaves out what is too old, or in the future', [night(-1), night(6), night(8)], 1],
  ])('%s', (_, samples, expected) => {
    const history = started();
    history.seed({ workloadId: '0', samples });
    expect([judged(history, snapshot)[0], history.unseeded(snapshot)]).toEqual([expected, []]);
  });

  it('tries three times, and waits only for the first', () => {
    const history = started();
    const states = [0, 1, 2, 3].map(() => {
      const state = [history.isSeeding(snapshot), history.unseeded(snapshot).length];
      history.seed({ workloadId: '0' });
      return state;
    });
    expect(states).toEqual([
      [true, 1],
      [false, 1],
      [false, 1],
      [false, 0],
    ]);
  });

  it('leaves out a guest that has come since, whose id may have been another’s', () => {
    const [history, later] = [started(), snapshotOf({ name: 'other' }, {})];
    history.add(later, NOON * HOUR_MS, scheduleOf({}));
    expect(history.unseeded(later)).toEqual([]);
  });
});

describe('a plan by relieve', () => {
  const evening = (hour) => nightly(hour + 6);
  /** Each guest is a node's id, a habit and any fields. It is noon, and all are idle. */
  function planFor(...guests) {
    const { history } = after(3, ...guests.map(([, habit]) => habit));
    const snapshot = snapshotOf(
      ...guests.map(([nodeId, , fields]) => ({
        nodeId,
        usedCpuCores: 1,
        usedMemoryMiB: 4096,
        ...fields,
      })),
    );
    const policy = parseInput(policySchema, {});
    const context = () => ({ state: stateOf(history, snapshot), policy, now: 0, tenant: null });
    return rebalance({ context }, {}, { strategy: relieve });
  }

  it('sends a guest of the night to a node that is as busy, but in the evening', async () => {
    const plan = await planFor(['a', nightly], ['a', nightly], ['b', evening]);
    expect(routesOf(plan)).toEqual([expect.stringMatching(/^[01]>b$/)]);
    expect(plan.summary).toContain("a's CPU goes from 100% to 50%");
    expect(plan.peak.lowerBound).toBeCloseTo(17 / 32, 2);
    expect(plan.migrations[0].lowers).toBeUndefined();
  });

  it('makes no move that would only shift the peak to another node', async () => {
    const plan = await planFor(['a', nightly], ['a', nightly], ['b', nightly]);
    expect(routesOf(plan)).toEqual([]);
  });

  it('mends a soft rule only where the target has room in its busiest hour', async () => {
    const affinity = [{ group: 'g', mode: 'apart', strict: false }];
    const rivals = [
      ['a', nightly, { affinity }],
      ['a', () => 1, { affinity, pinned: true }],
    ];
    const beside = (habit) =>
      planFor(...rivals, ['b', habit, { pinned: true }], ['b', habit, { pinned: true }]);
    expect(routesOf(await beside(() => 1))).toEqual(['0>b']);
    const refused = await beside(nightly);
    expect(routesOf(refused)).toEqual([]);
    expect(refused.summary).toContain('Left in breach of a soft rule');
  });

  it('swaps guests so that each node has one of either kind', async () => {
    const plan = await planFor(['a', nightly], ['a', nightly], ['b', evening], ['b', evening]);
    expect(routesOf(plan).toSorted()).toEqual([
      expect.stringMatching(/^[01]>b$/),
      expect.stringMatching(/^[23]>a$/),
    ]);
  });
});

describe('a soft rule that cannot be mended', () => {
  const affinity = [{ group: 'g', mode: 'apart', strict: false }];
  const snapshotWith = (usedCpuCores) =>
    snapshotOf(
      ...['a', 'b', 'b'].map((nodeId) => ({ nodeId, affinity, usedCpuCores: 0, memoryMiB: 1024 })),
      ...['a', 'a', 'a', 'a', 'b', 'b'].map((nodeId) => ({
        nodeId,
        usedCpuCores: nodeId === 'a' ? usedCpuCores : 5.2,
        cpuCores: 16,
        memoryMiB: nodeId === 'a' ? 4096 : 8192,
      })),
    );

  it('does not let a short rise in load skip the hold', async () => {
    const policy = parseInput(policySchema, {
      rebalance: { schedule: { holdRounds: 3, smoothingRounds: 1 } },
    });
    const history = new UseHistory();
    const summaries = [];
    let streak = 0;
    for (const use of [2.6, 2.6, 2.6, 2.6, 4, 4, 4]) {
      const state = new ClusterState(new SnapshotIndex(snapshotWith(use)), 0);
      const context = { state, policy, now: 0, tenant: null };
      history.add(state.snapshot, 0, policy.rebalance.schedule);
      const played = await playRound(
        context,
        { history, isSeeding: false, streak, movesThisHour: 0 },
        async (judged, request) =>
          (
            await decide(
              'REBALANCE',
              { ...context, state: judged },
              pluginsOf({ strategy: relieve }),
              request,
            )
          ).result,
      );
      ({ streak } = played);
      summaries.push(played.summary);
    }
    expect(summaries.slice(3)).toEqual([
      expect.stringContaining('triggered by a workload that is out of place.'),
      expect.stringContaining("a's CPU at 100%, but only for 1 of 3 rounds"),
      expect.stringContaining('2 of 3 rounds'),
      expect.stringContaining("a's CPU goes from 100%"),
    ]);
  });

  it('is tried for only so many guests', async () => {
    const guests = Array.from({ length: 120 }, (_, at) => ({
      nodeId: 'ab'[at % 2],
      affinity,
      cpuCores: 0.1,
      memoryMiB: 1,
    }));
    const state = new ClusterState(new SnapshotIndex(snapshotOf(...guests)), 0);
    const context = () => ({ state, policy: parseInput(policySchema, {}), now: 0, tenant: null });
    const targets = vi.spyOn(OpenMoves.prototype, 'targets');
    const { rejections } = await rebalance(
      { context },
      { maxMigrations: 2, threshold: 1 },
      { strategy: relieve },
    );
    expect(rejections).toMatchObject([{ code: 'SOFT_RULE_BROKEN', count: 120 }]);
    expect(targets).toHaveBeenCalledTimes(100);
  });
});
