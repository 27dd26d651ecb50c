import { node, vm } from '@berth/testkit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { refusal, reservationOf } from './support/client.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();
const offline = { nodes: [node('a', { status: 'offline' })] };

test("a jump of a replica's clock expires no hold and freezes no snapshot", async () => {
  const api = await (await newWorld()).serve();
  await api.put('c', { nodes: [node('a')] });
  const { id } = reservationOf(await api.place('c', [vm('x')]));

  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() + 3_600_000);
  await api.put('c', { nodes: [node('a')] });
  vi.useRealTimers();

  expect((await api.put('c', offline)).nodes[0].status).toBe('OFFLINE');
  expect((await api.reservation(id)).status).toBe('HELD');
});

test("after the database's clock is put back, a snapshot from its future is stale and can be replaced", async () => {
  const world = await newWorld();
  const api = await world.serve({
    clusters: [{ id: 'c', connector: 'inventory', maxSnapshotAgeSeconds: 60 }],
  });
  world.skip(3600);
  await api.put('c', { nodes: [node('a')] });
  world.skip(-3600);

  expect(await refusal(api.place('c', [vm('x')]))).toMatchObject({ code: 'STALE_SNAPSHOT' });
  await api.put('c', offline);
  expect((await api.place('c', [vm('x')])).rejections).toMatchObject([{ code: 'NODE_OFFLINE' }]);
});
