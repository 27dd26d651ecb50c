// A node's turn after its service has ended: wait until it is back, start what was shut down, and uncordon it.
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Service } from '../ledger/maintenance.js';
import type { Context } from '../state/context.js';
import { hasFigures } from '../state/snapshot-index.js';
import { listed, sentences } from '../text/format.js';
import { nodeNameIn } from '../text/names.js';
import { haltMaintenance, uncordonAfter } from './maintenance.js';
import {
  isPowerOverdue,
  POWER_SECONDS,
  powerOrders,
  recording,
  staged,
  waiting,
  type Sight,
  type StepWork,
} from './step-work.js';

const followedUp = ({ id }: Service, note: string): LedgerEvent => ({
  type: 'action.followedUp',
  actionId: id,
  note,
});

/** A command that reboots a node returns while the node is still up, so being up is not enough. */
function whyRestartMayCome(context: Context, service: Service, sight: Sight): string | undefined {
  const { state, policy, now } = context;
  const { nodeId, offeredAt, endedAt, wentDown, reboot } = service;
  // A node also stops answering while its services are upgraded, so its uptime is the better witness.
  const uptime = sight.recovery?.uptimeSeconds;
  const hasRestarted = uptime === undefined ? wentDown : uptime * 1000 < now - offeredAt!;
  // An operator who lifts the cordon vouches for the node.
  if (hasRestarted || !state.ledger.cordons.has(nodeId)) return undefined;
  if (reboot) return 'has not restarted';

  const settledAt = endedAt! + policy.maintenance.settleSeconds * 1000;
  const isSettled = sight.isPushed
    ? state.observedAt > endedAt! || now >= settledAt
    : state.observedAt >= settledAt;
  return isSettled ? undefined : 'is being watched, in case it is about to restart';
}

function whyNotBack(context: Context, service: Service, sight: Sight, position: number) {
  const node = context.state.snapshot.nodes[position]!;
  const { status, statusReason, refillWarning } = node;
  const name = nodeNameIn(service);
  if (sight.unread !== undefined && status !== 'offline') return sight.unread;

  const isServiced = service.status === 'SUCCEEDED';
  if (status !== 'ready' && !(status === 'cordoned' && (service.wasCordoned || !isServiced)))
    return sentences(
      `${name} is ${status}${statusReason ? ` (${statusReason})` : ''}.`,
      status === 'cordoned' && refillWarning,
    );
  if (!isServiced) return undefined;
  if (!hasFigures(node)) return `${name} does not report its CPU and memory.`;
  if (sight.recovery?.problem) return `${name} is not ready: ${sight.recovery.problem}.`;
  const doubt = whyRestartMayCome(context, service, sight);
  return doubt && `${name} ${doubt}.`;
}

/** The node stays cordoned, since what failed on it may fail again. */
export function giveUpStarting(context: Context, service: Service, cause: string): LedgerEvent[] {
  const note = `${nodeNameIn(service)} stays cordoned, because ${cause}`;
  return [...haltMaintenance(context, service, cause), followedUp(service, note)];
}

function restart(context: Context, service: Service): StepWork | undefined {
  const { index } = context.state;
  const { stage, stoppedIds } = service;
  const idsThat = (run: boolean) =>
    stoppedIds.filter((id) => {
      const workload = index.shownAs(id);
      return workload !== undefined && (workload.state === 'running') === run;
    });
  const names = (ids: readonly string[]) => listed(ids.map((id) => index.workloadNameOf(id)));
  const [up, down] = [idsThat(true), idsThat(false)];

  // A shutdown that was asked for cannot be called off.
  if (stage === 'stopping' && up.length > 0 && !isPowerOverdue(context, service))
    return waiting(`${names(up)} may still shut down, and would have to be started again.`);
  if (down.length === 0) return undefined;
  if (stage !== 'starting') return recording([staged(context, service, 'starting')]);
  if (isPowerOverdue(context, service)) {
    const cause = `${names(down)} did not start within ${POWER_SECONDS} s.`;
    return recording(giveUpStarting(context, service, cause));
  }
  const reason = `${names(down)} ${down.length > 1 ? 'have' : 'has'} yet to start.`;
  return { do: 'power', orders: powerOrders(context, down, 'running'), reason };
}

/** A node that is late halts the maintenance, and is still put back to work when it comes. */
export function nextToReturn(context: Context, service: Service, sight: Sight): StepWork {
  const { state, policy, now } = context;
  const name = nodeNameIn(service);
  const node = state.index.nodePosition(service.nodeId);
  if (node === undefined)
    return recording([
      ...haltMaintenance(context, service, `${name} has left the cluster`),
      ...uncordonAfter(context, service),
      followedUp(service, `${name} has left the cluster.`),
    ]);

  const problem = whyNotBack(context, service, sight, node);
  if (problem) {
    const { returnSeconds } = policy.maintenance;
    const cause = `${name} was not back within ${returnSeconds} s. ${problem}`;
    const isLate = now > service.endedAt! + returnSeconds * 1000;
    const halt = isLate ? haltMaintenance(context, service, cause) : [];
    return halt.length > 0 ? recording(halt) : waiting(problem);
  }

  const uncordon = uncordonAfter(context, service);
  const note = `${name} is back${uncordon.length > 0 ? ', and uncordoned' : ''}.`;
  return restart(context, service) ?? recording([...uncordon, followedUp(service, note)]);
}
