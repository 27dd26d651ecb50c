// A workload that still waits although its node has come. Buying again could go on for ever.
import type { WorkloadSpec } from '@berth/sdk';
import { binOf, checkObstacle, labelObstacle, lackOfRoom, occupy, type Bin } from '../homes/bin.js';
import { newGuest } from '../homes/guest.js';
import type { Order } from '../ledger/order.js';
import type { Obstacle } from '../migrate/mobility.js';
import type { Context } from '../context.js';
import { needsHome } from '../state/snapshot-index.js';
import type { Party } from './market.js';

/** The node as it would be with only its system workloads. */
function emptied(context: Context, node: number): Bin {
  const { snapshot, index } = context.state;
  const bin = binOf(context, node);
  for (const position of index.workloadsOn[node]!) {
    const workload = snapshot.workloads[position]!;
    const sized = workload.cpuCores !== null && workload.memoryMiB !== null;
    if (sized && needsHome(workload)) occupy(bin.free, newGuest(workload as WorkloadSpec), -1);
  }
  return bin;
}

function misfitOn(bin: Bin, party: Party): Obstacle | undefined {
  for (const guest of party) {
    const misfit =
      labelObstacle(guest, bin) ?? lackOfRoom(guest, bin.free) ?? checkObstacle(guest, bin);
    if (misfit) return misfit;
    occupy(bin.free, guest, 1);
  }
  return undefined;
}

function judgeOf(context: Context, order: Order) {
  const { state, policy, now } = context;
  const hasHousedAny = order.packing.some((node) =>
    node.some(({ name }) => state.index.hasWorkloadNamed(name)),
  );
  const secondsLeft = Math.ceil(
    ((order.deliveredAt ?? 0) - now) / 1000 + policy.scaleOut.cooldownSeconds,
  );

  return (party: Party, nodeId: string): string | undefined => {
    const node = state.index.nodePosition(nodeId);
    if (node === undefined || state.ready[node] !== 1) return undefined;
    const misfit = misfitOn(emptied(context, node), party);
    if (misfit) {
      return `${nodeId} was bought for it and could not take it even when empty: it ${misfit.problem}. Correct the flavor, then clear the workload's cooldown`;
    }
    // A scheduler that packs an order less tightly than planned leaves some over, and that is no fault.
    if (hasHousedAny || secondsLeft <= 0) return undefined;
    return `${nodeId} was bought for it and has gone to other work. Berth buys for it again in ${secondsLeft} s`;
  };
}

/** Gives the reason to buy nothing more for a party, if there is one. */
export function inVainTest(context: Context): (party: Party) => string | undefined {
  const served = new Map<string, (party: Party) => string | undefined>();
  for (const order of context.state.ledger.orders.values()) {
    if (order.nodeIds.length === 0) continue;
    const judge = judgeOf(context, order);
    order.nodeIds.forEach((nodeId, nth) => {
      for (const { name } of order.packing[nth]!) {
        served.set(name, (party) =>
          party.some(({ id }) => order.excused?.includes(id)) ? undefined : judge(party, nodeId),
        );
      }
    });
  }
  return (party) => party.map(({ id }) => served.get(id)?.(party)).find(Boolean);
}
