import { expect, it } from 'vitest';
import { passesAll } from '../src/constraints/check.js';
import { hardChecks } from '../src/constraints/constraints.js';
import { newDemand, nodeOf, take } from '../src/constraints/demand.js';
import { Packer } from '../src/packing/packer.js';
import fc from 'fast-check';
import { check } from './support/arbitraries.js';
import { apart, BY_ZONE, rules, together } from './support/builders.js';
import { cluster, spec } from './support/cluster.js';
import { oneOf, upTo } from './support/scale-worlds.js';

// Enough nodes, and rules that bar enough of them, for every shortcut of the search to be taken.
const NODES = 150;
const nodes = Array.from({ length: NODES }, (_, at) => ({
  id: `n${String(at).padStart(3, '0')}`,
  cpuCores: 0.3 * (1 + (at % 4)),
  memoryMiB: 100 * (1 + (at % 7)),
  maxWorkloads: 3,
  extra: at % 9 === 0 ? { gpu: 1 } : {},
  zone: at < 70 ? 'z1' : `z${2 + (at % 2)}`,
  labels: { rare: String(at % 25 === 24) },
}));
const member = { cpuCores: 0, memoryMiB: 0, ...rules(apart('crowd')) };
const workloads = nodes
  .filter((_, at) => at % 20 > 0)
  .map(({ id }) => ({ id, nodeId: id, ...member }));

const step = fc.record({
  does: oneOf('put', 'put', 'put', 'put', 'put', 'put', 'take', 'close', 'undo'),
  pick: upTo(NODES),
  size: fc.record({ cpuCores: oneOf(0, 0.1, 0.3, 0.6), memoryMiB: oneOf(0, 100, 200, 700) }),
  asks: oneOf(
    {},
    { nodeSelector: { rare: 'true' } },
    { extra: { gpu: 1 } },
    { extra: { tpu: 1 } },
    rules(apart('crowd')),
    rules(apart('crowd', { outsider: true })),
    rules(apart('quorum', BY_ZONE)),
    rules(together('pair')),
    rules(together('region', BY_ZONE)),
  ),
});

it('finds the node that looking at each in turn finds, through any changes', () =>
  check({ steps: fc.array(step, { minLength: 200, maxLength: 200 }) }, 15, async ({ steps }) => {
    const context = cluster({ nodes, workloads }, { fit: { by: 'requests' } }).context();
    const { state } = context;
    const all = [...nodes.keys()];
    const packer = new Packer(context, all);
    const [marks, demands] = [[state.mark], []];
    for (const { does, pick, size, asks } of steps) {
      const demand = newDemand(spec({ name: 'guest', ...size, ...asks }), null);
      const checks = hardChecks(context, demand);
      for (const after of [pick % NODES, undefined]) {
        const plain = all.find((node) => node > (after ?? -1) && passesAll(checks, node));
        expect(packer.find(demand, after)).toBe(plain);
      }
      const placed = demands.filter((one) => nodeOf(state, one) !== undefined);
      demands.push(demand);
      marks.push(state.mark);
      if (does === 'put') packer.putAll([demand], { steps: 0 });
      else if (does === 'close') state.close(pick % NODES);
      else if (does === 'undo')
        state.undoTo(marks.splice(Math.max(1, marks.length - 1 - (pick % 5)))[0]);
      else if (placed.length > 0) take(state, placed[pick % placed.length]);
    }
  }));
