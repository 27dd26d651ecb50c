// Carries out plans on random clusters, with moves that end in any order, fail, and show late in snapshots.
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, it } from 'vitest';
import { relieve } from '../../../plugins/strategy-relieve/src/index.js';
import * as engine from '../src/index.js';
import { apart, GiB, SOFT, together } from './support/builders.js';
import { cluster, figuresOf, pluginsOf } from './support/cluster.js';
import { dispatch, end, execute } from './support/moves.js';
import { randomOf } from './support/random.js';
import { inIdOrder } from './support/scaling.js';

const RUNS = Number(process.env.RUNS ?? 25);
/** Each of these has shown a fault. */
const KNOWN_SEEDS = [108, 299, 617];
const SEEDS = new Set([...KNOWN_SEEDS, ...Array.from({ length: RUNS }, (_, at) => at + 1)]);

const sum = (workloads, field) =>
  workloads.reduce((total, one) => total + (one.state === 'running' ? one[field] : 0), 0);

function worldOf({ pick, chance }, kind) {
  const nodes = ['a', 'b', 'c', 'd', 'e']
    .slice(0, pick([3, 4, 5]))
    .map((id) => ({ id, cpuCores: 16, memoryMiB: pick([32, 48, 64]) * GiB }));
  const workloads = [];
  for (const node of nodes) {
    const fill = pick(kind === 'SCALE_IN' ? [0.4, 0.6, 0.7] : [0.5, 0.7, 0.85, 1]);
    const here = [];
    for (let tries = 0; tries < 7; tries++) {
      const memoryMiB = pick([2, 4, 6, 8, 12, 16, 24]) * GiB;
      if (sum(here, 'memoryMiB') + memoryMiB > fill * node.memoryMiB) continue;
      const isFirst = !here.some(({ affinity }) => affinity[0]?.group === 'g');
      here.push({
        id: `${node.id}${here.length}`,
        nodeId: node.id,
        state: chance(0.05) ? 'stopped' : 'running',
        cpuCores: 4,
        usedCpuCores: pick([0.25, 1, 2, 3]),
        memoryMiB,
        usedMemoryMiB: memoryMiB * pick([0.5, 0.75, 1, 1]),
        affinity: pick([
          ...Array(5).fill([]),
          isFirst ? [apart('g')] : [],
          [together(`strict-${node.id}`)],
          [together(`soft-${node.id}`, SOFT)],
        ]),
      });
    }
    workloads.push(...here);
  }
  const migration = { maxParallel: pick([1, 2, 3, 9]), maxParallelPerNode: pick([1, 2, 9]) };
  return { inventory: { nodes, workloads }, policy: { fit: { by: 'use' }, migration } };
}

const QUESTIONS = {
  EVACUATE: [{ nodeIds: ['a'] }, relieve],
  SCALE_IN: [{ count: 2 }, inIdOrder],
  REBALANCE: [{ threshold: 0, margin: 0, maxMigrations: 8 }, relieve],
};

