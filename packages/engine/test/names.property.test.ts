// Runs each random cluster twice: once with its names as ids, and once with ids that no sentence may contain.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { relieve } from '../../../plugins/strategy-relieve/src/index.js';
import * as engine from '../src/index.js';
import { guest, node, vm } from './support/builders.js';
import { cluster, emptiest, pluginsOf, spec } from './support/cluster.js';
import { moveWorld } from './support/move-worlds.js';
import { dispatch, evacuate, execute, plain } from './support/moves.js';
import { growable, oneOf, shrinkable } from './support/scale-worlds.js';
import { firstOffer, inIdOrder, scaling } from './support/scaling.js';

const MARK = 'ID#';
/** Such ids sort as their names do, so that ties fall alike in both runs. */
const marked = (name) => MARK + name;
const same = (name) => name;

function withIds({ nodes, workloads, storages = [], ...rest }, idOf) {
  return {
    ...rest,
    nodes: nodes.map((one) => ({ ...one, id: idOf(one.id), name: one.id })),
    storages: storages.map((one) => ({ ...one, nodeIds: one.nodeIds.map(idOf) })),
    workloads: workloads.map((one, at) => ({
      ...one,
      id: idOf(one.id),
      name: one.id,
      nodeId: idOf(one.nodeId),
      ...(at === 3 && { replicaNodeIds: [idOf(nodes.at(-2)?.id ?? one.nodeId)] }),
      ...(at === 5 && { unchecked: ['host ports'] }),
    })),
  };
}

/** Every text that is not in a field for ids. A why-not's `workload` is one. */
function textsIn(value, field = '') {
  if (/^(id|workload)$|Ids?$|Name$|Names$/.test(field)) return [];
  if (typeof value === 'string') return [value];
  if (Object(value) !== value) return [];
  return Object.entries(value).flatMap(([key, inner]) => textsIn(inner, key));
}

/** The ids in an answer that a client would show for want of a name. */
function unnamedIn(value) {
  if (Object(value) !== value) return [];
  return Object.entries(Array.isArray(value) ? value : engine.withNames(value)).flatMap(
    ([key, inner]) => {
      if (/Names?$/.test(key)) return [inner].flat().filter((name) => name?.includes(MARK));
      return key === 'existing' ? [] : unnamedIn(inner);
    },
  );
}

/** What may happen to a cluster between a plan and its steps. */
const UPSETS = {
  nothing: () => ({}),
  'a workload goes': ({ workloads }) => ({ workloads: workloads.slice(1) }),
  'workloads shift': ({ nodes, workloads }) => ({
    workloads: workloads.map((one, at) => ({ ...one, nodeId: nodes[at % 2].id })),
  }),
  'workloads are locked': ({ workloads }) => ({
    workloads: workloads.map((one) => ({ ...one, lock: 'backup' })),
  }),
  'nodes fail': ({ nodes }) => ({
    nodes: nodes.map((one, at) => (at > 0 ? { ...one, status: 'offline' } : one)),
  }),
  'the last node goes': ({ nodes, workloads, storages }) => ({
    nodes: nodes.slice(0, -1),
    storages: storages.slice(0, -1),
    workloads: workloads
      .filter(({ nodeId }) => nodeId !== nodes.at(-1).id)
      .map((one) => ({ ...one, replicaNodeIds: undefined })),
  }),
};

async function story(world, idOf) {
  const { kind, strategy, upset, isEarly, leftDown, spareNodes } = world;
  const inventory = withIds(world.inventory, idOf);
  const c = scaling(inventory, { ...world.policy, spareNodes });
  const [answers, told] = [[], []];
  const record = c.record.bind(c);
  c.record = (events) => (told.push(events), record(events));
  const everyNode = [...inventory.nodes.keys()];

  const wanted = [spec(vm('new', { memoryMiB: 3 }))];
  const resized = [{ ...wanted[0], existingId: inventory.workloads[0].id, allowMove: true }];
  const isResizable = inventory.workloads[0].state !== 'finished';
  for (const workloads of isResizable ? [wanted, resized] : [wanted]) {
    for (const whyNotNode of everyNode) {
      const context = { ...c.context(), whyNotNode };
      const { result } = await engine.decide('PLACE', context, pluginsOf({ strategy: emptiest }), {
        workloads,
      });
      answers.push(result.answer);
      told.push(result.verdicts);
    }
  }
  answers.push(await c.capacity(vm('new', { memoryMiB: 3 })));
  told.push(engine.spareNodeWarnings(c.context()));

  const request = {
    REBALANCE: { threshold: 0, margin: 0 },
    EVACUATE: { nodeIds: [inventory.nodes[0].name] },
    SCALE_IN: { count: 2 },
    SCALE_OUT: {},
  }[kind];
  const plugins = pluginsOf({ strategy });
  const ask = async () => (await engine.decide(kind, c.context(), plugins, request)).result.answer;
  const answer = await ask();
  const plan = { kind, request: { clusterId: 'c', ...request }, answer };
  for (const at of everyNode)
    told.push(await engine.whyNot(c.context(), plugins, plan, { node: at }));

  const beUpset = () => c.observe(UPSETS[upset](inventory));
  if (isEarly) beUpset();
  await execute(c, kind, request, answer, { strategy });
  await dispatch(c);
  if (kind !== 'EVACUATE') answers.push(await ask());
  if (!isEarly) beUpset();
  const { moves, removals } = c.state.ledger;
  for (let round = 0; round < 3; round++) {
    for (const move of [...moves.values()].filter(({ status }) => status === 'RUNNING'))
      c.record(engine.endMove(c.context(), move, { status: 'FAILED', reason: null, leftDown }));
    await dispatch(c);
  }
  for (const { id } of [...removals.values()].filter(({ status }) => status === 'RUNNING')) {
    told.push((await c.lookAgain(id)).reason);
    c.endRemoval(id, 'FAILED');
  }
  answers.push(answer, await c.scaleIn(1));
  return { texts: textsIn([answers, told]), answers };
}

