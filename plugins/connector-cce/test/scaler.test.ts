import { describe, expect, test } from 'vitest';
import { countOf, setUp, webPool } from './support.js';

const ORDERED = { state: 'ordered' };
const ABSENT = { state: 'absent' };
const refusal = (words, outOfCapacity) => ({
  refused: expect.stringContaining(words),
  outOfCapacity,
});
const rejection = (errorCode, errorMessage = 'no') => ({
  status: 400,
  body: { errorCode, errorMessage },
});

/** An order of two large nodes, prepared and not yet sent. */
async function prepared(big = {}, settings = {}, pool = {}) {
  const world = await setUp([webPool(pool, big)], settings);
  return { ...world, ...(await world.order()) };
}

test("asks once for the pool's new size, in one group", async () => {
  const { server, send, progress } = await prepared();
  expect(await progress()).toEqual(ABSENT);
  expect(await send()).toBeUndefined();
  expect(await send()).toBeUndefined();
  expect(countOf(server, 'scale')).toBe(1);
  expect(server.scaleCalls).toMatchObject([{ group: 'big', desiredNodeCount: 5, added: 2 }]);
  expect(await progress()).toEqual(ORDERED);
});

describe('prepare', () => {
  test.each([
    [{ poolId: 'db' }, {}, {}, 'no pool db'],
    [{ zone: 'a' }, {}, {}, 'no group of large in a'],
    [{ count: 0 }, {}, {}, '1 or more'],
    [{ count: -2 }, {}, {}, '1 or more'],
    [{}, { maxNodes: 4 }, {}, 'has 3 of at most 4 nodes'],
    [{}, {}, { maxNodes: 2 }, 'may have 2 nodes'],
  ])('refuses %j in a pool with %j and a group with %j', async (order, pool, group, words) => {
    const { prepare } = await setUp([webPool(pool, group)]);
    expect(await prepare(order)).toEqual(refusal(words, false));
  });

  test('may fill both limits exactly', async () => {
    const { prepare } = await setUp([webPool({ maxNodes: 5 }, { maxNodes: 3 })]);
    expect(await prepare()).toHaveProperty('ticket');
  });

  test("counts a group's nodes against its limit when it has no status", async () => {
    const omit = ['scaleGroupStatuses'];
    const { prepare } = await setUp([webPool({}, { maxNodes: 2 })], { omit });
    expect(await prepare()).toEqual(refusal('may have 2 nodes', false));
  });

  test('does not guess a size from the nodes that exist', async () => {
    const omit = ['initialNodeCount', 'desiredNodeCount'];
    const { prepare } = await setUp(undefined, { omit });
    expect(await prepare()).toEqual(refusal('does not state the size', false));
  });

  test.each([
    [7, 3, 3],
    [3, 7, 3],
    [3, 3, 7],
  ])('starts from the largest of %i, %i and %i', async (target, nodes, groupTarget) => {
    const { server, order } = await setUp();
    const pool = {
      metadata: { name: 'web', uid: server.pools[0].uid },
      spec: { initialNodeCount: target, nodeTemplate: { flavor: 'large', az: 'b' } },
      status: {
        currentNode: nodes,
        scaleGroupStatuses: [{ name: 'default', desiredNodeCount: groupTarget }],
      },
    };
    server.fail({ call: 'pools', outcome: { status: 200, body: { items: [pool] } }, times: 2 });
    await (await order()).send();
    expect(server.scaleCalls).toMatchObject([{ desiredNodeCount: 9 }]);
  });
});

