// Nodes that are offline because a scale-in has emptied them, and that may be switched on again.
import type { LedgerEvent } from '../ledger/ledger.js';
import { removedNode } from '../plan/verify-removals.js';
import type { Context } from '../state/context.js';
import { namedNode } from '../text/names.js';
import { startCooldown } from './cooldowns.js';

/** Without it, a schedule could remove a node again before any work has reached it. */
const REJOIN_COOLDOWN_SECONDS = 3600;

function observeReturn(context: Context, nodeId: string): LedgerEvent[] {
  const { index, snapshot } = context.state;
  const node = snapshot.nodes[index.nodePosition(nodeId) ?? -1];
  if (!node) return [{ type: 'node.left', nodeId }];
  if (node.status === 'offline') return [];
  const reason = `${index.nodeNameOf(nodeId)} has been switched on again.`;
  const { poolId } = node;
  return [
    { type: 'node.rejoined', ...namedNode(index, nodeId) },
    ...(poolId === undefined
      ? []
      : startCooldown(context, REJOIN_COOLDOWN_SECONDS, { poolId }, reason)),
  ];
}

export function observeSwitchedOff(context: Context): LedgerEvent[] {
  const { index, snapshot, ledger } = context.state;
  const gone = [...ledger.removals.values()].filter(
    (removal) =>
      (removal.status === 'AWAITING_CLIENT' || removal.status === 'SUCCEEDED') &&
      snapshot.nodes[removedNode(context, removal) ?? -1]?.status === 'offline' &&
      !ledger.switchedOff.has(removal.nodeId),
  );
  return [
    ...[...ledger.switchedOff].flatMap((nodeId) => observeReturn(context, nodeId)),
    ...gone.map(({ nodeId }): LedgerEvent => ({
      type: 'node.switchedOff',
      ...namedNode(index, nodeId),
    })),
  ];
}
