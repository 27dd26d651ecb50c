import { describe, expect, it } from 'vitest';
import * as engine from '../src/index.js';
import {
  disks,
  GiB,
  guest,
  node,
  nodeWithFree,
  shared,
  vm,
  vmOf,
  vms,
} from './support/builders.js';
import { cluster, nodesOf, pluginsOf } from './support/cluster.js';
import { evacuate, routesOf } from './support/moves.js';
import { bought, keptBy, removed, scaling, unhousedBy } from './support/scaling.js';

const spread = (fields = {}) => ({ spread: [{ group: 'web', ...fields }] });
const BY_NODE = { scope: 'node' };
const EVERY_NODE = { honorTaints: false };
const members = (counts, fields = spread()) =>
  Object.entries(counts).flatMap(([nodeId, count]) =>
    Array.from({ length: count as number }, (_, at) => guest(`${nodeId}-${at}`, nodeId, fields)),
  );
const zoned = (id, fields = {}) => node(id, { zone: id[0], ...fields });
const tally = (names) =>
  Object.fromEntries(
    [...new Set<string>(names)].map((one) => [one, names.filter((other) => other === one).length]),
  );

async function homesOf(c, fields, options?) {
  const { placements } = await c.place(vm('new', fields), options);
  return (placements[0]?.candidates ?? [])
    .map(({ nodeId }) => nodeId)
    .sort()
    .join();
}

