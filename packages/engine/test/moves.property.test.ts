import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ClusterState, Ledger } from '../src/index.js';
import { check, tally } from './support/arbitraries.js';
import { Backend } from './support/backend.js';
import { vm } from './support/builders.js';
import { cluster, figuresOf } from './support/cluster.js';
import { isValidStep, moveWorld } from './support/move-worlds.js';
import { dispatch, evacuate, queue, rebalance, variation } from './support/moves.js';

const emptied = fc.constantFrom([], [], ['a'], ['a', 'n2']);
const planOn = (c, nodeIds) => (nodeIds.length > 0 ? evacuate(c, nodeIds) : rebalance(c));
const withIds = ({ migrations }, prefix) =>
  migrations.map((move) => ({ ...move, id: `${prefix}-${move.workloadId}` }));

function blendedOf(nodes, workloads) {
  const loadOf = (node) =>
    workloads
      .filter(({ nodeId, state }) => nodeId === node.id && state === 'running')
      .reduce((sum, one) => sum + one.cpuCores / node.cpuCores + one.memoryMiB / node.memoryMiB, 0);
  return variation(nodes.map(loadOf));
}

describe('a plan', () => {
  it('is valid at every step, moves nothing twice, reports true figures and leaves the state alone', async () => {
    const counts = await tally(
      { world: moveWorld, nodeIds: emptied },
      200,
      async ({ world, nodeIds }) => {
        const c = cluster(world.inventory, world.policy);
        const before = figuresOf(c.state);
        const { migrations, stranded, after, outcome } = await planOn(c, nodeIds);
        expect(figuresOf(c.state)).toEqual(before);
        expect(new Set(migrations.map(({ workloadId }) => workloadId)).size).toBe(
          migrations.length,
        );

        const workloads = structuredClone(world.inventory.workloads);
        for (const step of new Set(migrations.map((move) => move.step))) {
          const moves = migrations.filter((move) => move.step === step);
          const party = moves.map(({ workloadId }) =>
            workloads.find(({ id }) => id === workloadId),
          );
          expect(isValidStep(world, workloads, party, moves[0].toNodeId)).toBe(true);
          party.forEach((one, at) => (one.nodeId = moves[at].toNodeId));
        }
        const staying = world.inventory.nodes.filter(
          ({ id, status }) => status === 'ready' && !nodeIds.includes(id),
        );
        expect(after.blended).toBeCloseTo(blendedOf(staying, workloads), 9);
        const left = workloads.filter(({ nodeId }) => nodeIds.includes(nodeId));
        const named = stranded.filter(({ nodeId }) => nodeIds.includes(nodeId));
        expect(new Set(named.map(({ workloadId }) => workloadId))).toEqual(
          new Set(left.map(({ id }) => id)),
        );
        return outcome;
      },
    );
    expect(Math.min(counts.DECIDED, counts.PARTIAL, counts.NO_FIT)).toBeGreaterThan(5);
  });

  it('does not depend on the order of the input', () =>
    check(
      { world: moveWorld, nodeIds: emptied },
      40,
      async ({ world: { inventory, policy }, nodeIds }) => {
        const reversed = Object.fromEntries(
          Object.entries(inventory).map(([key, list]) => [key, list.toReversed()]),
        );
        expect(await planOn(cluster(reversed, policy), nodeIds.toReversed())).toEqual(
          await planOn(cluster(inventory, policy), nodeIds),
        );
      },
    ));

  it('is carried out whole when nothing interferes', () =>
    check(
      { world: moveWorld, nodeIds: emptied, fresh: fc.boolean() },
      100,
      async ({ world, nodeIds, fresh }) => {
        const c = cluster(world.inventory, world.policy);
        const backend = new Backend(c);
        const moves = withIds(await planOn(c, nodeIds), 'd');
        await queue(c, moves);
        await backend.drain(fresh);
        const nodeOf = ({ workloadId }) =>
          backend.workloads.find(({ id }) => id === workloadId).nodeId;
        expect(moves.map(nodeOf)).toEqual(moves.map(({ toNodeId }) => toNodeId));
      },
    ));
});

describe('placements, plans, moves and snapshots in any order', () => {
  const event = fc.record({
    kind: fc.constantFrom(
      'place',
      'plan',
      'execute',
      'dispatch',
      'dispatch',
      'end',
      'end',
      'observe',
    ),
    pick: fc.integer({ min: 1, max: 8 }),
    nodeIds: emptied,
    ending: fc.record({
      lands: fc.constantFrom(true, true, false),
      known: fc.constantFrom(true, true, false),
      seenFirst: fc.boolean(),
    }),
  });
  const events = fc.array(event, { minLength: 25, maxLength: 25 });

  it('overfill no node, leave no queue stuck, and equal a state rebuilt from a checkpoint', async () => {
    const counts = await tally({ world: moveWorld, events }, 80, async (given) => {
      const c = cluster(given.world.inventory, given.world.policy);
      const backend = new Backend(c);
      let plan = await rebalance(c);
      let started = false;
      for (const [at, { kind, pick, nodeIds, ending }] of given.events.entries()) {
        const running = backend.running();
        if (kind === 'plan') plan = await planOn(c, nodeIds);
        if (kind === 'execute') await queue(c, withIds(plan, at), { decisionId: `${at}` });
        if (kind === 'dispatch')
          started = Object.values(await dispatch(c)).includes('RUNNING') || started;
        if (kind === 'end' && running.length > 0)
          backend.finish(running[pick % running.length], ending);
        if (kind === 'observe') backend.observe();
        if (kind === 'place') {
          const held = c.reservations.get(
            await c.reserve(vm(`new${at}`, { memoryMiB: pick, extra: { gpu: 0 } })),
          );
          if (held) backend.promised.push({ ...held.workload, nodeId: held.nodeId });
        }
        expect(backend.overfullNodes()).toEqual([]);
        const { index, observedAt, ledger } = c.state;
        const restored = new Ledger(JSON.parse(JSON.stringify(ledger.checkpoint())));
        expect(figuresOf(new ClusterState(index, observedAt, restored))).toEqual(
          figuresOf(c.state),
        );
      }
      backend.observe();
      await backend.drain(true);
      expect([...c.state.ledger.moves.values()]).toEqual([]);
      return started ? 'moved' : 'idle';
    });
    expect(counts.moved).toBeGreaterThan(30);
  });
});