describe('send', () => {
  test.each([
    ['lost-reply', ORDERED],
    ['lost-request', ABSENT],
    ['throttled', ABSENT],
    ['locked', ABSENT],
    ['unauthorized', ABSENT],
    ['bad-gateway', ABSENT],
  ])('throws on %s, and a second try leaves the order applied once', async (outcome, state) => {
    const { server, send, progress } = await prepared();
    server.fail({ call: 'scale', outcome });
    await expect(send()).rejects.toThrow('operation/scale');
    expect(await progress()).toEqual(state);
    expect(await send()).toBeUndefined();
    expect(server.scaleCalls).toMatchObject([{ added: 2 }]);
  });

  test.each([
    ...['08', '09', '10', '11', '12', '13', '14', '16', '21', '22', '25'].map((n) => [
      `CCE.014000${n}`,
      'no',
      true,
    ]),
    ['CCE_CM.0021', 'no', true],
    ['CCE_CM.0004', 'Flavor large is sold out', true],
    ['CCE_CM.0004', 'scaleGroups is invalid', false],
    ['CCE.01400001', 'no', false],
  ])('%s "%s" is a refusal, out of capacity: %s', async (code, message, outOfCapacity) => {
    const { server, send } = await prepared();
    server.fail({ call: 'scale', outcome: rejection(code, message) });
    const answer = await send();
    expect(answer).toEqual(refusal(code, outOfCapacity));
    expect(answer.refused).toMatch(/\(request [\da-f]{32}\)/);
  });

  test('finds the cause in whichever field CCE puts it', async () => {
    const { server, send } = await prepared();
    const body = {
      errorCode: 'CCE_CM.0004',
      errorMessage: 'Request is invalid',
      reason: 'ECSResourcesInsufficient',
    };
    server.fail({ call: 'scale', outcome: { status: 400, body } });
    expect(await send()).toEqual(refusal('ECSResourcesInsufficient', true));
  });

  test('tries again after a conflict with another operation', async () => {
    const { server, send } = await prepared();
    server.fail({ call: 'scale', outcome: rejection('CCE.01400023', 'operation conflict') });
    await expect(send()).rejects.toThrow('operation conflict');
    expect(await send()).toBeUndefined();
  });

  test('names the permission that it lacks', async () => {
    const { server, send } = await prepared();
    server.fail({ call: 'scale', outcome: 'forbidden' });
    expect(await send()).toEqual(refusal('grant cce:nodepool:scale', false));
  });

  test('waits for the pool to show the order, and takes the no-op error for success', async () => {
    const { server, send } = await prepared({}, { laggingReads: 2 });
    await expect(send()).rejects.toThrow('does not show it yet');
    expect(await send()).toBeUndefined();
    expect(countOf(server, 'scale')).toBe(2);
    expect(server.scaleCalls).toHaveLength(1);
  });

  test.each([5, 2, 1, -1])('sends nothing once another group has changed by %i', async (by) => {
    const { server, send } = await prepared();
    server.resize('web', 'default', by);
    expect(await send()).toEqual(refusal('resized outside this order', false));
    expect(countOf(server, 'scale')).toBe(0);
  });

  test('heeds a limit that was lowered meanwhile', async () => {
    const { server, send } = await prepared();
    server.pools[0].spec.maxNodes = 4;
    expect(await send()).toEqual(refusal('at most 4', false));
  });

  test('sends nothing while the size is missing', async () => {
    const { server, send } = await prepared();
    server.behaviour.omit = ['initialNodeCount', 'scaleGroupStatuses'];
    await expect(send()).rejects.toThrow('does not state the size');
    expect(countOf(server, 'scale')).toBe(0);
  });

  test('leaves a pool that the autoscaler has taken over meanwhile', async () => {
    const { server, send } = await prepared({}, { addons: ['autoscaler'] }, { maxNodes: 9 });
    Object.assign(server.pools[0].spec, { autoscaling: true });
    expect(await send()).toEqual(refusal('autoscaler add-on', false));
    expect(countOf(server, 'scale')).toBe(0);
  });
});

describe('a subscription', () => {
  test('is not bought unless the configuration names the pool', async () => {
    const { read, prepare } = await setUp([webPool({ prepaid: true })]);
    const { flavor, warnings } = await read();
    expect(flavor('large').unavailable).toContain('subscriptionPools');
    expect(warnings).toEqual([expect.stringContaining('subscriptionPools')]);
    expect(await prepare()).toEqual(refusal('subscriptionPools', false));
  });

  test('is not bought for an order that was prepared before the billing changed', async () => {
    const { server, send } = await prepared();
    server.pools[0].spec.prepaid = true;
    expect(await send()).toEqual(refusal('subscriptionPools', false));
    expect(countOf(server, 'scale')).toBe(0);
  });

  test('is not bought where CCE does not say how the pool is billed', async () => {
    const { server, send } = await prepared({}, { omit: ['billingMode'] }, { prepaid: true });
    await send();
    expect(server.group('web', 'big')).toMatchObject({ unpaid: 0, target: 3 });
  });

  test('that is allowed raises one bill, and no further order until it is paid', async () => {
    const options = { subscriptionPools: ['web'] };
    const { server, send, progress, prepare } = await prepared({}, { options }, { prepaid: true });
    await send();
    await send();
    expect(server.group('web', 'big').unpaid).toBe(2);
    expect(await progress()).toEqual(ORDERED);
    expect(await prepare()).toEqual(refusal('unpaid order', false));
  });
});

