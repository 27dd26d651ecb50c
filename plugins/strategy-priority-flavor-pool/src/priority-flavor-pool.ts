import { defineStrategy, z } from '@berth/sdk';
import { Answer } from './answer.js';
import { Effort } from './effort.js';
import { Ledger } from './ledger.js';
import { readItems, readOffers, type Item, type Offer } from './model.js';
import { highestPriority } from './priority.js';
import { chooseNodes } from './round.js';
import { lostToAntiAffinity, lostToPoolLimit, type Loss } from './verdicts.js';

const options = z.strictObject({
  searchSteps: z
    .int()
    .min(0)
    .max(100_000_000)
    .default(12_000_000)
    .describe('How long one decision may search for a tighter packing. 0 packs greedily.'),
});

/** The offers that can still house something, and those that this plan's orders have shut out. */
function stillOpen(ledger: Ledger, offers: readonly Offer[], waiting: readonly Item[]) {
  const open: Offer[] = [];
  const shut: Loss[] = [];
  for (const offer of offers) {
    if (!waiting.some((item) => offer.takes[item.index])) continue;
    if (ledger.poolRoom[offer.poolIndex]! <= 0) shut.push(lostToPoolLimit(offer));
    else if (ledger.room(offer) <= 0) continue;
    else if (waiting.some((item) => ledger.admits(offer, item))) open.push(offer);
    else shut.push(lostToAntiAffinity(offer));
  }
  return { open, shut };
}

/** Each round orders the best flavor for the workloads that are still waiting. */
export const priorityFlavorPool = defineStrategy({
  name: 'priority-flavor-pool',
  description:
    'Grows the pool and flavor of highest priority, with the fewest resources, evenly over zones.',
  options,

  scaleOut({ snapshot }, request, { searchSteps }) {
    const effort = new Effort(searchSteps);
    const offers = readOffers(snapshot, request);
    const ledger = Ledger.of(request);
    const answer = new Answer();
    let waiting = readItems(request);
    for (;;) {
      const { open, shut } = stillOpen(ledger, offers, waiting);
      answer.passOver(shut);
      if (open.length === 0) return answer.finish();

      const priority = highestPriority(open, request.fallbackPool);
      const { nodes, losses } = chooseNodes(ledger, priority.kept, waiting, effort);
      const housed = new Set(nodes.flatMap(({ items }) => items));
      waiting = waiting.filter((item) => !housed.has(item));

      for (const node of nodes) ledger.countNode(node, 1);
      answer.order(nodes, [...shut, ...priority.losses, ...losses]);
    }
  },
});
