// A workload that still waits although its node has come. Buying again could go on for ever.
import { hostPorts } from '../constraints/affinity.js';
import { violationOf } from '../constraints/check.js';
import { hardChecks } from '../constraints/constraints.js';
import { demandAt, take, withoutGroups, type Demand } from '../constraints/demand.js';
import { topologyLabels } from '../constraints/spread.js';
import type { Order } from '../ledger/order.js';
import type { Context } from '../state/context.js';
import { needsHome } from '../state/snapshot-index.js';
import { waitingTest, type WaitingTest } from './set-aside.js';

/** Why the node would not take the demand if it had only its system workloads. The members of groups come and go, so they do not count. */
function misfitOn(context: Context, node: number, demand: Demand) {
  const { state } = context;
  const own = state.index.workloadsOn[node]!.filter((at) =>
    needsHome(state.snapshot.workloads[at]!),
  );
  return state.peek(() => {
    if (own.length > 0) take(state, demandAt(state, own));
    const lasting = [hostPorts, topologyLabels].flatMap((rule) => rule(context, demand));
    return violationOf([...hardChecks(context, withoutGroups(demand)), ...lasting], node);
  });
}

function judgeOf(context: Context, order: Order, isWaiting: WaitingTest) {
  const { state, policy, now } = context;
  // A backend may name a workload differently once it runs, so this goes by what no longer waits.
  const hasHousedAny = order.packing.some((node) =>
    node.some(({ name }) => !isWaiting(order.source, name)),
  );
  const secondsLeft = Math.ceil(
    ((order.deliveredAt ?? 0) - now) / 1000 + policy.scaleOut.cooldownSeconds,
  );

  return (demand: Demand, nodeId: string): string | undefined => {
    if (demand.members.some(({ id }) => order.excused?.includes(id))) return undefined;
    const node = state.index.nodePosition(nodeId);
    if (node === undefined || state.ready[node] !== 1) return undefined;
    const misfit = misfitOn(context, node, demand);
    if (misfit) {
      return `${state.index.nodeName(node)} was bought for it and could not take it even when empty: it ${misfit.problem}. Correct the flavor, then clear the workload's cooldown`;
    }
    // A scheduler that packs an order less tightly than planned leaves some over, and that is no fault.
    if (hasHousedAny || secondsLeft <= 0) return undefined;
    return `${state.index.nodeName(node)} was bought for it and has gone to other work. Berth buys for it again in ${secondsLeft} s`;
  };
}

/** Gives the reason to buy nothing more for a demand, if there is one. */
export function stillPendingTest(context: Context): (demand: Demand) => string | undefined {
  const served = new Map<string, (demand: Demand) => string | undefined>();
  const isWaiting = waitingTest(context);
  for (const order of context.state.ledger.orders.values()) {
    if (order.nodeIds.length === 0) continue;
    const judge = judgeOf(context, order, isWaiting);
    order.nodeIds.forEach((nodeId, nth) => {
      for (const { name } of order.packing[nth]!)
        served.set(name, (demand) => judge(demand, nodeId));
    });
  }
  return (demand) => demand.members.map(({ id }) => served.get(id)?.(demand)).find(Boolean);
}
