import { expect, test } from 'vitest';
import * as engine from '../src/index.js';
import { GiB, guest, local, node } from './support/builders.js';
import { cluster } from './support/cluster.js';
import { randomOf } from './support/random.js';

const { DAY_MS } = engine;
const TODAY = Date.UTC(2027, 0, 1);
const daysAway = (time) => (time === null ? Infinity : (time - TODAY) / DAY_MS);

/** `valueAt` takes days from today. The capacity is 1,000 GiB. */
function forecastOf(days, valueAt) {
  const history = Array.from({ length: days }, (_, at) => at - days).map((day) => ({
    day: TODAY + day * DAY_MS,
    peaks: { k: valueAt(day) },
  }));
  const taken = history.at(-1).peaks.k;
  const figure = {
    key: 'k',
    resource: 'MEMORY',
    storageId: null,
    counts: 'in use',
    unit: 'GiB',
    taken,
    capacity: 1000,
  };
  return engine.forecast([figure], history, TODAY + 3_600_000)[0];
}

test('steady growth gives its day, and a finding once that is near', () => {
  const far = forecastOf(30, (day) => 800 + 5 * day);
  expect(far).toMatchObject({ outlook: 'RUNS_OUT', growthPerDay: 5, historyDays: 30 });
  expect(far.summary).toBe(
    'Memory runs out around 2027-02-10 (between 2027-02-10 and 2027-02-10). It has 795 GiB in use, of 1000 GiB, and takes 35 GiB more each week.',
  );
  const [finding] = engine.runningOut([forecastOf(30, (day) => 900 + 5 * day)], new Map(), TODAY);
  expect(finding.code).toBe('RUNNING_OUT');
  expect(engine.runningOut([far], new Map(), TODAY)).toEqual([]);
  expect(engine.runningOut([far], new Map([[finding.key, 'WARNING']]), TODAY)).toHaveLength(1);
});

test('a short history is said to be so, however clear its trend', () => {
  expect(forecastOf(13, (day) => 800 + 5 * day)).toMatchObject({
    outlook: 'TOO_LITTLE_HISTORY',
    runsOutAt: null,
    summary:
      'Memory has 795 GiB in use, of 1000 GiB. The history is too short for a forecast: it has 13 days, and needs 14.',
  });
});

test.each([
  ['a flat load', () => 500],
  ['a shrinking load', (day) => 500 - day],
  ['quiet weekends', (day) => (-day % 7 < 2 ? 300 : 900)],
  ['one odd day', (day) => (day === -1 ? 990 : 500)],
  ['growth too slow to matter', (day) => 500 + day / 100],
])('%s lasts', (_, valueAt) => {
  expect(forecastOf(28, valueAt)).toMatchObject({ outlook: 'LASTS', runsOutAt: null });
});

test('with noise and weekly cycles, the range holds the true day at least nine times in ten', () => {
  let [dated, within] = [0, 0];
  for (let seed = 1; seed <= 200; seed++) {
    const random = randomOf(seed).next;
    const [pace, noise, weekend] = [2 + 4 * random(), 20 * random(), 40 * random()];
    const valueAt = (day) =>
      700 + pace * day + noise * (random() - 0.5) - ((day + 700) % 7 < 2 ? weekend : 0);
    const { outlook, earliest, latest } = forecastOf(21 + Math.floor(70 * random()), valueAt);
    let day = 0;
    while (valueAt(day) < 1000) day++;
    if (outlook !== 'RUNS_OUT') continue;
    dated++;
    within += Number(daysAway(earliest) <= day && day <= daysAway(latest) + 1);
  }
  expect(dated).toBeGreaterThan(190);
  expect(within / dated).toBeGreaterThanOrEqual(0.9);
});

test('each resource is given by its nearest limit, and failover room leaves out the largest node', () => {
  const c = cluster({
    nodes: [node('a', { memoryMiB: 128 * GiB }), node('b'), node('c', { status: 'offline' })],
    storages: [local('lvm', 'a', 100, { usedGiB: 10 }), local('lvm', 'b', 100, { usedGiB: 30 })],
    workloads: [guest('x', 'a', { memoryMiB: 70 * GiB, usedMemoryMiB: 5 * GiB })],
  });
  const forecasts = engine.forecast(engine.capacityFigures(c.context()), [], TODAY);
  expect(
    forecasts.map(({ resource, outlook, taken, capacity }) => [resource, outlook, taken, capacity]),
  ).toEqual([
    ['MEMORY', 'TOO_LITTLE_HISTORY', 70, 192],
    ['CPU', 'TOO_LITTLE_HISTORY', 2, 32],
    ['FAILOVER', 'RAN_OUT', 70, 64],
    ['STORAGE', 'TOO_LITTLE_HISTORY', 40, 200],
  ]);
});
