import { Dice } from '@berth/testkit';
import { expect, it } from 'vitest';
import { after, host, PINNED, plan, vm } from './support.js';

const list = (length, make) => Array.from({ length }, (_, at) => make(at));
const whole = (dice, low, high) => Math.floor(dice.between(low, high + 1));

function generate(dice, nodeCount, perNode, fieldsOf = () => ({})) {
  const nodes = list(nodeCount, (at) =>
    host(`n${at}`, 16 * whole(dice, 1, 2), 64 * whole(dice, 1, 2)),
  );
  const workloads = nodes.flatMap(({ id, cpuCores, memoryMiB }) => {
    const [cpu, gib] = [
      cpuCores * dice.between(0.3, 0.95),
      (memoryMiB / 1024) * dice.between(0.2, 0.85),
    ];
    const parts = list(perNode, () => [dice.between(0.2, 1) ** 2, dice.between(0.2, 1) ** 2]);
    const total = (at) => parts.reduce((sum, part) => sum + part[at], 0);
    return parts.map(([ofCpu, ofMemory], at) =>
      vm(`${id}-${at}`, id, (cpu * ofCpu) / total(0), (gib * ofMemory) / total(1), fieldsOf(at)),
    );
  });
  return { nodes, workloads };
}

const peakOf = (nodes, workloads) =>
  Math.max(
    ...nodes.flatMap(({ id, cpuCores, memoryMiB }) => {
      const sum = (field) =>
        workloads.reduce((total, one) => total + (one.nodeId === id ? one[field] : 0), 0);
      return [sum('usedCpuCores') / cpuCores, sum('memoryMiB') / memoryMiB];
    }),
  );

/** The lowest peak that any `moves` moves leave, whether or not they could be made. */
function bestPeak(nodes, workloads, moves, from = 0) {
  let best = peakOf(nodes, workloads);
  for (let at = from; at < workloads.length && moves > 0; at++)
    for (const { id } of workloads[at].pinned ? [] : nodes)
      best = Math.min(
        best,
        bestPeak(nodes, workloads.with(at, { ...workloads[at], nodeId: id }), moves - 1, at + 1),
      );
  return best;
}

it('is as good as trying every plan on small clusters, and its bound is true', async () => {
  const dice = new Dice(1);
  const gaps = [];
  for (let run = 0; run < 25; run++) {
    const { nodes, workloads } = generate(dice, 3, 4, (at) => (at === 0 ? PINNED : {}));
    const answer = await plan(nodes, workloads, {
      request: { maxMigrations: 2 },
      options: { minGain: 0 },
    });
    const best = bestPeak(nodes, workloads, 2);
    expect(answer.peak.lowerBound).toBeLessThanOrEqual(best + 1e-9);
    expect(answer.peak.after.load).toBeCloseTo(peakOf(nodes, after(workloads, answer)));
    gaps.push(answer.peak.after.load - best);
  }
  expect(gaps.filter((gap) => gap < 0.002).length).toBeGreaterThanOrEqual(23);
});

it('never raises the peak, keeps rules, and ignores the order of its input', async () => {
  const dice = new Dice(2);
  for (let run = 0; run < 8; run++) {
    const rules = (at) =>
      at === 0 && dice.between(0, 1) < 0.7 ? { affinity: [{ group: 'g', mode: 'apart' }] } : {};
    const { nodes, workloads } = generate(dice, 5, 5, rules);
    const answer = await plan(nodes, workloads);
    const moved = after(workloads, answer);
    expect(peakOf(nodes, moved)).toBeLessThan(peakOf(nodes, workloads));
    const members = moved.filter(({ affinity }) => affinity).map(({ nodeId }) => nodeId);
    expect(new Set(members).size).toBe(members.length);
    expect(await plan(nodes.toReversed(), workloads.toReversed())).toEqual(answer);
  }
});

it.each([1, 2, 3])(
  'comes to rest within 10 rounds while CPU use wavers by 5%%, and stays there (seed %i)',
  async (seed) => {
    const dice = new Dice(seed);
    const { nodes, workloads: start } = generate(dice, 8, 12);
    let workloads = start;
    const moves = [];
    for (let round = 0; round < 30; round++) {
      const answer = await plan(
        nodes,
        workloads.map((one) => ({
          ...one,
          usedCpuCores: one.usedCpuCores * dice.between(0.95, 1.05),
        })),
      );
      workloads = after(workloads, answer);
      moves.push(answer.migrations.length);
    }
    expect(moves[0]).toBeGreaterThan(0);
    expect(moves.slice(10)).toEqual(Array(20).fill(0));
  },
);
