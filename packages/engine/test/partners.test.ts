import { describe, expect, it } from 'vitest';
import { node, nodeWithFree, rules, shared, SOFT, together } from './support/builders.js';
import { cluster } from './support/cluster.js';
import {
  ballast,
  evacuate,
  heldOf,
  nodes,
  rebalance,
  routesOf,
  sized,
  strandedOf,
} from './support/moves.js';

const G = rules(together('g'));
const pair = (second = {}, first = {}, more = {}) =>
  cluster({
    nodes: nodes('a', 'b'),
    workloads: [
      sized('1', 'a', 8, { ...G, ...first }),
      sized('2', 'a', 8, { ...G, ...second }),
      ballast('a', 16),
    ],
    ...more,
  });

describe('partners', () => {
  it('move in one step, and each counts toward maxMigrations', async () => {
    expect((await rebalance(pair())).migrations).toMatchObject([
      { step: 1, workloadId: '1', rationale: expect.stringContaining('as one with 2') },
      { step: 1, workloadId: '2', rationale: expect.stringContaining('as one with 1') },
    ]);
    expect(routesOf(await rebalance(pair(), { maxMigrations: 1 }))).toEqual([]);
  });

  it('take a stopped one along', async () => {
    expect(routesOf(await rebalance(pair({}, { state: 'stopped' })))).toEqual(['1>b', '2>b']);
  });

  it('stay with a pinned one', async () => {
    expect(heldOf(await rebalance(pair({ pinned: true }))).PARTNER_STAYS).toEqual(['1']);
    expect(strandedOf(await evacuate(pair({ pinned: true })))).toEqual([
      '1 PARTNER_STAYS',
      '2 PINNED',
      'on-a PINNED',
    ]);
  });

  it('are linked through other groups, but not across tenants', async () => {
    const workloads = [
      sized('1', 'a', 1, G),
      sized('2', 'a', 1, rules(together('g'), together('h'))),
      sized('3', 'a', 1, rules(together('h'))),
      sized('4', 'a', 1, { ...G, tenant: 't' }),
    ];
    const { migrations } = await evacuate(pair({}, {}, { workloads }));
    expect(migrations.map(({ step }) => step)).toEqual([1, 1, 1, 2]);
  });

  it('need room for all, and cores for the widest', async () => {
    const to = async (b) => routesOf(await evacuate(pair({}, {}, { nodes: [node('a'), b] })));
    expect(await to(nodeWithFree('b', 16, { cpuCores: 2 }))).toEqual(['1>b', '2>b']);
    expect(await to(nodeWithFree('b', 15))).toEqual([]);
  });

  it('keep to each one’s selector', async () => {
    expect(strandedOf(await evacuate(pair({ nodeSelector: { ssd: '1' } })))).toContain('1 NO_HOME');
  });

  it('need a storage that takes each one’s kind', async () => {
    const container = {
      kind: 'container',
      state: 'stopped',
      disks: [{ sizeGiB: 1, storage: 's' }],
    };
    const under = async (accepts) =>
      routesOf(await evacuate(pair(container, {}, { storages: [shared('s', 9, { accepts })] })));
    expect(await under(['container'])).toEqual(['1>b', '2>b']);
    expect(await under(['vm'])).toEqual([]);
  });

  it('by a soft rule move as one, and part only when they have to go', async () => {
    const soft = rules(together('g', SOFT));
    expect(routesOf(await rebalance(pair(soft, soft)))).toEqual(['1>b', '2>b']);
    const c = pair({ ...soft, pinned: true }, soft);
    expect([routesOf(await rebalance(c)), routesOf(await evacuate(c))]).toEqual([[], ['1>b']]);
  });

  it('of a system workload are not forgotten in an evacuation', async () => {
    expect(strandedOf(await evacuate(pair({}, { system: true })))).toContain('2 NO_HOME');
  });
});
