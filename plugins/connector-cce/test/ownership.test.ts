import { expect, test } from 'vitest';
import { countOf, setUp, skipSeconds, webPool } from './support.js';

const autoscaled = () => [webPool({ autoscaling: true, maxNodes: 9 })];
const addons = ['coredns', 'autoscaler'];

test("a pool is left to CCE's autoscaler until the add-on is removed", async () => {
  const { server, read, prepare } = await setUp(autoscaled(), { addons });
  const { flavor, warnings } = await read();
  expect(flavor('large').unavailable).toContain("CCE's autoscaler add-on scales this pool");
  expect(warnings).toEqual([expect.stringContaining('Berth does not grow pool web')]);
  expect(await prepare()).toMatchObject({ outOfCapacity: false });
  expect(countOf(server, 'addons')).toBe(1);

  server.behaviour.addons = ['coredns'];
  skipSeconds(60);
  expect((await read()).flavor('large').unavailable).toBeUndefined();
  expect(await prepare()).toHaveProperty('ticket');
});

test.each([
  ['has auto scaling off', [webPool()], {}],
  ['is said to have no add-on', autoscaled(), { autoscalerAddon: 'absent' }],
])('a pool that %s is grown without asking', async (_, pools, options) => {
  const { server, read, prepare } = await setUp(pools, { addons, options });
  expect((await read()).flavor('large').unavailable).toBeUndefined();
  expect(await prepare()).toHaveProperty('ticket');
  expect(countOf(server, 'addons')).toBe(0);
});

test('without the right to list add-ons, the autoscaler may be running', async () => {
  const { server, read } = await setUp(autoscaled());
  server.fail({ call: 'addons', outcome: 'forbidden' });
  expect((await read()).flavor('large').unavailable).toMatch(/403.*set autoscalerAddon: absent/);
});

test('throttling holds the pool back for that read only, and refuses no order', async () => {
  const { server, read, prepare } = await setUp(autoscaled());
  server.fail({ call: 'addons', outcome: 'throttled', times: 2 });
  expect((await read()).flavor('large').unavailable).toContain('may scale this pool');
  await expect(prepare()).rejects.toThrow('429');
  expect((await read()).flavor('large').unavailable).toBeUndefined();
});
