import { deepStrictEqual } from 'node:assert';
import { describe, expect, it } from 'vitest';
import { poolAllocations } from '../src/index.js';
import { apart, BY_ZONE, GiB, guest, node, rules, together, vm } from './support/builders.js';
import { figuresOf } from './support/cluster.js';
import { keptBy, removed, scaling } from './support/scaling.js';

const nodes = (...ids) => ids.map((id) => node(id));
const cores = (id, nodeId, cpuCores, more = {}) => guest(id, nodeId, { cpuCores, ...more });
const stays = (id, more = {}) => node(id, { protected: true, ...more });
const pool = (count, minNodes = 0) => ({
  pools: [{ id: 'p', minNodes }],
  nodes: Array.from({ length: count }, (_, at) => node(`n${at}`, { poolId: 'p' })),
});
const NO_COOLDOWN = { scaleIn: { cooldownSeconds: 0 } };

describe('which nodes may go', () => {
  it('applies every rule before the count, and names each', async () => {
    const ours = (id, more = {}) => node(id, { poolId: 'p', labels: { class: 'web' }, ...more });
    const c = scaling({
      nodes: [
        ...['offline', 'joining', 'draining', 'cordoned'].map((status) => ours(status, { status })),
        ours('other-class', { labels: {} }),
        ours('other-pool', { poolId: 'q' }),
        ours('protected', { protected: true }),
        ours('reserved', { labels: { class: 'web', here: 'yes' } }),
        ours('sizeless', { cpuCores: null }),
        ...['pinned', 'unsized', 'x', 'y', 'z'].map((id) => ours(id)),
      ],
      workloads: [guest('a', 'pinned', { pinned: true }), cores('b', 'unsized', null)],
    });
    await c.reserve(vm('new', { nodeSelector: { here: 'yes' } }));
    const answer = await c.scaleIn(2, { poolId: 'p', nodeSelector: { class: 'web' } });
    expect([answer.outcome, removed(answer)]).toEqual(['DECIDED', ['x', 'y']]);
    expect(keptBy(answer)).toEqual({
      NODE_SELECTOR: ['other-class'],
      OTHER_POOL: ['other-pool'],
      NODE_OFFLINE: ['offline'],
      NODE_JOINING: ['joining'],
      NODE_DRAINING: ['draining'],
      NODE_CORDONED: ['cordoned'],
      PROTECTED: ['protected'],
      UNKNOWN_FIGURES: ['sizeless', 'unsized'],
      PINNED: ['pinned'],
      RESERVED: ['reserved'],
    });
  });

  it.each(['offline', 'draining', 'cordoned', 'joining'])(
    'counts a node that is %s neither as room nor toward the minimum',
    async (status) => {
      const both = [node('a', { poolId: 'p' }), node('b', { poolId: 'p', status })];
      const busy = await scaling({
        nodes: both,
        pools: [{ id: 'p', minNodes: 0 }],
        workloads: [guest('w', 'a')],
      }).scaleIn(2);
      expect(busy.outcome).toBe('NO_FIT');
      expect(keptBy(busy).WORK_DOES_NOT_FIT).toEqual(['a']);
      const last = await scaling({ nodes: both, pools: [{ id: 'p', minNodes: 1 }] }).scaleIn(2);
      expect(keptBy(last).POOL_MINIMUM).toEqual(['a']);
    },
  );

  it('removes a cordoned node on request, at no cost to the minimum', async () => {
    const inventory = pool(2, 1);
    inventory.nodes[1].status = 'cordoned';
    const c = scaling(inventory, { scaleIn: { includeCordoned: true } });
    expect(removed(await c.scaleIn(2))).toEqual(['n1']);
  });

  it('lets three nodes go when two scale-ins of 2 overlap on 5 with a minimum of 2', async () => {
    const c = scaling(pool(5, 2), NO_COOLDOWN);
    const backwards = {
      name: 'backwards',
      scaleIn: (_, { candidates }) => ({
        nodes: [...candidates].reverse().map((at) => ({ node: at, reason: 'is last' })),
      }),
    };
    const [first, second] = [await c.scaleIn(2), await c.scaleIn(2, { strategy: backwards })];
    expect((await c.remove(first)).stale).toEqual([]);
    expect((await c.remove(second)).stale).toEqual([expect.stringContaining('minimum of 2')]);
    expect((await c.scaleIn()).outcome).toBe('NO_FIT');
  });

  it('refuses a pool that does not exist, and names those that do', async () => {
    await expect(scaling(pool(1)).scaleIn(1, { poolId: 'q' })).rejects.toThrow('use one of p');
  });

  it('measures a pool by its ready nodes and its fuller resource', () => {
    const inventory = { ...pool(3, 1), workloads: [cores('w', 'n0', 8)] };
    inventory.nodes[2].status = 'offline';
    expect(poolAllocations(scaling(inventory).context())).toEqual([
      { poolId: 'p', share: 0.25, spareNodes: 1 },
    ]);
  });
});

