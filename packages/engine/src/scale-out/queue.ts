// Executing a scale-out: its orders are verified again, and those that still hold are charged.
import type { WorkloadSpec } from '@berth/sdk';
import type { Filtering } from '../fit/filters.js';
import { listed } from '../format.js';
import { occupy } from '../homes/bin.js';
import { cancelAction, type Executor } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import { describeFlavor, type Order } from '../ledger/order.js';
import { PluginFailure } from '../runner.js';
import type { Context } from '../context.js';
import type { NodeOrder } from './answer.js';
import { Fleet, freshBin, type Group } from './fleet.js';
import { haltOf } from './halt.js';
import { inVainTest } from './in-vain.js';
import { closureOf, NEW_NODE } from './market.js';
import type { ScaleOutQuestion } from './request.js';
import { setAside, workloadsAsked } from './set-aside.js';

function sourceOf({ manual, workloads, fallback }: ScaleOutQuestion): Order['source'] {
  if (manual) return 'manual';
  return !workloads || fallback?.pending ? 'pending' : 'request';
}

/** By name, the question's workloads, and those of them that a node should still be bought for. */
async function demandOf(
  context: Context,
  filtering: Filtering,
  fleet: Fleet,
  question: ScaleOutQuestion,
) {
  const pending = new Set(context.state.snapshot.pending.map(({ name }) => name));
  const workloads = workloadsAsked(context, question).filter(
    ({ name }) => sourceOf(question) === 'request' || pending.has(name),
  );
  const { parties, homes } = await setAside(context, filtering, fleet, workloads);
  const specs = new Map(
    workloads.map((workload): [string, WorkloadSpec] => [workload.name, workload]),
  );
  const inVain = inVainTest(context);
  const homeless = parties.filter((party) => !inVain(party)).flat();
  return { specs, homes, homeless: new Map(homeless.map((guest) => [guest.id, guest])) };
}

/** The flavor, a workload or its group may have changed since the plan. */
function faultOfNode(
  { homes, homeless }: Awaited<ReturnType<typeof demandOf>>,
  group: Group,
  names: readonly string[],
): string | undefined {
  const guests = names.flatMap((name) => homeless.get(name) ?? []);
  if (guests.length === 0) return `the node for ${listed(names)} is no longer needed.`;
  const bin = freshBin(group, NEW_NODE);
  for (const guest of guests) {
    const obstacle = homes.obstacle(guest, bin);
    // Those that are kept together may be waiting for a partner in this very plan.
    if (obstacle && obstacle.code !== 'AFFINITY_TOGETHER')
      return `for ${guest.id}, a node of ${describeFlavor(group)} ${obstacle.problem}.`;
    occupy(bin.free, guest, 1);
  }
  return undefined;
}

/** Why each order no longer holds, or else the workloads on each of its nodes. */
export async function verifyOrders(
  context: Context,
  filtering: Filtering,
  question: ScaleOutQuestion,
  orders: readonly NodeOrder[],
) {
  const fleet = new Fleet(context.state);
  const demand = question.manual
    ? undefined
    : await demandOf(context, filtering, fleet, question).catch((error: unknown) => {
        if (error instanceof PluginFailure) return error;
        throw error;
      });

  return orders.map((order): { reason: string } | Pick<Order, 'packing' | 'otherNodeIds'> => {
    if (demand instanceof PluginFailure) return { reason: demand.message };
    const halt = haltOf(context, order.poolId);
    if (halt !== undefined) return { reason: halt };
    const group = fleet.group(order);
    if (!group) return { reason: `${describeFlavor(order)} is gone.` };
    const closed = demand
      ? closureOf(context, fleet, group, order.count)
      : fleet.limitOn(group, order.count);
    if (closed) return { reason: `${describeFlavor(order)} ${closed.problem}.` };
    const fault =
      demand && order.packing.map((names) => faultOfNode(demand, group, names)).find(Boolean);
    if (fault) return { reason: fault };

    fleet.grow(group, order.count);
    return {
      packing: order.packing.map((names) => names.flatMap((name) => demand?.specs.get(name) ?? [])),
      // An earlier order may yet swap a node that is starting for one that this order brings.
      otherNodeIds: fleet
        .nodesOf(order.poolId)
        .filter((node) => !fleet.starting.has(node))
        .map((node) => context.state.index.nodeId(node)),
    };
  });
}

export interface PlannedOrders {
  readonly decisionId: string;
  readonly automatic: boolean;
  readonly executor: Executor;
  readonly question: ScaleOutQuestion;
  readonly orders: readonly NodeOrder[];
  /** Parallel to the orders. */
  readonly actionIds: readonly string[];
}

export async function queueOrders(
  context: Context,
  filtering: Filtering,
  plan: PlannedOrders,
): Promise<LedgerEvent[]> {
  const { decisionId, automatic, executor, question, orders, actionIds } = plan;
  const verdicts = await verifyOrders(context, filtering, question, orders);
  return verdicts.flatMap((verdict, at): LedgerEvent[] => {
    const [id, { poolId, flavorId, zone, count }] = [actionIds[at]!, orders[at]!];
    if ('reason' in verdict)
      return [cancelAction(context, id, `The plan is stale: ${verdict.reason}`)];
    const order: Order = {
      id,
      decisionId,
      automatic,
      status: 'QUEUED',
      endedAt: null,
      poolId,
      flavorId,
      zone,
      ...verdict,
      source: sourceOf(question),
      expected: count,
      nodeIds: [],
    };
    const status = executor === 'berth' ? 'RUNNING' : 'AWAITING_CLIENT';
    const reportBy = context.now + context.policy.scaleOut.timeoutSeconds * 1000;
    return [
      { type: 'action.queued', actionId: id, order },
      { type: 'action.started', actionId: id, status, reportBy },
    ];
  });
}
