import { expect, test, vi } from 'vitest';
import { ofRemovals } from '../src/page/plan/consequences';
import { ranges } from '../src/page/plan/describe';
import { poolChangesOf } from '../src/page/plan/pictures/pool-changes';
import { pathToAskAgain } from '../src/page/plan/request/address';
import { inputOf } from '../src/page/plan/request/fields';
import { REQUESTS } from '../src/page/plan/request/requests';
import { problemWithNumber } from '../src/page/ui/typed-number';

// On loading, the page reads its token.
vi.stubGlobal('sessionStorage', { getItem: () => null });
const { standingOf } = await import('../src/page/plan/standing');
vi.unstubAllGlobals();

const steps = (...statuses) => statuses.map((status) => ({ status }));
const moves = (statuses, rest = {}) => ({
  kind: 'EVACUATE',
  outcome: 'DECIDED',
  state: 'EXECUTED',
  migrations: steps(...statuses),
  ...rest,
});
const order = (status, rest = {}, outcome = 'DECIDED') => ({
  kind: 'SCALE_OUT',
  outcome,
  orders: status ? [{ status, fallbackId: null, shortfall: 0, ...rest }] : [],
});
const soldOut = order('FAILED', { fallbackId: 'next', shortfall: 1 });
const left = (status, code) => ({ evacuation: { nodes: [{ status, workloads: [{ code }] }] } });
const halt = { status: 'CANCELLED', failure: 'The plan halted, because a is not back.' };

test.each([
  ['NOT_EXECUTED', moves([], { state: 'OPEN', outcome: 'NOTHING_TO_DO' })],
  ['CANCELLED', moves([], { state: 'CANCELLED' })],
  ['NOTHING_TO_DO', moves([], { kind: 'REBALANCE', outcome: 'NOTHING_TO_DO' })],
  ['UNDER_WAY', moves(['FAILED', 'QUEUED'])],
  ['FAILED', moves(['FAILED', 'CANCELLED'])],
  ['PARTLY_FAILED', moves(['FAILED', 'SUCCEEDED'])],
  ['PARTLY_CANCELLED', moves(['CANCELLED', 'SUCCEEDED'])],
  ['PARTLY_DONE', moves(['SUCCEEDED'], { outcome: 'PARTIAL' })],
  ['NODE_NOT_EMPTY', moves(['SUCCEEDED']), left('CORDONED', 'ARRIVED')],
  ['SUCCEEDED', moves(['SUCCEEDED']), left('READY', 'ARRIVED')],
  ['STEPS_SUCCEEDED', moves(['SUCCEEDED']), left('CORDONED', 'MOVED')],
  ['STEPS_SUCCEEDED', moves(['SUCCEEDED'])],
  ['PARTLY_DONE', order('SUCCEEDED', { shortfall: 1 })],
  ['UNDER_WAY', order('FAILED', { followingUp: true })],
  ['FELL_BACK', soldOut],
  ['UNDER_WAY', soldOut, { fallbacks: [order('RUNNING')] }],
  ['SUCCEEDED_BY_FALLBACK', soldOut, { fallbacks: [order('SUCCEEDED')] }],
  ['FAILED', soldOut, { fallbacks: [order(undefined, {}, 'NO_FIT')] }],
  ['HALTED', moves([], { kind: 'MAINTAIN', services: steps('SUCCEEDED'), levelling: halt })],
])('a plan stands as %s (case %#)', (standing, plan, aftermath = {}) => {
  expect(standingOf(plan, aftermath)).toBe(standing);
});

test('a scale-in says that Berth deletes a machine only where it does, and then asks for consent', () => {
  const plan = { requireFit: true, migrations: [], removals: [{ nodeName: 'a' }] };
  const [deleting, keeping] = [true, false].map((deletesMachines) =>
    ofRemovals(plan, { drainsNodes: true, deletesMachines }),
  );
  expect(deleting.sentences.join()).toContain('Berth then deletes each machine');
  expect(deleting.risk).toBe('I accept that Berth deletes 1 machine');
  expect(keeping.sentences.join()).toContain('Berth deletes no machine');
  expect(keeping.risk).toBe(false);
});

test("a pool's picture counts only the steps that have not been given up", () => {
  const removals = steps('SUCCEEDED', 'CANCELLED').map((one, at) => ({
    ...one,
    poolId: 'p',
    nodeId: `${at}`,
  }));
  const orders = [{ status: 'FAILED', poolId: 'p', count: 3, shortfall: 2, nodeIds: ['new'] }];
  const nodes = ['1', 'other', 'new'].map((id) => ({ id, poolId: 'p' }));
  expect(poolChangesOf({ removals, orders }, nodes)).toMatchObject([
    { before: 3, added: 1, after: 3 },
  ]);
  expect(ranges([1, 2, 3, 5, 6, 9])).toBe('1 to 3, 5, 6 and 9');
});

test.each([
  ['evacuate', { nodeIds: ['a,b', '100%2C', 'c'] }],
  ['scale-in', { count: 2, requireFit: false }],
  ['scale-out', { manual: { poolId: 'p', flavorId: 'f', zone: 'z', count: 3 } }],
  ['balance-storage', { emptyStorageId: 's', nodeId: 'a', limit: 0.7, maxMoves: 0 }],
])('a request to %s comes back from its address', (name, request) => {
  const { kind, fields } = REQUESTS[name];
  const { searchParams } = new URL(
    pathToAskAgain({ kind, clusterId: 'c', request }),
    'http://berth',
  );
  expect(searchParams.get('plan')).toBe(name);
  expect(inputOf(fields, Object.fromEntries(searchParams))).toEqual(request);
});

test('a request that its form cannot show in full is not offered again', () => {
  const request = { count: 1, nodeSelector: { spot: 'true' } };
  expect(pathToAskAgain({ kind: 'SCALE_IN', clusterId: 'c', request })).toBeUndefined();
});

test('a number field judges its text, and guesses nothing', () => {
  const isSound = (typed) => !problemWithNumber(typed, { whole: true, min: 1, max: 1000 });
  expect(['', ' 7 ', '1000', '2.0'].filter(isSound)).toHaveLength(4);
  expect(['1.5', '1,5', '0', '-1', '1001', '0x10', '2 GiB', '1e999'].filter(isSound)).toEqual([]);
});
