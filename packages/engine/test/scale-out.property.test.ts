import { deepStrictEqual } from 'node:assert';
import { compareIds } from '@berth/sdk';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { check, tally } from './support/arbitraries.js';
import { vm } from './support/builders.js';
import { figuresOf } from './support/cluster.js';
import { allFit, growable, hasSplitGroup, hosted, oneOf, upTo } from './support/scale-worlds.js';
import { scaling } from './support/scaling.js';

const RUNS = 250;

it('accounts for each workload once, on nodes that take them all, within the limits', async () => {
  const seen = await tally({ inventory: growable }, RUNS, async ({ inventory }) => {
    const c = scaling(inventory);
    const { snapshot } = c.state;
    const answer = await c.scaleOut();
    const [{ flavors, maxNodes = Infinity }] = snapshot.pools;
    const on = (host, name) => ({ ...snapshot.pending.find((one) => one.name === name), host });

    const movers = answer.setAside.map(({ workload, nodeId }) =>
      on(
        snapshot.nodes.find(({ id, status }) => id === nodeId && status === 'ready'),
        workload,
      ),
    );
    for (const { flavorId, count, packing } of answer.orders) {
      const flavor = flavors.find(({ id }) => id === flavorId);
      expect(count).toBe(packing.length);
      expect(count).toBeLessThanOrEqual(flavor.maxNodes ?? Infinity);
      for (const names of packing) {
        const host = { ...flavor };
        movers.push(...names.map((name) => on(host, name)));
      }
    }
    expect(answer.orders.flatMap(({ packing }) => packing).length).toBeLessThanOrEqual(maxNodes);
    const modes = { apart: true, together: !hasSplitGroup(snapshot) };
    expect(allFit(movers, hosted(snapshot), modes)).toBe(true);
    expect(
      [...movers.map(({ name }) => name), ...answer.unhoused.map((one) => one.workload)].sort(
        compareIds,
      ),
    ).toEqual(snapshot.pending.map(({ name }) => name));
    return answer.outcome;
  });
  expect(seen.STRATEGY_FAILED).toBeUndefined();
  expect(Math.min(seen.DECIDED, seen.PARTIAL, seen.NO_FIT)).toBeGreaterThan(10);
});

it('passes its own plan, and then buys nothing for the same workloads, also after a restart', async () => {
  const seen = await tally({ inventory: growable }, RUNS, async ({ inventory }) => {
    const c = scaling(inventory);
    const before = figuresOf(c.state);
    const answer = await c.scaleOut();
    const reversed = {
      ...inventory,
      pending: inventory.pending.toReversed(),
      pools: inventory.pools.map((pool) => ({ ...pool, flavors: pool.flavors.toReversed() })),
    };
    deepStrictEqual(await scaling(reversed).scaleOut(), answer);
    expect((await c.order(answer)).stale).toEqual([]);
    deepStrictEqual(figuresOf(c.state), before);

    const second = await c.scaleOut();
    expect(answer.unhoused.length > 0 || second.outcome === 'NOTHING_TO_DO').toBe(true);
    expect(second.setAside.map(({ workload }) => workload)).toEqual(
      expect.arrayContaining(answer.orders.flatMap(({ packing }) => packing.flat())),
    );
    deepStrictEqual(await c.rebuilt().scaleOut(), second);
    expect((await c.order(answer)).stale).toHaveLength(answer.orders.length);
    return answer.outcome;
  });
  expect(seen.DECIDED).toBeGreaterThan(30);
});

const FLAVOR = { cpuCores: 4, memoryMiB: 8192, extra: { gpu: 1 } };
const UNUSABLE = [{ status: 'joining' }, { taints: [{ key: 'starting' }] }, { extra: {} }];
const step = fc.record({
  does: oneOf('order', 'order', 'show', 'show', 'show', 'finish', 'finish'),
  flavorId: oneOf('a', 'a', 'b'),
  pick: upTo(5),
});

it('counts each node once, however concurrent orders are delivered, and forgets them all', () =>
  check({ steps: fc.array(step, { minLength: 6, maxLength: 16 }) }, 50, async ({ steps }) => {
    const flavors = ['a', 'b'].map((id) => ({ id, ...FLAVOR, labels: { kind: id } }));
    const c = scaling({ pools: [{ id: 'p', flavors }] });
    const [machines, pending] = [[], []];
    const show = () =>
      c.observe({
        pending,
        nodes: machines
          .filter(({ shown }) => shown)
          .map(({ id, flavorId, flaw }) => {
            return { id, ...FLAVOR, poolId: 'p', flavorId, labels: { kind: flavorId }, ...flaw };
          }),
      });
    const podFor = (flavorId) =>
      vm(`pod${pending.length}`, { ...FLAVOR, nodeSelector: { kind: flavorId } });

    for (const { does, flavorId, pick } of steps) {
      if (does === 'order') {
        for (let nth = 0; nth <= pick % 2; nth++) {
          pending.push(podFor(flavorId));
          machines.push({ id: `${(pick * 7 + nth) % 5}-${machines.length}`, flavorId });
        }
        show();
        await c.buy();
      } else {
        const open = machines.filter(({ shown, flaw }) => (does === 'show' ? !shown : flaw));
        const flaw = does === 'show' ? UNUSABLE[pick] : undefined;
        Object.assign(open[pick % open.length] ?? {}, { shown: true, flaw });
        show();
      }
      expect(c.poolSize()).toBe(machines.length);
      expect((await c.scaleOut()).outcome).toBe('NOTHING_TO_DO');
      const oneMore = await c.rebuilt().scaleOut({ workloads: [...pending, podFor('a')] });
      expect(oneMore.orders).toMatchObject([{ count: 1 }]);
    }

    for (const machine of machines) Object.assign(machine, { shown: true, flaw: undefined });
    show();
    const orders = [...c.state.ledger.orders.values()];
    expect(orders.filter(({ status }) => status !== 'SUCCEEDED')).toEqual([]);
    expect(orders.flatMap(({ nodeIds }) => nodeIds).sort(compareIds)).toEqual(
      machines.map(({ id }) => id).sort(compareIds),
    );
    c.observe({ pending: [] });
    expect(c.state.ledger.orders.size).toBe(0);
  }));