describe('a spread rule', () => {
  const nodes = [
    zoned('a1', { labels: { rack: '1', disk: 'ssd' } }),
    zoned('a2', { labels: { rack: '2', disk: 'ssd' } }),
    zoned('b', { labels: { rack: '2', disk: 'ssd' } }),
    zoned('c', { status: 'cordoned' }),
  ];
  const ssd = { nodeSelector: { disk: 'ssd' } };

  it.each([
    [spread(), 'b'],
    [spread(EVERY_NODE), ''],
    [spread({ ...EVERY_NODE, maxSkew: 2 }), 'b'],
    [spread({ ...EVERY_NODE, outsider: true }), 'b'],
    [spread({ countedOnly: true }), 'a1,a2,b'],
    [spread({ honorTaints: true }), 'b'],
    [spread({ honorTaints: true, minDomains: 3 }), ''],
    [{ ...spread(), ...ssd }, 'b'],
    [{ ...spread({ ...EVERY_NODE, nodeAffinity: [] }), ...ssd }, ''],
    [spread(BY_NODE), 'a2'],
    [spread({ topologyKey: 'rack' }), 'a2,b'],
    [spread({ topologyKey: 'row' }), ''],
    [spread({ maxPerDomain: 2 }), 'b'],
    [spread({ group: 'other' }), 'a1,a2,b'],
  ])('%j leaves "%s"', async (fields, homes) => {
    const c = cluster({ nodes, workloads: members({ a1: 2, b: 1 }) });
    expect(await homesOf(c, fields)).toBe(homes);
  });

  it('says what the counts are', async () => {
    const c = cluster({ nodes, workloads: members({ a1: 2, b: 1 }) });
    const { rejections } = await c.place(vm('new', spread({ topologyKey: 'rack' })));
    expect(rejections.at(-1).message).toBe(
      'a1 is in rack=1 with 2 members of "web", against 1 in the emptiest domain, and the skew may be at most 1.',
    );
  });

  it("counts holds, but not another tenant's members nor those that are stopping", async () => {
    const workloads = members({ b: 2 }, { ...spread(), tenant: 't', stopping: true });
    const c = cluster({ nodes: [zoned('a'), zoned('b')], workloads });
    await c.reserve(vm('held', spread()), { tenant: 't' });
    expect(await homesOf(c, spread(), { tenant: 't' })).toBe('b');
    expect(await homesOf(c, spread(), { tenant: 'u' })).toBe('a,b');
  });

  it.each([{}, spread()])(
    'counts a placed workload once when its backend shows %j',
    async (shown) => {
      const c = cluster({ nodes: [zoned('a'), zoned('b')] });
      await c.settle('1', { spread: [{ group: 'web' }, { group: 'web', ...BY_NODE }] }, { shown });
      expect(await homesOf(c, spread())).toBe('b');
      expect(await homesOf(c, spread({ maxSkew: 2 }))).toBe('a,b');
      expect(engine.dumpInventory(c.context()).document.workloads[0].spread).toHaveLength(2);
    },
  );

  it('lets a large member wait until a small one has evened the group out', async () => {
    const c = cluster({
      nodes: [zoned('a'), nodeWithFree('b', 5, { zone: 'b' })],
      workloads: members({ a: 1 }),
    });
    const answer = await c.place([vmOf('large', 16, spread()), vmOf('small', 2, spread())]);
    expect(nodesOf(answer)).toEqual({ large: 'a', small: 'b' });
  });

  it('does not keep a member from growing where it is', async () => {
    const c = cluster({ nodes: [zoned('a'), zoned('b')] });
    await c.settle('1', spread());
    c.observe({ workloads: [guest('1', 'a'), ...members({ a: 2 })] });
    const workloads = [{ ...vmOf('1', 8), existingId: '1' }];
    const input = engine.placeInputSchema.parse({ clusterId: 'c', workloads });
    const { answer } = (await engine.decide('PLACE', c.context(), pluginsOf(), input)).result;
    expect(answer.outcome).toBe('DECIDED');
  });

  it.each([
    [spread(), 5, 'SPREAD'],
    [spread({ maxSkew: 3 }), 7, 'SPREAD'],
    [spread({ maxPerDomain: 1 }), 2, 'SPREAD'],
    [spread(BY_NODE), 8, 'SPREAD'],
    [{ spread: [{ group: 'web' }, { group: 'web', ...BY_NODE }] }, 5, 'SPREAD'],
    [{ ...spread(), ...disks(30) }, 3, 'INSUFFICIENT_STORAGE'],
    [{ hostPorts: ['443'] }, 3, 'HOST_PORT'],
  ])(
    'with %j, capacity is %i, and a batch of one more is refused',
    async (fields, count, limitedBy) => {
      const c = cluster({
        nodes: [zoned('a1'), zoned('a2'), nodeWithFree('b', 8, { zone: 'b' })],
        storages: [shared('ceph', 100)],
      });
      expect(await c.capacity(vm('new', fields))).toMatchObject({ count, limitedBy });
      expect((await c.place(vms(count, fields))).outcome).toBe('DECIDED');
      expect((await c.place(vms(count + 1, fields))).outcome).toBe('NO_FIT');
    },
  );

  it('counts the members on a cordoned node of a zone that is up', async () => {
    const nodes = [zoned('a1', { status: 'cordoned' }), zoned('a2'), zoned('b')];
    expect(await homesOf(cluster({ nodes, workloads: members({ a1: 1 }) }), spread())).toBe('b');
  });

  it.each([spread(), spread(BY_NODE)])(
    'with %j, strands nothing in an evacuation',
    async (rule) => {
      const workloads = members({ a: 2, b: 2, c: 2 }, rule);
      const nodes = [...['a', 'b', 'c'].map((id) => zoned(id)), zoned('d', { status: 'offline' })];
      const routes = routesOf(await evacuate(cluster({ nodes, workloads })));
      expect(routes.map((route) => route.at(-1)).sort()).toEqual(['b', 'c']);
    },
  );

  it("by Kubernetes' rule, keeps the last node of a zone, which is still a domain while it is drained", async () => {
    const nodes = ['a', 'b1', 'b2'].map((id) => zoned(id));
    const plan = (rule) =>
      scaling({ nodes, workloads: members({ a: 1, b1: 1 }, spread(rule)) }).scaleIn(2, {
        requireFit: true,
      });
    const answer = await plan(EVERY_NODE);
    expect([removed(answer), keptBy(answer).WORK_DOES_NOT_FIT]).toEqual([['b1'], ['a', 'b2']]);
    for (const rule of [{}, { honorTaints: true }])
      expect(removed(await plan(rule))).toEqual(['a', 'b1']);
  });
});

