// The bill and the evictions of a simulated week, under Berth and under a plain version of Cluster Autoscaler's rule.
import { berthAutoscaler } from './autoscaling-berth.js';
import { CATALOGUES, Cloud } from './autoscaling-cloud.js';
import { plainAutoscaler } from './autoscaling-plain.js';
import { traceOf } from './autoscaling-trace.js';
import { verdict } from './timing.js';

export async function benchAutoscaling(seeds = [11, 12, 13]) {
  const rows: Record<string, object> = {};
  for (const [name, flavors] of Object.entries(CATALOGUES)) {
    for (const seed of seeds) {
      const trace = traceOf(seed);
      const [one, other] = [new Cloud(flavors), new Cloud(flavors)];
      const plain = await one.run(trace, plainAutoscaler(one));
      const berth = await other.run(trace, berthAutoscaler(other));
      const both = (figure: keyof typeof plain) =>
        `${Math.round(berth[figure])} / ${Math.round(plain[figure])}`;
      rows[`${name}, seed ${seed}`] = {
        cost: both('cost'),
        ratio: Number((berth.cost / plain.cost).toFixed(3)),
        evictions: both('evictions'),
        'pod-minutes pending': both('pendingMinutes'),
        'nodes bought': both('bought'),
        target: verdict(berth.cost < plain.cost && berth.evictions <= plain.evictions),
      };
    }
  }
  console.log("Berth / Cluster Autoscaler's rule");
  console.table(rows);
}
