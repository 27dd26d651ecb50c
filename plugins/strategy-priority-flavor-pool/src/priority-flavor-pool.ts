import { defineStrategy, z, type ScaleOutRequest } from '@berth/sdk';
import type { Answer } from './answer.js';
import { housedWithin, tooSmall } from './budget.js';
import { Effort } from './effort.js';
import { compareMerit } from './merit.js';
import { readItems, readOffers, workloadsOf, type Item, type Offer } from './model.js';
import { plan } from './plan.js';
import { counted } from './verdicts.js';

const options = z.strictObject({
  searchSteps: z
    .int()
    .min(0)
    .max(100_000_000)
    .default(12_000_000)
    .describe(
      'The steps that one decision may spend on a tighter packing, and again on a cheaper mix of flavors. The default is about half a second for each. 0 turns both searches off.',
    ),
});

function bestPlan(
  request: ScaleOutRequest,
  offers: readonly Offer[],
  items: readonly Item[],
  searchSteps: number,
): Answer {
  const effort = new Effort(searchSteps);
  const planned = (favourCaptives: boolean) =>
    plan(request, offers, items, { effort, mixEffort: new Effort(searchSteps), favourCaptives });
  const favouring = planned(true);
  if (!favouring.favouredCaptives || favouring.packing.workloads === workloadsOf(items))
    return favouring.answer;

  // Those who made way may have found no room elsewhere.
  const plain = planned(false);
  return (compareMerit(plain.packing, favouring.packing) <= 0 ? plain : favouring).answer;
}

/** Chooses by priority first, and among equals by cost. */
export const priorityFlavorPool = defineStrategy({
  name: 'priority-flavor-pool',
  description:
    'Grows the pools and flavors of highest priority, in the cheapest mix, evenly over zones.',
  options,

  scaleOut({ snapshot }, request, { searchSteps }) {
    const [offers, items] = [readOffers(snapshot, request), readItems(request)];
    const cheapest = bestPlan(request, offers, items, searchSteps).finish();
    const { maxNodes = Infinity } = request;
    const housed = housedWithin(cheapest, maxNodes);
    const small =
      housed < housedWithin(cheapest, Infinity) ? tooSmall(offers, items, maxNodes) : [];
    if (small.length === 0) return cheapest;

    const large = offers.filter((offer) => !small.includes(offer));
    const answer = bestPlan(request, large, items, searchSteps);
    const reason = `is too small to house the work within the schedule's budget of ${counted(maxNodes, 'node')}`;
    answer.passOver(small.map((offer) => ({ offer, code: 'NODE_BUDGET', reason })));
    const fewer = answer.finish();
    return housedWithin(fewer, maxNodes) > housed ? fewer : cheapest;
  },
});
