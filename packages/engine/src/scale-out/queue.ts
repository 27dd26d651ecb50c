// Executing a scale-out: its orders are verified again, and those that still hold are charged.
import { compareIds, type WorkloadSpec } from '@berth/sdk';
import type { Filtering } from '../fit/filters.js';
import { listed } from '../format.js';
import { cancelAction, type Executor } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import { describeFlavor, type Order } from '../ledger/order.js';
import { PluginFailure } from '../runner.js';
import type { Scene } from '../scene.js';
import type { NodeOrder } from './answer.js';
import { Fleet } from './fleet.js';
import { closureOf } from './market.js';
import type { ScaleOutQuestion } from './request.js';
import { setAside } from './set-aside.js';

function sourceOf({ manual, workloads, fallback }: ScaleOutQuestion): Order['source'] {
  if (manual) return 'manual';
  return !workloads || fallback?.pending ? 'pending' : 'request';
}

/** By name, the question's workloads that still have no node to go to. */
async function stillHomeless(
  scene: Scene,
  filtering: Filtering,
  fleet: Fleet,
  question: ScaleOutQuestion,
) {
  const { pending } = scene.state.snapshot;
  const names = new Set(pending.map(({ name }) => name));
  const workloads = (question.workloads ?? pending)
    .filter(({ name }) => sourceOf(question) === 'request' || names.has(name))
    .sort((a, b) => compareIds(a.name, b.name));
  const { parties } = await setAside(scene, filtering, fleet, workloads);
  const specs = new Map(
    workloads.map((workload): [string, WorkloadSpec] => [workload.name, workload]),
  );
  return { specs, homeless: new Set(parties.flat().map(({ id }) => id)) };
}

/** Why each order no longer holds, or else the workloads on each of its nodes. */
export async function verifyOrders(
  scene: Scene,
  filtering: Filtering,
  question: ScaleOutQuestion,
  orders: readonly NodeOrder[],
) {
  const fleet = new Fleet(scene.state);
  const demand = question.manual
    ? undefined
    : await stillHomeless(scene, filtering, fleet, question).catch((error: unknown) => {
        if (error instanceof PluginFailure) return error;
        throw error;
      });

  return orders.map((order): { reason: string } | Pick<Order, 'packing' | 'otherNodeIds'> => {
    if (demand instanceof PluginFailure) return { reason: demand.message };
    const group = fleet.group(order);
    if (!group) return { reason: `${describeFlavor(order)} is gone.` };
    const closed = demand
      ? closureOf(scene, fleet, group, order.count)
      : fleet.limitOn(group, order.count);
    if (closed) return { reason: `${describeFlavor(order)} ${closed.problem}.` };
    const needless =
      demand && order.packing.find((names) => !names.some((name) => demand.homeless.has(name)));
    if (needless) return { reason: `the node for ${listed(needless)} is no longer needed.` };

    fleet.grow(group, order.count);
    return {
      packing: order.packing.map((names) => names.flatMap((name) => demand?.specs.get(name) ?? [])),
      otherNodeIds: fleet.nodesOf(order.poolId).map((node) => scene.state.index.nodeId(node)),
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
  scene: Scene,
  filtering: Filtering,
  plan: PlannedOrders,
): Promise<LedgerEvent[]> {
  const { decisionId, automatic, executor, question, orders, actionIds } = plan;
  const verdicts = await verifyOrders(scene, filtering, question, orders);
  return verdicts.flatMap((verdict, at): LedgerEvent[] => {
    const [id, { poolId, flavorId, zone, count }] = [actionIds[at]!, orders[at]!];
    if ('reason' in verdict)
      return [cancelAction(scene, id, `The plan is stale: ${verdict.reason}`)];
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
    const reportBy = scene.now + scene.policy.scaleOut.timeoutSeconds * 1000;
    return [
      { type: 'action.queued', actionId: id, order },
      { type: 'action.started', actionId: id, status, reportBy },
    ];
  });
}
