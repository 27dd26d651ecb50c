import { deepStrictEqual } from 'node:assert';
import { compareIds } from '@berth/sdk';
import { expect, it } from 'vitest';
import { tally } from './support/arbitraries.js';
import { figuresOf } from './support/cluster.js';
import {
  allFit,
  canPack,
  hasSplitGroup,
  hosted,
  isDisplaced,
  shrinkable,
  upTo,
} from './support/scale-worlds.js';
import { removed, scaling } from './support/scaling.js';

const RUNS = 300;
const given = { inventory: shrinkable, count: upTo(4, 1) };
const NO_COOLDOWN = { scaleIn: { cooldownSeconds: 0 } };
const figures = ({ state }) => figuresOf(state, [null, 't'], ['g', 'h', 'i']);

function without(snapshot, goneIds) {
  const moves = (one) => goneIds.includes(one.nodeId) && isDisplaced(one);
  const everyone = hosted(snapshot);
  return {
    guests: everyone.filter(moves),
    hosts: snapshot.nodes.filter(({ id, status }) => status === 'ready' && !goneIds.includes(id)),
    residents: everyone.filter((one) => !moves(one)),
  };
}

function expectValid(snapshot, removals, modes?) {
  const { guests, hosts, residents } = without(snapshot, removed({ removals }));
  const homes = new Map(removals.flatMap((one) => one.homes).map((h) => [h.workloadId, h.nodeId]));
  expect([...homes.keys()].sort(compareIds)).toEqual(guests.map(({ id }) => id));
  const movers = guests.map((one) => ({
    ...one,
    host: hosts.find(({ id }) => id === homes.get(one.id)),
  }));
  expect(movers.every(({ host }) => host)).toBe(true);
  expect(allFit(movers, residents, modes)).toBe(true);
}

it('gives homes that are valid together, and skips a node only when there is no packing', async () => {
  const seen = await tally(given, RUNS, async ({ inventory, count }) => {
    const c = scaling(inventory);
    const { snapshot } = c.state;
    const answer = await c.scaleIn(count);
    const isSplit = hasSplitGroup(snapshot);
    expectValid(snapshot, answer.removals, { apart: true, together: !isSplit });
    if (isSplit) return 'split';

    const chosen = [];
    for (const { id, status, poolId, protected: isProtected } of snapshot.nodes) {
      if (chosen.length === count || status !== 'ready' || isProtected) continue;
      const { guests, hosts, residents } = without(snapshot, [...chosen, id]);
      const left = hosts.filter((host) => host.poolId === 'p').length;
      if (poolId === 'p' && left < snapshot.pools[0].minNodes) continue;
      if (canPack(guests, hosts, residents)) chosen.push(id);
    }
    expect(removed(answer)).toEqual(chosen);
    expect(answer.outcome).toBe(
      chosen.length === count ? 'DECIDED' : chosen.length > 0 ? 'PARTIAL' : 'NO_FIT',
    );
    return answer.outcome;
  });
  for (const outcome of ['DECIDED', 'PARTIAL', 'NO_FIT']) expect(seen[outcome]).toBeGreaterThan(10);
});

it('leaves the state as it was, ignores the order of input, and passes its own plan', async () => {
  const seen = await tally(given, RUNS, async ({ inventory, count }) => {
    const c = scaling(inventory);
    const before = figures(c);
    const answer = await c.scaleIn(count);
    const { nodes, workloads } = inventory;
    const reversed = { ...inventory, nodes: nodes.toReversed(), workloads: workloads.toReversed() };
    deepStrictEqual(await scaling(reversed).scaleIn(count), answer);
    deepStrictEqual(
      await c.verifyRemovals(answer),
      answer.removals.map(({ homes }) => ({ homes })),
    );
    deepStrictEqual(figures(c), before);

    const { ids } = await c.remove(answer, 'berth');
    const cordoned = (one) => (removed(answer).includes(one.id) ? { status: 'cordoned' } : {});
    c.observe({ nodes: nodes.map((one) => ({ ...one, ...cordoned(one) })) });
    const charged = figures(c);
    for (const id of ids) expect(await c.lookAgain(id)).toHaveProperty('homes');
    deepStrictEqual(figures(c), charged);
    return ids.length > 1 ? 'several' : 'few';
  });
  expect(seen.several).toBeGreaterThan(50);
});

it('never promises room twice over several plans, and equals a state rebuilt from JSON', async () => {
  const seen = await tally({ ...given, cancelled: upTo(3) }, RUNS, async (world) => {
    const c = scaling(world.inventory, NO_COOLDOWN);
    const early = await c.scaleIn(world.count, { nodeSelector: { rack: 'r2' } });
    const { ids } = await c.remove(await c.scaleIn(1));
    await c.remove(early);
    if (world.cancelled === 0 && ids.length > 0) c.endRemoval(ids[0], 'CANCELLED');
    await c.remove(await c.scaleIn(world.count));

    const { snapshot, ledger } = c.state;
    const removals = [...ledger.removals.values()];
    expect(new Set(removed({ removals })).size).toBe(removals.length);
    expectValid(snapshot, removals, { apart: true });
    const { hosts } = without(snapshot, removed({ removals }));
    const inPool = (all) => all.filter(({ poolId }) => poolId === 'p').length;
    const least = inPool(removals) > 0 ? snapshot.pools[0].minNodes : 0;
    expect(inPool(hosts)).toBeGreaterThanOrEqual(least);

    const again = c.rebuilt();
    deepStrictEqual(figures(again), figures(c));
    deepStrictEqual(await again.scaleIn(4), await c.scaleIn(4));
    return new Set(removals.map(({ decisionId }) => decisionId)).size;
  });
  expect(seen[2]).toBeGreaterThan(30);
});
