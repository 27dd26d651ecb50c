// No built-in strategy can break the safe limits. The rules here share no code with the engine.
import * as engine from '@berth/engine';
import { parseInput, parseInventory, workloadSpecSchema } from '@berth/sdk';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { loadStrategies } from '../src/index.js';

const registry = await loadStrategies({ specifiers: [], folder: import.meta.dirname });
afterAll(() => registry.close());
const answering = (question) =>
  [...registry.strategies.byName.values()].filter((one) => one[question]).map(({ name }) => name);

const GiB = 1024;
const NOISE = 1e-9;
const policy = parseInput(engine.policySchema, {});
const between = (min, max) => fc.noBias(fc.integer({ min, max }));
const oneOf = (...values) => fc.noBias(fc.constantFrom(...values));
const sum = (items, amountOf) => items.reduce((total, item) => total + amountOf(item), 0);

const size = fc.record({
  cpuCores: oneOf(1, 2, 4, 8),
  memoryMiB: oneOf(2, 4, 8, 16, 24).map((gib) => gib * GiB),
});
const guest = fc.record({
  size,
  node: between(0, 11),
  cpu: between(0, 100),
  memory: oneOf(10, 50, 100, 100),
  state: oneOf('running', 'running', 'running', 'running', 'stopped'),
  tie: oneOf(
    ...Array.from({ length: 12 }, () => ({})),
    { pinned: true },
    { lock: 'backup' },
    { disks: [{ sizeGiB: 1, storage: 'lvm' }] },
  ),
});
const host = fc.record({
  cpuCores: oneOf(8, 16, 32),
  memoryMiB: oneOf(32, 64, 128).map((gib) => gib * GiB),
  zone: oneOf('x', 'y'),
});

const cluster = fc
  .tuple(
    fc.array(host, { minLength: 2, maxLength: 5 }),
    fc.array(guest, { minLength: 8, maxLength: 24, size: 'max' }),
  )
  .map(([hosts, guests]) => {
    const nodes = hosts.map((fields, at) => ({ ...fields, id: `n${at}` }));
    const workloads = guests.map(
      ({ size: { cpuCores, memoryMiB }, node, cpu, memory, state, tie }, at) => ({
        id: `w${at}`,
        nodeId: `n${node % nodes.length}`,
        cpuCores,
        memoryMiB,
        state,
        usedCpuCores: (cpuCores * cpu) / 100,
        usedMemoryMiB: (memoryMiB * memory) / 100,
        ...tie,
      }),
    );
    return {
      nodes,
      workloads,
      storages: nodes.map(({ id }) => ({ id: 'lvm', nodeIds: [id], totalGiB: 100 })),
    };
  });

const contextOf = (inventory) => ({
  state: new engine.ClusterState(new engine.SnapshotIndex(parseInventory(inventory)), 0),
  policy,
  now: 0,
  tenant: null,
});
const pluginsFor = (question, name) => registry.pluginsFor(question, policy, { name });

const LIMITS = { promised: 1, memory: 0.9, cpu: 1 };

function sharesOf({ nodes }, workloads, nodeId) {
  const { cpuCores, memoryMiB } = nodes.find(({ id }) => id === nodeId);
  const running = workloads.filter((one) => one.nodeId === nodeId && one.state === 'running');
  return {
    promised: sum(running, (one) => one.memoryMiB) / memoryMiB,
    memory: sum(running, (one) => one.usedMemoryMiB) / memoryMiB,
    cpu: sum(running, (one) => one.usedCpuCores) / cpuCores,
  };
}
const passedBy = (shares) =>
  Object.keys(LIMITS).filter((limit) => shares[limit] > LIMITS[limit] + NOISE);
const moved = (workloads, workloadId, nodeId) =>
  workloads.map((one) => (one.id === workloadId ? { ...one, nodeId } : one));

/** The shares that each node which could physically hold `workload` would have with it. */
function optionsFor(inventory, others, workload) {
  return inventory.nodes
    .filter(({ id, cpuCores }) => id !== workload.nodeId && workload.cpuCores <= cpuCores)
    .map(({ id }) => ({ id, ...sharesOf(inventory, [...others, { ...workload, nodeId: id }], id) }))
    .filter(({ memory }) => memory <= 1 + NOISE);
}

/** Each limit in turn is kept if any node that is left keeps it. */
function expectBestKept(options, nodeId) {
  let left = options;
  for (const limit of Object.keys(LIMITS)) {
    const keeping = left.filter((shares) => !passedBy(shares).includes(limit));
    if (keeping.length > 0) left = keeping;
  }
  expect(left.map(({ id }) => id)).toContain(nodeId);
  return left.length < options.length;
}

/** Counts what the property returns, so that a test can tell that its cases bite. */
async function tally(arbitrary, property) {
  const seen = {};
  const note = (what) => (seen[what] = (seen[what] ?? 0) + 1);
  await fc.assert(
    fc.asyncProperty(arbitrary, (given) => property(given, note)),
    { seed: 20_261_229, numRuns: 250 },
  );
  return seen;
}

const ask = async (...question) => (await engine.decide(...question)).result;