test.each([
  [{}],
  [{ ignoresAdvanceStatus: true }],
  [{ ignoresAdvanceStatus: true, omit: ['scaleGroupStatuses'] }],
])('a default group that sells out stops no other, on a server with %j', async (settings) => {
  const { server, read, send, progress, prepare } = await prepared({}, settings);
  await send();
  server.group('web').spec.stock = 0;
  server.resize('web', 'default', 1);
  server.step();
  const { flavor } = await read();
  expect(flavor('small').unavailable).toContain('sold out');
  expect(flavor('large').unavailable).toBeUndefined();
  expect(await progress()).toEqual(ORDERED);
  expect(await prepare()).toHaveProperty('ticket');
});

describe.each([true, false])('progress, where CCE keeps its target: %s', (keepsTarget) => {
  test.each([
    ['sold-out', 0, 'sold out', true],
    ['sold-out', 1, 'sold out', true],
    ['quota', 1, 'over quota', true],
    ['error', 0, 'failed unexpectedly', false],
  ])('%s after %i nodes', async (shortage, stock, words, outOfCapacity) => {
    const settings = { keepsTarget, pageSize: 2 };
    const { server, send, progress, prepare } = await prepared({ shortage, stock }, settings);
    await send();
    server.step();
    const why = refusal(words, outOfCapacity);
    expect(await progress()).toEqual({ state: 'failed', delivered: stock, ...why });
    expect(await prepare()).toEqual(why);
  });

  test('an order that failed while its reply was lost is not sent again', async () => {
    const settings = { keepsTarget, blocksAfterFailure: false };
    const { server, send, progress } = await prepared({ stock: 0 }, settings);
    server.fail({ call: 'scale', outcome: 'lost-reply' });
    await expect(send()).rejects.toThrow('failed');
    server.step();
    await send();
    expect(countOf(server, 'scale')).toBe(1);
    expect(await progress()).toMatchObject({ state: 'failed', outOfCapacity: true });
  });

  test('a condition from before the order does not fail it, and a new one does', async () => {
    const settings = { keepsTarget, blocksAfterFailure: false };
    const { server, send, order } = await prepared({ stock: 0 }, settings);
    await send();
    server.step();
    const next = await order();
    await next.send();
    expect(await next.progress()).toEqual(ORDERED);
    server.step();
    expect(await next.progress()).toMatchObject({ state: 'failed', delivered: 0 });
  });

  test('a shortage fails the order that it hit, not an earlier one or another group', async () => {
    const { server, send, progress, order } = await prepared({ stock: 3 }, { keepsTarget });
    await send();
    const second = await order();
    await second.send();
    const other = await order({ flavorId: 'small', zone: 'a' });
    await other.send();
    server.step();
    expect(await progress()).toEqual(ORDERED);
    expect(await second.progress()).toMatchObject({ state: 'failed', delivered: 1 });
    expect(await other.progress()).toEqual(ORDERED);
  });

  test('an older server reports on the pool alone', async () => {
    const groups = [{ flavor: 'large', zone: 'b', nodes: 1, stock: 1 }];
    const omit = ['scaleGroupStatuses', 'conditions', 'ownerReferences'];
    const { server, send, progress } = await prepared({}, { keepsTarget, omit }, { groups });
    await send();
    server.step();
    expect(await progress()).toEqual({
      state: 'failed',
      delivered: 1,
      ...refusal('sold out', true),
    });
  });
});

test('an order stays ordered while its nodes never come', async () => {
  const { server, send, progress } = await prepared({ stalls: true });
  await send();
  server.step(10);
  expect(await progress()).toEqual(ORDERED);
});

test.each([
  ['is cut back by hand', (server) => server.resize('web', 'big', -1), 1, 'resized outside'],
  ['loses its pool', (server) => server.pools.pop(), 0, 'has been deleted'],
])('an order that %s fails with no cooldown', async (_, change, delivered, words) => {
  const { server, send, progress } = await prepared();
  await send();
  change(server);
  expect(await progress()).toEqual({ state: 'failed', delivered, ...refusal(words, false) });
});
