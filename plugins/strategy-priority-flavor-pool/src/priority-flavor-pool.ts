import { defineStrategy, z } from '@berth/sdk';
import { Effort } from './effort.js';
import { readItems, readOffers } from './model.js';
import { plan } from './plan.js';

const options = z.strictObject({
  searchSteps: z
    .int()
    .min(0)
    .max(100_000_000)
    .default(12_000_000)
    .describe('How long one decision may search for a tighter packing. 0 packs greedily.'),
});

/** Chooses by priority first, and among equals by what has to be bought. */
export const priorityFlavorPool = defineStrategy({
  name: 'priority-flavor-pool',
  description:
    'Grows the pool and flavor of highest priority, with the fewest resources, evenly over zones.',
  options,

  scaleOut({ snapshot }, request, { searchSteps }) {
    const offers = readOffers(snapshot, request);
    const items = readItems(request);
    const effort = new Effort(searchSteps);
    const favouring = plan(request, offers, items, { effort, favourCaptives: true });
    if (!favouring.favouredCaptives || favouring.unhoused === 0) return favouring.answer.finish();

    // Those who made way may have found no room elsewhere.
    const plain = plan(request, offers, items, { effort, favourCaptives: false });
    return (plain.unhoused <= favouring.unhoused ? plain : favouring).answer.finish();
  },
});
