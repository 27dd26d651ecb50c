import { expect, test } from 'vitest';
import { headsIn } from '../src/page/audit/heads';
import { judge } from '../src/page/backtest/judge';
import { positionOf } from '../src/page/decision/batch';
import { tightestOf } from '../src/page/tenants/quotas';
import { periodIn, typedPeriod } from '../src/page/ui/period';

const loads = {
  meanImbalance: 0.3,
  peakImbalance: 0.4,
  finalImbalance: 0.3,
  peakCpu: 0.5,
  peakMemory: 0.5,
};
const actual = {
  ...loads,
  placed: 3,
  refused: 0,
  failed: 0,
  peakNodesUsed: 3,
  finalNodesUsed: 3,
  plans: null,
};

test.each([
  ['No difference', { meanImbalance: 0.3001 }],
  ['Better', { meanImbalance: 0.2 }],
  ['Mixed', { meanImbalance: 0.6, finalNodesUsed: 1 }],
  ['Worse', { placed: 2, refused: 1, meanImbalance: 0.1 }],
  ['Worse', { placed: 1, failed: 2, meanImbalance: 0.1 }],
  ['Strategy failed', { placed: 0, failed: 3, meanImbalance: 0 }],
])('a backtest is judged "%s" with %o', (verdict, changes) => {
  expect(judge(actual, { ...actual, ...changes })).toMatchObject({ verdict, tested: 3 });
});

test('the workload of a batch is found by its name before any part of another', () => {
  const batch = [
    ['web-10', '100'],
    ['web-1', '101'],
    ['DB', null],
  ];
  expect(['web-1', '101', 'd', 'none', ''].map((text) => positionOf(batch, text))).toEqual([
    1, 1, 2, 0, 0,
  ]);
});

test('a date with no time is the start of that day, and reads back as it was typed', () => {
  const typed = { fromDate: '2026-03-01', fromTime: '', toDate: '2026-03-02', toTime: '14:30' };
  expect(periodIn(typed).from).toBe(new Date(2026, 2, 1).toISOString());
  expect(typedPeriod(periodIn(typed))).toEqual(typed);
});

test("a tenant's fullest quota may be one cluster's", () => {
  const use = (used, limit) => ({ resource: 'cpuCores', used, limit });
  const clusters = [{ clusterId: 'a', resources: [use(0, 0), use(3, 4)] }];
  expect(tightestOf({ total: [use(5, 10)], clusters })).toMatchObject({
    clusterId: 'a',
    share: 0.75,
  });
  expect(tightestOf({ total: [use(5, null)], clusters: [] })).toBeUndefined();
});

test('a file of heads that would check nothing is refused', () => {
  for (const text of ['', '[]', '{}', '[null]'])
    expect(() => headsIn(text)).toThrow('not a list of heads');
  expect(() => headsIn('[{ "clusterId": "a", "sequence": 1, "hash": "" }]', 'b')).toThrow(
    'no head of b',
  );
});