describe('a host port', () => {
  const nodes = [node('a'), node('b'), node('c', { reservedPorts: ['22'] })];
  const workloads = [
    guest('1', 'a', { hostPorts: ['tcp/443'], tenant: 'other' }),
    guest('2', 'b', { hostPorts: ['tcp/443@10.0.0.1'] }),
  ];

  it.each([
    ['tcp/443', 'c'],
    ['443@0.0.0.0', 'c'],
    ['TCP/443@10.0.0.1', 'c'],
    ['tcp/443@10.0.0.2', 'b,c'],
    ['udp/443', 'a,b,c'],
    ['tcp/22', 'a,b'],
  ])('%s leaves "%s", whoever holds it', async (port, homes) => {
    expect(
      await homesOf(cluster({ nodes, workloads }), { hostPorts: [port] }, { tenant: 't' }),
    ).toBe(homes);
  });

  it.each(['https', 'tcp/0', 'tcp/65536', 'icmp/1'])('is not "%s"', async (port) => {
    await expect(homesOf(cluster({ nodes }), { hostPorts: [port] })).rejects.toThrow(
      'hostPorts[0]: must be tcp, udp or sctp and a port',
    );
  });

  it('is held by a reservation until that is released', async () => {
    const c = cluster({ nodes: [node('a')] });
    const id = await c.reserve(vm('held', { hostPorts: ['80'] }));
    expect(await c.verdict(vm('new', { hostPorts: ['80'] }))).toBe('HOST_PORT');
    c.release(id);
    expect(await c.verdict(vm('new', { hostPorts: ['80'] }))).toBe('DECIDED');
  });

  it('counts in the failover verdict', async () => {
    const c = cluster({ nodes: nodes.slice(0, 2), workloads });
    const findings = await engine.findingsOf(c.context(), pluginsOf());
    expect(new Set(findings.map(({ code }) => code))).toEqual(new Set(['NO_FAILOVER']));
  });
});

