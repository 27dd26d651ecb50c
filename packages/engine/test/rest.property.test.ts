// The schedules for growing and shrinking, all on at once, against a scheduler that does not follow Berth's packing.
import { expect, test } from 'vitest';
import * as engine from '../src/index.js';
import { apart, GiB, rules, vm } from './support/builders.js';
import { consolidating, nodeOf, priced } from './support/consolidating.js';
import { randomOf } from './support/random.js';

const ROUND_SECONDS = 300;
const [ROUNDS, QUIET_ROUNDS] = [90, 30];
const POLICY = {
  consolidate: { disruptionHours: 0.1, schedule: { maxShare: 0.3 } },
  scaleIn: { schedule: { intervalSeconds: ROUND_SECONDS, holdRounds: 2, threshold: 0.8 } },
};

async function run(seed) {
  const { next, pick, chance } = randomOf(seed);
  const flavors = [
    priced('small', 1 + next()),
    priced('medium', 2 + next()),
    priced('large', 3 + 3 * next()),
  ];
  const pods = Array.from({ length: 14 }, (_, at) => ({
    spec: vm(`pod${at}`, {
      cpuCores: pick([0.5, 1, 2, 3, 3.5]),
      memoryMiB: pick([1, 4, 10]) * GiB,
      ...(at < 3 && rules(apart('db'))),
    }),
    // Berth is not told of this rule, so it may well count on room that the pod cannot use.
    isLoner: seed % 2 === 0 && at > 11,
    node: undefined,
  }));
  let count = 0;
  const newNode = (flavorId) => nodeOf(`n${count++}`, flavorId);
  let nodes = Array.from({ length: 8 }, () => newNode(pick(flavors).id));
  const c = consolidating({ pools: [{ id: 'p', flavors }] }, POLICY);

  const on = (node) => pods.filter((pod) => pod.node === node);
  const freeOn = (node, size) => on(node).reduce((free, { spec }) => free - spec[size], node[size]);
  const takes = (node, { spec, isLoner }) =>
    ['cpuCores', 'memoryMiB'].every((size) => spec[size] <= freeOn(node, size)) &&
    !on(node).some((other) => (spec.affinity && other.spec.affinity) || (isLoner && other.isLoner));
  function schedule() {
    for (const pod of pods.filter(({ node }) => !nodes.includes(node))) {
      const emptiestFirst = nodes.toSorted((a, b) => freeOn(b, 'cpuCores') - freeOn(a, 'cpuCores'));
      pod.node = emptiestFirst.find((node) => takes(node, pod));
    }
    c.observe(
      {
        nodes,
        workloads: pods.flatMap(({ spec, node }) =>
          node ? { ...spec, id: spec.name, nodeId: node.id } : [],
        ),
        pending: pods.flatMap(({ spec, node }) => (node ? [] : spec)),
      },
      ROUND_SECONDS,
    );
  }

  const memory = { consolidate: {}, scaleIn: {} };
  const started = (section, plan) =>
    (memory[section].growth = engine.withShrinking(c.context(), memory[section].growth, plan));
  async function consolidate() {
    const begun = engine.beginConsolidating(c.context(), memory.consolidate);
    const { request, memory: after } = begun.request
      ? engine.concludeSurvey(c.context(), begun.memory, await c.consolidate(begun.request))
      : begun;
    memory.consolidate = after;
    const plan = request && (await c.consolidate(request));
    if (!plan?.removals.length) return;
    started('consolidate', plan);
    expect([plan.saving > 0, (await c.carryOut(plan)).stale]).toEqual([true, []]);
  }
  async function scaleIn() {
    const { low, memory: after } = engine.lowPools(c.context(), memory.scaleIn);
    memory.scaleIn = after;
    const plan = low[0] && !low[0].obstacle && (await c.scaleIn(low[0].count));
    if (!plan?.removals?.length) return;
    started('scaleIn', plan);
    await c.remove(plan);
  }

  const acted = [];
  for (let round = 0; round < ROUNDS; round++) {
    schedule();
    await c.dispatch();
    // Someone adds a node for a pod that Berth believes to have room.
    const isStuck = c.state.snapshot.pending.length > 0 && (await c.buy()).ids.length === 0;
    if (isStuck) nodes = [...nodes, newNode('small')];
    await consolidate();
    if (seed % 3 === 0) await scaleIn();
    const { orders, removals } = c.state.ledger;
    for (const action of [...orders.values(), ...removals.values()]) {
      if (action.status !== 'AWAITING_CLIENT') continue;
      acted.push(round);
      if (action.nodeId) nodes = nodes.filter(({ id }) => id !== action.nodeId);
      else if (chance(0.2))
        c.endOrder(action.id, { outOfCapacity: action.source === 'replacement' });
      else nodes = [...nodes, ...action.packing.map(() => newNode(action.flavorId))];
    }
  }
  return { acted, pending: c.state.snapshot.pending, setbacks: memory.consolidate.growth.setbacks };
}

test('a steady load comes to rest, with all of its work placed', async () => {
  let setbacks = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const { acted, pending, ...end } = await run(seed);
    expect({
      seed,
      pending,
      late: acted.filter((round) => round >= ROUNDS - QUIET_ROUNDS),
    }).toEqual({ seed, pending: [], late: [] });
    expect(acted).not.toEqual([]);
    setbacks += end.setbacks.length;
  }
  expect(setbacks).toBeGreaterThan(0);
});

test('a pool does not shrink beside work that could use it, nor just after growth', () => {
  const nodes = [nodeOf('a', 'small'), nodeOf('b', 'small')];
  const c = consolidating({ nodes }, { scaleIn: { schedule: { holdRounds: 1 } } });
  let memory = {};
  const obstacleAfter = (changes, seconds = 60) => {
    c.observe(changes, seconds);
    const round = engine.lowPools(c.context(), memory);
    memory = JSON.parse(JSON.stringify(round.memory));
    return round.low[0].obstacle;
  };
  expect(obstacleAfter({ pending: [vm('huge', { cpuCores: 64 })] })).toBeUndefined();
  expect(obstacleAfter({ pending: [vm('job')] })).toBe('job is pending, and could use the room');
  expect(obstacleAfter({}, 3600)).toBeUndefined();
  expect(obstacleAfter({ nodes: [...nodes, nodeOf('c', 'small')], pending: [] })).toContain(
    'just grown',
  );
  expect(obstacleAfter({})).toBeUndefined();
});
