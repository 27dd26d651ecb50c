// Checks planned orders against a state that may have changed since.
import type { PendingWorkload } from '@berth/sdk';
import { idOf, nodeOf, put, type Demand } from '../constraints/demand.js';
import { hasSpread, SPREAD } from '../constraints/spread.js';
import { describeFlavor, type Order } from '../ledger/order.js';
import type { Filtering } from '../plugins/runner.js';
import type { Context } from '../state/context.js';
import { listed } from '../text/format.js';
import { haltOf, Pools, whyClosed, type NodeGroup } from './pools.js';
import { packingOf, setAside, type Pending } from './set-aside.js';
import type { NodeOrder, Stale } from './steps.js';
import { stillPendingTest } from './still-pending.js';

/** By name, the workloads that a node should still be bought for. */
async function stillNeeded(context: Context, filtering: Filtering, pools: Pools, pending: Pending) {
  const waiting = context.state.snapshot.pending;
  const names =
    pending.source === 'request' || pending.workloads === waiting
      ? undefined
      : new Set(waiting.map(({ name }) => name));
  const workloads = pending.workloads.filter(({ name }) => names?.has(name) ?? true);
  const remainder = await setAside(context, filtering, pools, workloads);
  const whyStillPending = stillPendingTest(context);
  const { demands, homeless, projection } = remainder;
  const refused = new Set(homeless.filter(whyStillPending).flatMap(({ members }) => members));
  const [specs, needed] = [new Map<string, PendingWorkload>(), new Map<string, Demand>()];
  demands.forEach((demand, at) => {
    specs.set(idOf(demand), workloads[at]!);
    if (nodeOf(projection.context.state, demand) === undefined && !refused.has(demand.members[0]!))
      needed.set(idOf(demand), demand);
  });
  return { ...remainder, specs, needed };
}

const valuesOf = <Value>(byName: ReadonlyMap<string, Value>, names: readonly string[]) =>
  names.map((name) => byName.get(name)).filter((value) => value !== undefined);

/** The flavor, a workload or its group may have changed since the plan. */
function faultOfNode(
  { projection: { context, samples }, packer, needed }: Awaited<ReturnType<typeof stillNeeded>>,
  group: NodeGroup,
  names: readonly string[],
): string | undefined {
  const demands = valuesOf(needed, names);
  if (demands.length === 0) return `the node for ${listed(names)} is no longer needed.`;
  const node = samples.get(group)!.empty;
  return context.state.peek(() => {
    for (const demand of demands) {
      // Those that are kept together or spread may be waiting for another in this very plan.
      const failed = packer
        .checks(demand)
        .find(
          (check) => !check.passes(node) && !['AFFINITY_TOGETHER', SPREAD].includes(check.code),
        );
      if (failed)
        return `for ${idOf(demand)}, a node of ${describeFlavor(group)} ${failed.problem(node)}.`;
      if (demand !== demands.at(-1)) put(context.state, demand, node);
    }
    return undefined;
  });
}

/** The orders with a node that spread rules would leave empty, even once all of them have been delivered. */
async function blockedBySpread(
  context: Context,
  filtering: Filtering,
  pools: Pools,
  { demands, specs }: Awaited<ReturnType<typeof stillNeeded>>,
  orders: readonly NodeOrder[],
): Promise<Set<NodeOrder>> {
  if (!demands.some(hasSpread)) return new Set();
  const planned = orders.flatMap((order) => {
    const group = pools.group(order);
    return group ? order.packing.map((names) => ({ order, group, names })) : [];
  });
  const packing = packingOf(
    await setAside(context, filtering, pools, [...specs.values()], planned),
  );
  return new Set(planned.filter((_, at) => packing[at]!.length === 0).map(({ order }) => order));
}

/** Why each order no longer holds, or else the workloads on each of its nodes. */
export async function verifyOrders(
  context: Context,
  filtering: Filtering,
  pending: Pending,
  orders: readonly NodeOrder[],
) {
  const pools = new Pools(context.state);
  const need =
    pending.source === 'manual' || pending.source === 'replacement' || orders.length === 0
      ? undefined
      : await stillNeeded(context, filtering, pools, pending);
  const blocked = need && (await blockedBySpread(context, filtering, pools, need, orders));
  return orders.map((order): Stale | Pick<Order, 'packing' | 'otherNodeIds'> => {
    const halt = haltOf(context, order.poolId);
    if (halt !== undefined) return { reason: halt };
    const group = pools.group(order);
    if (!group) return { reason: `${describeFlavor(order)} is gone.` };
    const closed =
      pending.source !== 'manual'
        ? whyClosed(context, pools, group, order.count)
        : pools.limitOn(group, order.count);
    if (closed) return { reason: `${describeFlavor(order)} ${closed.problem}.` };
    const fault =
      need && order.packing.map((names) => faultOfNode(need, group, names)).find(Boolean);
    if (fault) return { reason: fault };
    if (blocked?.has(order))
      return { reason: `spread rules would now leave a node of ${describeFlavor(order)} empty.` };

    pools.grow(group, order.count);
    return {
      packing: order.packing.map((names) => (need ? valuesOf(need.specs, names) : [])),
      // An earlier order may yet swap a node that is starting for one that this order brings.
      otherNodeIds: pools
        .nodesOf(order.poolId)
        .filter((node) => !pools.starting.has(node))
        .map((node) => context.state.index.nodeId(node)),
    };
  });
}