describe('with no configuration', () => {
  it.each(answering('place'))(
    '%s promises memory once, and keeps to the load limits while any node does',
    async (name) => {
      const seen = await tally(
        fc.tuple(cluster, fc.array(size, { minLength: 3, maxLength: 3 })),
        async ([inventory, sizes], note) => {
          const context = contextOf(inventory);
          const workloads = [...inventory.workloads];
          for (const [at, fields] of sizes.entries()) {
            const workload = parseInput(workloadSpecSchema, { name: `new${at}`, ...fields });
            const running = {
              ...fields,
              state: 'running',
              usedCpuCores: fields.cpuCores,
              usedMemoryMiB: fields.memoryMiB,
            };
            const fitting = optionsFor(inventory, workloads, running);
            const options = fitting.filter(({ promised }) => promised <= 1 + NOISE);
            if (options.length < fitting.length) note('overpromised');
            const [placement] = (
              await ask('PLACE', context, pluginsFor('place', name), { workloads: [workload] })
            ).answer.placements;
            expect(placement !== undefined).toBe(options.length > 0);
            if (!placement) continue;
            const { nodeId, compromises } = placement;
            if (expectBestKept(options, nodeId)) note('narrowed');
            expect(compromises).toHaveLength(
              passedBy(options.find(({ id }) => id === nodeId)).length,
            );
            context.state.record(
              engine.hold(context, {
                id: workload.name,
                decisionId: 'd',
                workload,
                nodeId,
                disks: [],
              }),
            );
            workloads.push({ ...running, nodeId });
          }
        },
      );
      expect(Math.min(seen.overpromised, seen.narrowed)).toBeGreaterThan(50);
    },
  );

  it.each(answering('migrate'))(
    '%s rebalances a node past a limit only to relieve one that was fuller',
    async (name) => {
      const seen = await tally(cluster, async (inventory, note) => {
        const context = contextOf(inventory);
        const { answer } = await ask('REBALANCE', context, pluginsFor('migrate', name), {});
        expect(answer.outcome).not.toBe('STRATEGY_FAILED');
        let { workloads } = inventory;
        for (const { workloadId, fromNodeId, toNodeId } of answer.migrations) {
          const relieved = [inventory.workloads, workloads].map((then) =>
            sharesOf(inventory, then, fromNodeId),
          );
          workloads = moved(workloads, workloadId, toNodeId);
          const shares = sharesOf(inventory, workloads, toNodeId);
          expect(shares.memory).toBeLessThanOrEqual(1 + NOISE);
          for (const limit of passedBy(shares))
            for (const source of relieved) expect(shares[limit]).toBeLessThan(source[limit]);
          note(passedBy(shares).length > 0 ? 'past' : 'within');
        }
        const plan = { kind: 'REBALANCE', request: { clusterId: 'c' }, answer };
        expect(await engine.stillHolds(context, pluginsFor('migrate', name), plan)).toBe(true);
      });
      expect(Math.min(seen.past, seen.within)).toBeGreaterThan(20);
    },
  );

  it.each(answering('migrate'))(
    '%s evacuates past a limit only where a workload would be stranded, and says so',
    async (name) => {
      const seen = await tally(cluster, async (inventory, note) => {
        const { answer } = await ask(
          'EVACUATE',
          contextOf(inventory),
          pluginsFor('migrate', name),
          { nodeIds: ['n0'] },
        );
        expect(answer.outcome).not.toBe('STRATEGY_FAILED');
        let { workloads } = inventory;
        for (const { workloadId, toNodeId, rationale } of answer.migrations) {
          const workload = workloads.find(({ id }) => id === workloadId);
          const options = optionsFor(inventory, workloads, workload);
          workloads = moved(workloads, workloadId, toNodeId);
          if (workload.state !== 'running') continue;
          if (expectBestKept(options, toNodeId)) note('narrowed');
          const gaveWay = passedBy(sharesOf(inventory, workloads, toNodeId)).length > 0;
          expect(rationale.includes('A limit gives way')).toBe(gaveWay);
          if (!gaveWay) continue;
          expect(answer.summary).toMatch(new RegExp(`a limit gives way on [^:]*${toNodeId}`));
          note('gaveWay');
        }
      });
      expect(Math.min(seen.narrowed, seen.gaveWay)).toBeGreaterThan(50);
    },
  );

  it.each(answering('scaleIn'))(
    '%s removes no node that holds a guest, and promises no memory twice',
    async (name) => {
      const seen = await tally(cluster, async (given, note) => {
        // Only a node with no live workload is empty, so one of them has none.
        const stop = (one) => (one.nodeId === 'n0' ? { ...one, state: 'stopped' } : one);
        const inventory = { ...given, workloads: given.workloads.map(stop) };
        const {
          answer: { removals },
        } = await ask('SCALE_IN', contextOf(inventory), pluginsFor('scaleIn', name), {
          count: 2,
        });
        const holding = inventory.workloads
          .filter((one) => one.pinned || one.lock || one.disks)
          .map(({ nodeId }) => nodeId);
        note(holding.includes('n0') ? 'held' : 'free');
        const homes = removals.flatMap((removal) => removal.homes);
        const workloads = homes.reduce(
          (all, { workloadId, nodeId }) => moved(all, workloadId, nodeId),
          inventory.workloads,
        );
        for (const { nodeId } of removals) expect(holding).not.toContain(nodeId);
        for (const { nodeId } of homes)
          expect(sharesOf(inventory, workloads, nodeId).promised).toBeLessThanOrEqual(1);
        if (removals.length > 0) note('removed');
      });
      expect(Math.min(seen.held, seen.removed)).toBeGreaterThan(30);
    },
  );
});
