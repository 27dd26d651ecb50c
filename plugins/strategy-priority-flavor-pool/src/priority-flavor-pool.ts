import { defineStrategy, z } from '@berth/sdk';
import { Effort } from './effort.js';
import { compareMerit } from './merit.js';
import { readItems, readOffers, workloadsOf } from './model.js';
import { plan } from './plan.js';

const options = z.strictObject({
  searchSteps: z
    .int()
    .min(0)
    .max(100_000_000)
    .default(12_000_000)
    .describe(
      'How long one decision may search for a tighter packing, and again for a cheaper mix of flavors. 0 packs greedily.',
    ),
});

/** Chooses by priority first, and among equals by cost. */
export const priorityFlavorPool = defineStrategy({
  name: 'priority-flavor-pool',
  description:
    'Grows the pools and flavors of highest priority, in the cheapest mix, evenly over zones.',
  options,

  scaleOut({ snapshot }, request, { searchSteps }) {
    const offers = readOffers(snapshot, request);
    const items = readItems(request);
    const effort = new Effort(searchSteps);
    const planned = (favourCaptives: boolean) =>
      plan(request, offers, items, { effort, mixEffort: new Effort(searchSteps), favourCaptives });
    const favouring = planned(true);
    if (!favouring.favouredCaptives || favouring.packing.workloads === workloadsOf(items))
      return favouring.answer.finish();

    // Those who made way may have found no room elsewhere.
    const plain = planned(false);
    return (
      compareMerit(plain.packing, favouring.packing) <= 0 ? plain : favouring
    ).answer.finish();
  },
});