describe('requireFit', () => {
  it('packs the work of all chosen nodes together, and skips a node for the next', async () => {
    const c = scaling({
      nodes: [...nodes('a', 'b'), node('c', { cpuCores: 4 }), stays('home')],
      workloads: [cores('wa', 'a', 10), cores('wb', 'b', 10), cores('wc', 'c', 4)],
    });
    const answer = await c.scaleIn(2);
    expect(removed(answer)).toEqual(['a', 'c']);
    expect(answer.rejections.at(-1).message).toMatch(/^b has work that does not fit: wb/);
    const unchecked = await c.scaleIn(2, { requireFit: false });
    expect(removed(unchecked)).toEqual(['a', 'b']);
    expect(unchecked.removals[0].rationale).toContain('Nobody has checked');
  });

  it('finds a packing that first fit misses, by moving the work of an earlier node', async () => {
    const c = scaling({
      nodes: [
        ...['a', 'b'].map((id) => node(id, { cpuCores: 4 })),
        stays('x', { cpuCores: 4 }),
        stays('y', { cpuCores: 3 }),
      ],
      workloads: [cores('three', 'a', 3), cores('two', 'b', 2), cores('too', 'b', 2)],
    });
    expect((await c.scaleIn(2)).removals.flatMap(({ homes }) => homes)).toEqual([
      { workloadId: 'three', nodeId: 'y' },
      { workloadId: 'too', nodeId: 'x' },
      { workloadId: 'two', nodeId: 'x' },
    ]);
  });

  const moving = (cpuCores, more = {}) => ({
    nodes: [node('a'), stays('home', { labels: { here: 'yes' } })],
    workloads: [cores('w', 'a', cpuCores, more)],
  });
  const outcomeOf = async (c) => (await c.scaleIn()).outcome;

  it('leaves the host reserve and the reservations their room', async () => {
    expect(await outcomeOf(scaling(moving(15), { hostReserve: { cpuCores: 1 } }))).toBe('DECIDED');
    expect(await outcomeOf(scaling(moving(15), { hostReserve: { cpuCores: 2 } }))).toBe('NO_FIT');
    const c = scaling(moving(15));
    const id = await c.reserve(vm('new', { nodeSelector: { here: 'yes' } }));
    expect(await outcomeOf(c)).toBe('NO_FIT');
    c.release(id);
    expect(await outcomeOf(c)).toBe('DECIDED');
  });

  it('sees no room beside a workload of unknown size', async () => {
    const inventory = moving(1);
    inventory.workloads.push(cores('vague', 'home', null));
    expect(await outcomeOf(scaling(inventory))).toBe('NO_FIT');
  });

  it('heeds filter plugins, and blames one that throws', async () => {
    const filtered = (filter) => scaling(moving(1), {}, { filters: [{ name: 'mine', filter }] });
    const refused = await filtered(() => ({ allowed: [1, 0], reason: 'no licence' })).scaleIn();
    expect(refused.summary).toContain('ruled out by the filter "mine": no licence');
    expect(await outcomeOf(filtered(() => JSON.parse('{')))).toBe('STRATEGY_FAILED');
  });

  it('keeps a node for a constraint that it cannot check, and names that', async () => {
    const c = scaling(moving(1, { unchecked: ['host ports'] }));
    const answer = await c.scaleIn();
    expect([answer.outcome, keptBy(answer).UNCHECKED]).toEqual(['NO_FIT', ['a']]);
    expect(answer.unchecked).toEqual([{ constraint: 'host ports', count: 1, exampleIds: ['w'] }]);
    expect(answer.summary).toContain('Berth cannot check its host ports');
    expect(removed(await c.scaleIn(1, { requireFit: false }))).toEqual(['a']);
  });

  it('moves partners as one', async () => {
    const pair = rules(together('pair'));
    const c = scaling({
      nodes: [node('a'), stays('x', { cpuCores: 3 }), stays('y')],
      workloads: [guest('one', 'a', pair), guest('two', 'a', pair)],
    });
    expect((await c.scaleIn()).removals[0].homes).toMatchObject([{ nodeId: 'y' }, { nodeId: 'y' }]);
  });
});

