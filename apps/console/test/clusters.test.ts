import { expect, test } from 'vitest';
import { failoverDoubt } from '../src/page/cluster/failover-verdict';
import { healthOf } from '../src/page/cluster/health-of';
import { withGaps } from '../src/page/cluster/load-series';
import { idsIn, paths } from '../src/page/paths';

test.each(['a/b', 'a%2Fb', '.', '..', '@..', '...', '100%', 'a b?#'])(
  'the id %s survives a browser',
  (id) => {
    const { pathname } = new URL(paths.workload(id, id), 'http://127.0.0.1');
    expect(idsIn(pathname)).toEqual(['', 'clusters', id, 'workloads', id]);
  },
);

test.each([
  ['Healthy', {}, []],
  ['Not checked yet', {}, undefined],
  ['1 notice', {}, ['INFO']],
  ['2 warnings', { warnings: ['A node is silent.'] }, ['WARNING', 'INFO']],
  ['1 critical', {}, ['CRITICAL', 'WARNING']],
  ['Stale', { stale: true }, []],
  ['Cannot be read', { error: 'Refused.' }, []],
])('a cluster reads as %s', (text, fields, severities) => {
  const cluster = { stale: false, error: null, warnings: [], observedAt: 'today', ...fields };
  const findings = severities?.map((severity) => ({ severity }));
  expect(healthOf(cluster, findings)[1]).toBe(text);
});

test('no failover finding is good news only after a check that could have made one', () => {
  const cluster = (stale, ignore = []) => ({ stale, policy: { findings: { ignore } } });
  expect(failoverDoubt(cluster(false), [{ code: 'NODE_HOT' }])).toBeUndefined();
  expect(failoverDoubt(cluster(true), [])).toMatch(/out of date/);
  expect(failoverDoubt(cluster(false, ['NO_FAILOVER']), [])).toMatch(/turns this check off/);
  expect(failoverDoubt(cluster(false), [{ code: 'CHECK_FAILED' }])).toMatch(/failed/);
});

test('a chart breaks its line over a time with no samples', () => {
  const samples = [0, 10, 20, 90, 100].map((time) => ({ time, cpu: 1 }));
  expect(withGaps(samples).filter((point) => !('cpu' in point))).toEqual([{ time: 30 }]);
  expect(withGaps(samples.slice(0, 1))).toHaveLength(1);
});
