import { expect, it } from 'vitest';
import { binOf } from '../src/homes/bin.js';
import { Company } from '../src/homes/company.js';
import { newGuest } from '../src/homes/guest.js';
import { Homes } from '../src/homes/homes.js';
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

it('finds the bin that looking at each in turn finds, through any changes', () =>
  check({ steps: fc.array(step, { minLength: 200, maxLength: 200 }) }, 15, async ({ steps }) => {
    const context = cluster({ nodes, workloads }).context();
    const bins = nodes.map((_, at) => binOf(context, at));
    const homes = new Homes(bins, new Company(context.state));
    for (const { does, pick, size, asks } of steps) {
      const guest = newGuest(spec({ name: 'guest', ...size, ...asks }));
      for (const from of [pick, 0]) {
        const plain = bins.findIndex((_, at) => at >= from && homes.fits(guest, at));
        expect(homes.find(guest, from) ?? -1).toBe(plain);
      }
      const placed = bins.flatMap((_, at) => homes.guestsIn(at));
      if (does === 'put') homes.putAll([guest], { steps: 0 });
      else if (does === 'close') homes.close(pick % NODES);
      else if (does === 'undo') homes.rollBack(Math.max(0, homes.mark - (pick % 5)));
      else if (placed.length > 0) homes.take(placed[pick % placed.length]);
    }
  }));