const asking = (worlds, kind, ...strategies) =>
  fc
    .record({
      world: worlds,
      strategy: oneOf(...strategies),
      upset: oneOf(...Object.keys(UPSETS).slice(0, kind === 'SCALE_OUT' ? 2 : undefined)),
      isEarly: fc.boolean(),
      leftDown: fc.boolean(),
      spareNodes: oneOf(0, 0, 1),
    })
    .map(({ world, ...rest }) => ({ ...world, ...rest, kind }));

const hypervisors = moveWorld.map(({ inventory, policy }) => ({
  inventory,
  policy: { ...policy, fit: { by: 'use' }, migration: { localDisks: true } },
}));
const bare = (inventories) => inventories.map((inventory) => ({ inventory }));

it.each([
  ['a rebalance', asking(hypervisors, 'REBALANCE', plain, relieve)],
  ['an evacuation', asking(hypervisors, 'EVACUATE', plain, relieve)],
  ['a scale-in that moves work', asking(hypervisors, 'SCALE_IN', inIdOrder)],
  ['a scale-in that drains', asking(bare(shrinkable), 'SCALE_IN', inIdOrder)],
  ['a scale-out', asking(bare(growable), 'SCALE_OUT', firstOffer)],
])('no sentence of a placement, of %s or of its failure has an id', async (_, worlds) => {
  const property = fc.asyncProperty(worlds, async (world) => {
    const { texts, answers } = await story(world, marked);
    expect(texts.filter((text) => text.includes(MARK))).toEqual([]);
    expect(unnamedIn(answers)).toEqual([]);
    expect(texts).toEqual((await story(world, same)).texts);
  });
  await fc.assert(property, {
    seed: 1,
    numRuns: Number(process.env.RUNS ?? 40),
    endOnFailure: true,
  });
});

describe('a name that is shared', () => {
  const inventory = {
    nodes: [
      node('1', { name: 'twin' }),
      node('2', { name: 'twin' }),
      node('3', { name: 'only' }),
      node('4', { name: '1' }),
    ],
    workloads: [
      guest('101', '3', { name: 'web', pinned: true }),
      guest('102', '1', { name: 'web' }),
      guest('103', '3', { name: 'db', pinned: true }),
      guest('104', '3', { name: 'db', state: 'finished' }),
    ],
  };

  it('is followed by the id, unless the namesake is finished', async () => {
    const c = cluster(inventory);
    const names = [0, 1, 2, 3].map((at) => c.state.index.nodeName(at));
    expect(names).toEqual(['twin (1)', 'twin (2)', 'only', '1 (4)']);
    expect((await evacuate(c, ['only'])).summary).toBe(
      'Nothing can move, which leaves 2 workloads on only, unable to move: web (101), db.',
    );
  });

  it('is refused as an argument, and loses to an id', async () => {
    const c = cluster(inventory);
    expect(() => c.cordon('twin')).toThrow('2 nodes are named "twin"; give one of the ids 1, 2');
    expect(c.cordon('1')).toMatchObject([{ nodeId: '1' }]);
    await expect(evacuate(c, ['only', '3'])).rejects.toThrow('names a node twice');
  });
});

it('an evacuation by name empties the node that had the name when it was planned', async () => {
  const named = (...names) => names.map((name, at) => node(`n${at}`, { name }));
  const c = cluster({ nodes: named('old', 'other'), workloads: [guest('100', 'n0')] });
  const answer = await evacuate(c, ['old']);
  c.observe({ nodes: named('renamed', 'old') });
  await execute(c, 'EVACUATE', { nodeIds: ['old'] }, answer);
  expect([...c.state.ledger.cordons.keys()]).toEqual(['n0']);
});
