// Finds room or a new node for each workload.
import type { PendingWorkload } from '@berth/sdk';
import { groupBy, sumBy } from '../../collections/collections.js';
import { idOf } from '../../constraints/demand.js';
import { hasSpread, SPREAD } from '../../constraints/spread.js';
import { describeFlavor, flavorKey } from '../../ledger/order.js';
import type { Pools } from '../../plan/pools.js';
import { packingOf, setAside, type PlannedNode, type Remainder } from '../../plan/set-aside.js';
import type { NodeOrder } from '../../plan/steps.js';
import type { Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { plural } from '../../text/format.js';
import type { FlavorVerdict } from './answer.js';
import { buy, unhousedOf, type Bought } from './buy.js';
import { costOfOrder } from './cost.js';
import type { ScaleOutQuestion } from './request.js';

const MAX_ROUNDS = 4;
const UNEVEN = 'would be kept off each node that can be ordered, by the skew of a spread group';

const sizeOf = (packing: NodeOrder['packing']) => sumBy(packing, ({ length }) => length);

/** An order keeps the strategy's rationale while the figures in that still hold. */
function ordersFor(planned: readonly PlannedNode[], proposed: readonly NodeOrder[]): NodeOrder[] {
  return [...groupBy(planned, ({ group }) => group)].map(([group, nodes]) => {
    const first = proposed.find((order) => flavorKey(order) === flavorKey(group))!;
    const [count, packing] = [nodes.length, nodes.map(({ names }) => names)];
    const rationale =
      count === first.count && sizeOf(packing) === sizeOf(first.packing)
        ? first.rationale
        : `${plural(count, 'node')} for the ${plural(sizeOf(packing), 'workload')} that spread rules send there.`;
    return { ...first, count, ...costOfOrder(group, count), packing, rationale };
  });
}

function verdictAfter(orders: readonly NodeOrder[], verdict: FlavorVerdict): FlavorVerdict {
  const order = orders.find((one) => flavorKey(one) === flavorKey(verdict));
  if (order) return { ...verdict, code: 'ORDERED', reason: order.rationale };
  const reason = `${describeFlavor(verdict)} would stay empty, because of spread rules.`;
  return verdict.code === 'ORDERED' ? { ...verdict, code: SPREAD, reason } : verdict;
}

/**
 * A new node changes the skew of every spread group, so with such rules each purchase is tried out as
 * if it had been delivered. A node that would stay empty is dropped, and what is left is asked for again.
 */
export async function house(
  context: Context,
  plugins: Plugins,
  pools: Pools,
  workloads: readonly PendingWorkload[],
  question: ScaleOutQuestion,
): Promise<Bought & { remainder: Remainder }> {
  let remainder = await setAside(context, plugins, pools, workloads);
  const first = await buy(context, plugins, pools, remainder, question);
  if (!remainder.demands.some(hasSpread)) return { ...first, remainder };

  let planned: PlannedNode[] = [];
  let hasDropped = false;
  const deliver = async (): Promise<void> => {
    remainder = await setAside(context, plugins, pools, workloads, planned);
    const packing = packingOf(remainder);
    const filled = planned.map(({ group }, at) => ({ group, names: packing[at]! }));
    for (const { group, names } of filled) if (names.length === 0) pools.grow(group, -1);
    planned = filled.filter(({ names }) => names.length > 0);
    if (planned.length === filled.length) return;
    hasDropped = true;
    await deliver();
  };

  const proposed: NodeOrder[] = [];
  let { orders: latest, unhoused } = first;
  for (let round = 1; latest.length > 0; round++) {
    const before = planned.length;
    proposed.push(...latest);
    planned = planned.concat(
      latest.flatMap((order) =>
        order.packing.map((names) => ({ group: pools.group(order)!, names })),
      ),
    );
    await deliver();
    if (planned.length <= before || round === MAX_ROUNDS) {
      const known = new Map(unhoused.map((one) => [one.workload, one]));
      unhoused = remainder.homeless
        .flatMap((demand) => unhousedOf(demand, SPREAD, UNEVEN))
        .map((one) => known.get(one.workload) ?? one);
      break;
    }
    const maxNodes = question.maxNodes && question.maxNodes - planned.length;
    const rest = { ...question, maxNodes };
    ({ orders: latest, unhoused } = await buy(context, plugins, pools, remainder, rest));
  }
  if (hasDropped && planned.length > 0 && remainder.homeless.length > 0) {
    // The nodes that are left were sized for more work than can start, so this buys only for what can.
    const housed = new Set(remainder.settled.map(idOf));
    for (const { group } of planned) pools.grow(group, -1);
    const starting = workloads.filter(({ name }) => housed.has(name));
    const fewer = await house(context, plugins, pools, starting, question);
    if (fewer.unhoused.length === 0 && sumBy(fewer.orders, ({ count }) => count) < planned.length)
      return { ...fewer, unhoused };
  }
  const orders = ordersFor(planned, proposed);
  const flavors = first.flavors.map((verdict) => verdictAfter(orders, verdict));
  return { orders, unhoused, flavors, remainder };
}