describe('a scale-out', () => {
  const ZONE = 'topology.kubernetes.io/zone';
  /** A node of it holds three. */
  const flavor = (zone, fields = {}) => ({
    id: 'f',
    zone,
    cpuCores: 6,
    memoryMiB: 64 * GiB,
    ...fields,
  });
  const pools = (...flavors) => [{ id: 'p', flavors }];
  const both = pools(flavor('a'), flavor('b'));
  const full = (id) => zoned(id, { maxWorkloads: 0 });

  /** Also checks that the plan can be executed, and that asking again then buys nothing. */
  async function plan(inventory, question = {}) {
    const c = scaling(inventory);
    const answer = await c.scaleOut(question);
    if (answer.orders.length === 0) return answer;
    expect((await c.order(answer)).stale).toEqual([]);
    if (answer.unhoused.length > 0) return answer;
    expect((await c.scaleOut()).outcome).toBe('NOTHING_TO_DO');
    return answer;
  }

  it('buys only in the zone that lags, and lets the rest follow onto existing nodes', async () => {
    const answer = await plan({
      nodes: [zoned('a'), full('b')],
      pools: both,
      pending: vms(12, spread()),
    });
    expect(bought(answer)).toEqual(['2 f b']);
    expect(tally(answer.setAside.map(({ nodeId }) => nodeId))).toEqual({ a: 6 });
  });

  it('shares the nodes among the zones', async () => {
    const answer = await plan({
      nodes: [full('a'), full('b')],
      pools: both,
      pending: vms(12, spread()),
    });
    expect(bought(answer)).toEqual(['2 f a', '2 f b']);
  });

  it('buys no more in one zone than a limit in another lets the scheduler use', async () => {
    const answer = await plan({
      nodes: [full('a'), full('b')],
      pools: pools(flavor('a'), flavor('b', { maxNodes: 1 })),
      pending: vms(12, spread()),
    });
    expect(bought(answer)).toEqual(['2 f a', '1 f b']);
    expect(tally(answer.unhoused.map(({ code }) => code))).toEqual({ FLAVOR_LIMIT: 5 });
  });

  it("shares a schedule's budget among the zones", async () => {
    const inventory = { nodes: [full('a'), full('b')], pools: both, pending: vms(30, spread()) };
    const answer = await plan(inventory, { maxNodes: 2 });
    expect(bought(answer)).toEqual(['1 f a', '1 f b']);
    expect(Object.values(unhousedBy(answer))).toContain('NODE_BUDGET');
  });

  it('buys nothing when the zone that lags has no flavor', async () => {
    const answer = await plan({
      nodes: [zoned('a'), full('b')],
      workloads: members({ a: 1 }),
      pools: pools(flavor('a')),
      pending: vms(1, spread()),
    });
    expect(answer).toMatchObject({ outcome: 'NO_FIT', orders: [], setAside: [] });
    expect(answer.summary).toContain('against 0 in the emptiest domain');
  });

  it('opens a zone for minDomains, and takes no flavor without nodes for a domain', async () => {
    const inventory = { nodes: [zoned('a')], workloads: members({ a: 1 }), pools: both };
    expect(bought(await plan({ ...inventory, pending: vms(1, spread()) }))).toEqual([]);
    expect(
      bought(await plan({ ...inventory, pending: vms(1, spread({ minDomains: 2 })) })),
    ).toEqual(['1 f b']);
  });

  it.each([
    [0, spread(BY_NODE), 6],
    [1, spread(BY_NODE), 3],
    [5, spread(BY_NODE), 2],
    [5, spread({ ...BY_NODE, maxPerDomain: 2 }), 3],
    [0, { hostPorts: ['80'] }, 6],
  ])(
    'beside a full node with %i members, six of %j need %i nodes',
    async (count, fields, nodes) => {
      const answer = await plan({
        nodes: [full('a')],
        workloads: members({ a: count }),
        pools: pools(flavor('a')),
        pending: vms(6, fields),
      });
      expect([answer.outcome, bought(answer)]).toEqual(['DECIDED', [`${nodes} f a`]]);
    },
  );

  it('does not count a joining node as a second, empty domain', async () => {
    const answer = await plan({
      nodes: [full('a'), zoned('a2', { status: 'joining', poolId: 'p', flavorId: 'f' })],
      workloads: members({ a: 3 }),
      pools: pools(flavor('a')),
      pending: vms(3, spread(BY_NODE)),
    });
    expect(answer.outcome).toBe('NOTHING_TO_DO');
  });

  it('passes over a flavor whose daemons have the port, or that is outside the zone of a volume', async () => {
    const outside = [{ matchExpressions: [{ key: ZONE, operator: 'In', values: ['b', 'c'] }] }];
    const answer = await plan({
      pools: pools(flavor('a'), flavor('b', { reservedPorts: ['80'] }), flavor('c')),
      pending: [
        vm('db', { hostPorts: ['80'], excluded: [{ outside, reason: 'cannot reach it' }] }),
      ],
    });
    expect(answer.flavors.map(({ code }) => code)).toEqual(['CANNOT_RUN', 'HOST_PORT', 'ORDERED']);
  });
});

it('an unchecked constraint is a finding, and never plain room', async () => {
  const c = scaling({
    nodes: [node('a')],
    pending: [vm('plain'), vm('odd', { unchecked: ['pod affinity'] })],
  });
  expect((await c.scaleOut()).summary).toBe(
    'There is room for 1 workload on existing nodes. 1 workload may fit on existing nodes, but has constraints that Berth cannot check. Not checked: pod affinity.',
  );
  expect(await engine.findingsOf(c.context(), pluginsOf())).toContainEqual(
    expect.objectContaining({
      code: 'CONSTRAINTS_UNCHECKED',
      severity: 'WARNING',
      workloadIds: ['odd'],
      message: expect.stringContaining('pod affinity (odd)'),
    }),
  );
});
