import { GiB, node, vm } from '@berth/testkit';
import { expect, test } from 'vitest';
import { reservationOf } from './support/client.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();
const idsOf = ({ nodes }) => nodes.map(({ id }) => id);

test('every filter selects its decisions, newest first', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', { nodes: [node('a')] });
  await api.put('d', { nodes: [node('b')] });
  const cmp = api.as((await api.createToken({ name: 'cmp', role: 'PLACER' })).secret);

  const first = await api.place('c', [vm('web')], { tenant: 'acme' });
  world.skip(1);
  const second = await cmp.place('d', [vm('db')], { strategy: { name: 'topsis' } });
  world.skip(1);
  const third = await api.place('c', [vm('web', { memoryMiB: 999 * GiB })]);
  await api.confirm(reservationOf(second).id, '104');

  const cases = [
    [{}, [third, second, first]],
    [{ clusterId: 'c' }, [third, first]],
    [{ kind: 'PLACE', outcome: 'NO_FIT' }, [third]],
    [{ kind: 'SCALE_IN' }, []],
    [{ strategy: 'topsis' }, [second]],
    [{ actor: 'cmp' }, [second]],
    [{ tenant: 'acme', actor: null }, [first]],
    [{ nodeId: 'a' }, [first]],
    [{ workload: 'web' }, [third, first]],
    [{ workload: '104' }, [second]],
    [{ parentId: first.id }, []],
    [{ from: second.createdAt }, [third, second]],
    [{ from: '1900-01-01T00:00:00+02:00', to: second.createdAt }, [first]],
  ];
  for (const [filter, nodes] of cases) {
    expect({ filter, ids: idsOf(await api.decisions(filter)) }).toEqual({
      filter,
      ids: idsOf({ nodes }),
    });
  }
});

test("pages follow the log's order, and newer decisions do not shift them", async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', { nodes: [node('a')] });
  await Promise.all(Array.from({ length: 25 }, (_, i) => api.place('c', [vm(`vm-${i}`)])));
  const logged = await world.sql('SELECT id FROM decisions ORDER BY sequence DESC');

  const pages = [await api.decisions({}, { first: 10 })];
  while (pages.at(-1).pageInfo.hasNextPage) {
    await api.place('c', [vm('later')]);
    pages.push(await api.decisions({}, { first: 10, after: pages.at(-1).pageInfo.endCursor }));
  }
  expect(pages.map(({ nodes }) => nodes.length)).toEqual([10, 10, 5]);
  expect(pages.flatMap(idsOf)).toEqual(idsOf({ nodes: logged }));
});

test('a page of very large decisions ends early, and the next goes on from there', async () => {
  const world = await newWorld();
  const api = await world.serve();
  await api.put('c', { nodes: [node('a')] });
  for (const name of ['x', 'y', 'z']) await api.place('c', [vm(name)]);
  await world.sql('UPDATE decisions SET payload_length = 9000000');
  const first = await api.decisions();
  const second = await api.decisions({}, { after: first.pageInfo.endCursor });
  expect(
    [first, second].map(({ nodes, pageInfo }) => [nodes.length, pageInfo.hasNextPage]),
  ).toEqual([
    [2, true],
    [1, false],
  ]);
});