describe('what Berth remembers of a workload', () => {
  /** Each of the first two nodes runs a workload that was placed with `asked`. */
  async function settled(asked, home = {}) {
    const own = (id) => node(id, { extra: { gpu: 1 }, labels: { rack: 'r1' } });
    const c = scaling({ nodes: [own('a'), own('b'), stays('home', { status: 'offline' })] });
    await c.settle('wa', asked);
    await c.settle('wb', asked);
    c.observe({ nodes: [own('a'), own('b'), stays('home', home)] });
    return c;
  }
  const scarce = [
    ['extra', { extra: { gpu: 1 } }],
    ['affinity', rules(apart('g'))],
  ];

  it('binds its new home', async () => {
    const c = await settled({ nodeSelector: { rack: 'r1' } });
    expect((await c.scaleIn(2)).removals).toMatchObject([{ homes: [{ nodeId: 'b' }] }]);
  });

  it.each(scarce)('is held there against later plans: %s', async (_, asked) => {
    const c = await settled(asked, { extra: { gpu: 1 } });
    expect(removed(await c.scaleIn(2))).toEqual(['a']);
    await c.remove(await c.scaleIn());
    expect(keptBy(await c.scaleIn()).WORK_DOES_NOT_FIT).toEqual(['b']);

    c.record([{ type: 'workload.forgotten', workloadId: 'wa' }]);
    deepStrictEqual(figuresOf(c.state), figuresOf(c.rebuilt().state));
    expect(removed(await c.scaleIn())).toEqual(['b']);
  });
});

describe('a plan whose replicas trade zones', () => {
  const replica = (id, nodeId, gib) =>
    guest(id, nodeId, { memoryMiB: gib * GiB, ...rules(apart('g', BY_ZONE)) });
  const zoned = (id, zone, gib, more = {}) => node(id, { zone, memoryMiB: gib * GiB, ...more });
  // `small` first goes to x. Once `large` needs x, it moves on to y, in the zone that `large` leaves.
  const inventory = (status) => ({
    nodes: [
      zoned('a', 'z1', 4, { status }),
      zoned('b', 'z2', 8, { status }),
      zoned('x', 'z3', 8, { protected: true }),
      zoned('y', 'z2', 4, { protected: true }),
    ],
    workloads: [replica('small', 'a', 4), replica('large', 'b', 8)],
  });

  it('keeps its homes when it is verified, and on the second look', async () => {
    const c = scaling(inventory('ready'));
    const answer = await c.scaleIn(2);
    const planned = answer.removals.map(({ homes }) => ({ homes }));
    expect(planned).toMatchObject([{ homes: [{ nodeId: 'y' }] }, { homes: [{ nodeId: 'x' }] }]);
    expect(await c.verifyRemovals(answer)).toEqual(planned);
    const { ids } = await c.remove(answer, 'berth');
    c.observe(inventory('cordoned'));
    expect([await c.lookAgain(ids[0]), await c.lookAgain(ids[1])]).toEqual(planned);
  });
});

describe('a strategy that misbehaves', () => {
  const listing = (...listed) => ({ nodes: listed.map((at) => ({ node: at, reason: 'may go' })) });
  it.each([
    ['throws', () => JSON.parse('{')],
    ['answers nothing', () => undefined],
    ['answers no list', () => ({ nodes: {} })],
    ['answers later', async () => listing(0)],
    ['lists a node twice', () => listing(0, 0)],
    ['lists a protected node', () => listing(1)],
    ['lists no node of the cluster', () => listing(7)],
    ['gives no reason', () => ({ nodes: [{ node: 0 }] })],
  ])('fails the decision when it %s', async (_, scaleIn) => {
    const c = scaling({ nodes: [node('a'), stays('b')] });
    expect(await c.scaleIn(1, { strategy: { name: 'rogue', scaleIn } })).toMatchObject({
      outcome: 'STRATEGY_FAILED',
      summary: expect.stringContaining('"rogue"'),
      removals: [],
    });
  });
});
