// A scale call names the pool's whole size, so one that takes effect late would delete nodes.
import { describe, expect, test } from 'vitest';
import { countOf, setUp, skipSeconds } from './support.js';

async function heldUp(settings = {}, more = () => ({})) {
  const { server, order } = await setUp(undefined, settings);
  const prepared = await order();
  server.fail({ call: 'scale', outcome: 'late-request' });
  await expect(prepared.send(more())).rejects.toThrow('operation/scale');
  return { server, ...prepared };
}

describe.each([-600, 0, 600])("where CCE's clock is %i s ahead", (clockSkewSeconds) => {
  test('a request that arrives soon takes effect', async () => {
    skipSeconds(0);
    const { server } = await heldUp({ clockSkewSeconds });
    skipSeconds(8);
    expect(server.deliverLate()).toEqual([202]);
  });

  test('a request that arrives after 10 s deletes nothing', async () => {
    const { server } = await heldUp({ clockSkewSeconds });
    server.resize('web', 'big', 5);
    server.step(3);
    skipSeconds(11);
    expect(server.deliverLate()).toEqual([401]);
    expect(server.group('web', 'big').nodes).toHaveLength(6);
  });

  test('a request expires no later than Berth has said', async () => {
    skipSeconds(0);
    const { server } = await heldUp({ clockSkewSeconds }, () => ({ expiresAt: Date.now() + 4000 }));
    skipSeconds(5);
    expect(server.deliverLate()).toEqual([401]);
  });
});

test('a process that wakes after its time is up sends nothing', async () => {
  const { server, order } = await setUp();
  const { send } = await order();
  await expect(send({ expiresAt: Date.now() - 1 })).rejects.toThrow('too late');
  expect(countOf(server, 'scale')).toBe(0);
});

test('no order starts from a size that the list of nodes shows to be stale', async () => {
  const { server, order, prepare } = await setUp(undefined, { laggingReads: 2 });
  await expect((await order()).send()).rejects.toThrow('does not show it yet');
  server.step();
  await expect(prepare({ count: 1 })).rejects.toThrow(
    'lists 5 nodes in pool web, but gives its size as 3',
  );
  expect(await prepare({ count: 1 })).toHaveProperty('ticket');
});

describe('a halt', () => {
  const overshot = {
    refused: expect.stringContaining('rose by 4 nodes where 2 were ordered'),
    outOfCapacity: false,
    halt: true,
    delivered: 2,
  };

  test("is called for when CCE takes the pool's size for the group's", async () => {
    const { order } = await setUp(undefined, { countsPerGroup: true });
    expect(await (await order()).send()).toEqual(overshot);
  });

  test('is called for although the reply was lost, unless a later order may be the cause', async () => {
    const { server, order } = await setUp(undefined, { countsPerGroup: true });
    const { send, progress } = await order();
    server.fail({ call: 'scale', outcome: 'lost-reply' });
    await expect(send()).rejects.toThrow('operation/scale');
    expect(await progress({ isLatest: true })).toEqual({ state: 'failed', ...overshot });
    expect(await progress()).toEqual({ state: 'ordered' });
  });

  test("is called for when a request has crossed someone else's, and lowered its group", async () => {
    const { server, progress } = await heldUp();
    server.resize('web', 'default', 3);
    server.deliverLate();
    const refused = expect.stringContaining('may have deleted nodes');
    expect(await progress({ isLatest: true })).toMatchObject({
      state: 'failed',
      refused,
      halt: true,
    });
  });
});
