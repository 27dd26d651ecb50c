// What time and new snapshots do to removals.
import { hasEnded } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import { isTerminating, releaseNode, type Removal } from '../ledger/removal.js';
import type { Context } from '../state/context.js';
import { needsHome } from '../state/snapshot-index.js';
import { endRemoval } from './removals.js';
import { removedNode } from '../plan/verify-removals.js';
import { nodeNameIn } from '../text/names.js';

/** How long snapshots may go on showing a terminated node as ready, before Berth believes them. */
const MAX_CONTRADICTION_MS = 3_600_000;

export function endOverdueRemovals(context: Context): LedgerEvent[] {
  const { state, policy, now } = context;
  return [...state.ledger.removals.values()]
    .filter(({ status, reportBy }) => !hasEnded(status) && now >= reportBy!)
    .flatMap((removal) => {
      const within = `within ${policy.scaleIn.timeoutSeconds} s`;
      if (isTerminating(removal)) {
        const reason = `Its machine was not deleted ${within}. The node stays cordoned, since the backend may still delete it.`;
        return endRemoval(context, removal, { status: 'FAILED', reason, restored: true });
      }
      const isOwn = removal.status === 'RUNNING';
      const node = state.snapshot.nodes[removedNode(context, removal) ?? -1];
      return endRemoval(context, removal, {
        status: !isOwn && node?.status === 'offline' ? 'SUCCEEDED' : 'FAILED',
        reason: isOwn
          ? `It was not ${removal.stage === 'drained' ? 'terminated' : 'drained'} ${within}.`
          : `The client did not report it ${within}.`,
      });
    });
}

/** It may have been opened, given work and cordoned again between two snapshots. */
function isAtWork({ state: { snapshot, index } }: Context, node: number): boolean {
  const { status } = snapshot.nodes[node]!;
  const hasWork = index.shownOn(node).some(needsHome);
  return status === 'ready' || (status !== 'offline' && hasWork);
}

/** The node was reported terminated, and yet it is in use. */
function isBack(context: Context, removal: Removal): boolean {
  const { snapshot, index, observedAt } = context.state;
  const node = snapshot.nodes[removedNode(context, removal) ?? -1];
  if (!node) return index.nodePosition(removal.nodeId) !== undefined;
  // Berth left it cordoned, so no snapshot that merely lags can show it as ready.
  const isBelieved =
    context.state.ledger.switchedOff.has(removal.nodeId) ||
    removal.stage === 'drained' ||
    isTerminating(removal) ||
    observedAt - removal.endedAt! > MAX_CONTRADICTION_MS;
  return node.status === 'ready' && isBelieved;
}

function observeRemoval(context: Context, removal: Removal): LedgerEvent[] {
  const { snapshot, observedAt } = context.state;
  const { id: actionId, nodeId, status, stage, stagedAt, endedAt, followUp } = removal;
  const position = removedNode(context, removal);
  const node = snapshot.nodes[position ?? -1];

  if (status === 'AWAITING_CLIENT') {
    // A record that was purged too soon comes back under its id, and that machine is not gone.
    const replaced = !node && context.state.index.nodePosition(nodeId) !== undefined;
    if (!node && !(replaced && stage))
      return endRemoval(context, removal, {
        status: 'SUCCEEDED',
        reason: `${nodeNameIn(removal)} has left the cluster.`,
      });
    const isOnAgain = context.state.ledger.switchedOff.has(nodeId) && node?.status === 'ready';
    const reopened =
      isOnAgain ||
      (stage === 'drained' && observedAt > stagedAt! && (replaced || isAtWork(context, position!)));
    const reason = `${nodeNameIn(removal)} was put back to work, and is no longer safe to terminate.`;
    return reopened
      ? endRemoval(context, removal, { status: 'CANCELLED', reason, restored: true })
      : [];
  }
  if (endedAt === null || observedAt <= endedAt) return [];
  if (status === 'SUCCEEDED' && isBack(context, removal)) return releaseNode(removal);
  // Only a snapshot that shows a terminated node as up could make it count as capacity.
  const lingers = status === 'SUCCEEDED' && node && node.status !== 'offline';
  return followUp || lingers ? [] : [{ type: 'action.observed', actionId }];
}

export function observeRemovals(context: Context): LedgerEvent[] {
  return [...context.state.ledger.removals.values()].flatMap((removal) =>
    observeRemoval(context, removal),
  );
}