/** Returns what went wrong, and the story of the run. */
async function run(kind, seed, failureRate) {
  const random = randomOf(seed);
  const { inventory, policy } = worldOf(random, kind);
  const c = cluster(inventory, policy);
  const [request, strategy] = QUESTIONS[kind];
  const plugins = pluginsOf({ strategy });
  const ask = async () => (await engine.decide(kind, c.context(), plugins, request)).result.answer;
  const faults = [];

  const before = figuresOf(c.state);
  const answer = await ask();
  expect(figuresOf(c.state)).toEqual(before);
  if (seed % 10 === 0 && !isDeepStrictEqual(await ask(), answer)) faults.push('not repeatable');
  if (answer.outcome === 'STRATEGY_FAILED') faults.push(answer.summary);
  if (answer.peak?.lowerBound > answer.peak?.after.load + 1e-9) faults.push('untrue bound');
  const { migrations = [] } = answer;
  const story = migrations.map(
    (move, at) =>
      `d${at}: ${move.workloadId} ${move.fromNodeId}>${move.toNodeId} step ${move.step} after [${move.after ?? ''}] ${move.purpose}${move.prepares ? ' prepares' : ''}`,
  );

  const real = structuredClone(inventory.workloads);
  const realOf = (id) => real.find((one) => one.id === id);
  const { moves, removals } = c.state.ledger;
  const running = () => [...moves.values()].filter(({ status }) => status === 'RUNNING');
  const failed = new Set();
  const keepsPromises = kind !== 'REBALANCE' && migrations.every(({ purpose }) => purpose);

  /** A workload that is being moved takes room on both of its nodes. */
  const heldOn = (nodeId) =>
    real.filter(
      (one) =>
        one.nodeId === nodeId ||
        running().some((move) => move.workloadId === one.id && move.toNodeId === nodeId),
    );
  function note(changes) {
    for (const [id, change] of Object.entries(changes)) {
      if (change !== 'QUEUED') story.push(`${id} ${String(change)}`);
      if (/stale/.test(change) && failed.size === 0) faults.push('cancelled with no cause');
      const move = moves.get(id);
      if (change === 'RUNNING' && move && realOf(move.workloadId).nodeId !== move.fromNodeId)
        faults.push('started from the wrong node');
      if (change === 'RUNNING' && !move && heldOn(removals.get(id).nodeId).length > 0)
        faults.push('removed while not empty');
    }
    for (const { id, memoryMiB } of inventory.nodes) {
      const held = heldOn(id);
      if (sum(held, 'usedMemoryMiB') > memoryMiB) faults.push('overfilled');
      if (keepsPromises && sum(held, 'memoryMiB') > memoryMiB) faults.push('promised twice');
      if (held.filter(({ affinity }) => affinity[0]?.group === 'g').length > 1)
        faults.push('not kept apart');
    }
  }
  const noteEvents = (events) =>
    note(Object.fromEntries(events.map((one) => [one.actionId, one.reason ?? 'QUEUED'])));
  async function pass() {
    noteEvents(c.record(engine.cancelBlocked(c.context())));
    note(await dispatch(c));
  }
  const observe = () => c.observe({ workloads: structuredClone(real) });

  noteEvents((await execute(c, kind, request, answer, { strategy })).filter((one) => one.actionId));
  for (let idle = 0; idle < 3;) {
    await pass();
    const move = random.pick(running());
    idle = move ? 0 : idle + 1;
    if (move) {
      const fails = random.chance(failureRate);
      const isUncertain = fails && random.chance(0.5);
      if (!fails || (isUncertain && random.chance(0.5)))
        realOf(move.workloadId).nodeId = move.toNodeId;
      if (fails) failed.add(move.workloadId);
      if (random.chance(0.2)) {
        observe();
        await pass();
      }
      c.now += 1000;
      end(c, move.id, fails ? 'FAILED' : 'SUCCEEDED', isUncertain);
      story.push(`${move.id} ${fails ? 'FAILED' : 'SUCCEEDED'}${isUncertain ? ', perhaps' : ''}`);
    }
    if (!move || random.chance(0.4)) {
      observe();
      story.push('snapshot');
    }
  }

  // A hypervisor's nodes are removed one at a time, and nothing here finishes a removal.
  const has = (actions, wanted) => [...actions.values()].some(({ status }) => status === wanted);
  if (has(moves, 'QUEUED') || (has(removals, 'QUEUED') && !has(removals, 'RUNNING')))
    faults.push('queued for ever');
  // Three failures halt a plan wherever it is.
  for (const { id } of failed.size < 3 ? inventory.nodes : []) {
    const partners = real.filter(({ affinity }) => affinity[0]?.group === `strict-${id}`);
    const isSplit = new Set(partners.map(({ nodeId }) => nodeId)).size > 1;
    if (isSplit && !partners.some((one) => failed.has(one.id))) faults.push('partners split');
  }
  return { faults: [...new Set(faults)], story: [JSON.stringify(policy.migration), ...story] };
}

describe.each(Object.keys(QUESTIONS))('a plan of kind %s', (kind) => {
  it.each([0, 0.2])('keeps every rule while a share of %s of its moves fail', async (rate) => {
    /** By fault, how often it was seen and its shortest story. */
    const found = {};
    for (const seed of SEEDS) {
      const { faults, story } = await run(kind, seed, rate);
      for (const fault of faults) {
        const entry = (found[fault] ??= { count: 0, seed, story });
        entry.count++;
        if (story.length < entry.story.length) Object.assign(entry, { seed, story });
      }
    }
    expect(found).toEqual({});
  });
});
