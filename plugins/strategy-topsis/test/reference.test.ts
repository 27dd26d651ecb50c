import { scoresWith } from '@berth/testkit';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NO_LIMITS } from '../../../packages/scoring/test/suites/moves.js';
import { topsis } from '../src/index.js';
import cases from './fixtures/scheduler-answers.json' with { type: 'json' };

const within1e9 = (scores) =>
  Object.fromEntries(Object.entries(scores).map(([id, score]) => [id, expect.closeTo(score, 9)]));

const knownAnswers = cases.flatMap(({ inventory, checks }) =>
  checks.filter(({ ask }) => ask === 'place').map((check) => ({ inventory, ...check })),
);

it.each(knownAnswers)('gives the scores of known answer %#', async (known) => {
  const { inventory, workload, strategy } = known;
  const scores = await scoresWith(topsis, {
    inventory,
    workloads: [workload],
    options: strategy.options,
    policy: NO_LIMITS,
  });
  expect(Object.fromEntries(scores)).toEqual(within1e9(known.scores));
});

/** The definition, step by step, with the whole cluster worked out for each candidate. */
function plainTopsis(nodes, workload, { cpuWeight, memoryWeight }) {
  const ready = nodes.filter(({ status }) => status === 'ready');
  const candidates = ready.filter(
    (node) =>
      workload.cpuCores <= node.cpuCores &&
      node.usedMemoryMiB + workload.memoryMiB <= node.memoryMiB,
  );
  const criteria = (target, size, used) => {
    const loads = ready.map(
      (node) => (node[used] + (node === target ? workload[size] : 0)) / node[size],
    );
    return [1 + Math.hypot(...loads) / Math.sqrt(loads.length), 1 + Math.max(...loads)];
  };
  const rows = candidates.map((target) => [
    ...criteria(target, 'cpuCores', 'usedCpuCores'),
    ...criteria(target, 'memoryMiB', 'usedMemoryMiB'),
  ]);
  const columns = [cpuWeight, 2 * cpuWeight, memoryWeight, 2 * memoryWeight].map((weight, i) => {
    const column = rows.map((row) => row[i]);
    return column.map((value) => (weight * value) / Math.hypot(...column));
  });
  return Object.fromEntries(
    candidates.map(({ id }, row) => {
      const distanceTo = (extreme) =>
        Math.hypot(...columns.map((column) => column[row] - extreme(...column)));
      const [toBest, toWorst] = [distanceTo(Math.min), distanceTo(Math.max)];
      // Candidates that are all alike can differ here by rounding alone.
      return [id, toBest + toWorst < 1e-13 ? 0 : toWorst / (toBest + toWorst)];
    }),
  );
}

it('agrees with the plain definition on random clusters', async () => {
  const between = (min, max) => fc.integer({ min, max });
  const node = fc.record({
    status: fc.constantFrom('ready', 'ready', 'ready', 'draining'),
    cpuCores: fc.constantFrom(8, 16, 64),
    memoryMiB: fc.constantFrom(64, 128, 512),
    usedCpuCores: between(0, 12),
    usedMemoryMiB: between(0, 64),
  });
  const roomy = {
    status: 'ready',
    cpuCores: 32,
    memoryMiB: 256,
    usedCpuCores: 3,
    usedMemoryMiB: 50,
  };
  const given = fc.record({
    others: fc.array(node, { maxLength: 7 }),
    workload: fc.record({
      name: fc.constant('new'),
      cpuCores: between(1, 12),
      memoryMiB: between(1, 40),
    }),
    options: fc
      .record({ cpuWeight: between(0, 5), memoryWeight: between(0, 5) })
      .filter(({ cpuWeight, memoryWeight }) => cpuWeight + memoryWeight > 0),
  });
  let contested = 0;
  const property = fc.asyncProperty(given, async ({ others, workload, options }) => {
    const nodes = [roomy, ...others].map((fields, position) => ({ ...fields, id: `n${position}` }));
    const scores = await scoresWith(topsis, {
      inventory: { nodes },
      workloads: [workload],
      options,
      policy: NO_LIMITS,
    });
    expect(Object.fromEntries(scores)).toEqual(within1e9(plainTopsis(nodes, workload, options)));
    if (scores.size > 2) contested++;
  });
  await fc.assert(property, { seed: 20_260_101, numRuns: 300 });
  expect(contested).toBeGreaterThan(100);
});
