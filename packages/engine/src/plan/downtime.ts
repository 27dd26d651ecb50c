// Whether a node may be taken down for service. The preview and the hand-over both go by this.
import type { Violation } from '../constraints/check.js';
import { hasEnded } from '../ledger/action.js';
import { UNREPORTED, type Maintenance } from '../ledger/maintenance.js';
import type { Context } from '../state/context.js';
import { listed } from '../text/format.js';
import type { NodeService } from './steps.js';

export function maintenanceUnderWay({ state: { ledger } }: Context): Maintenance | undefined {
  return ledger.maintenance?.end ? undefined : ledger.maintenance;
}

/** Another node is down, or may go down at any moment. */
export function otherNodeObstacle({ state }: Context, node: number): Violation | undefined {
  const { index, snapshot, ledger } = state;
  const down = snapshot.nodes.flatMap((other, at) =>
    at !== node && other.status === 'offline' ? index.nodeName(at) : [],
  );
  if (down.length > 0) {
    const problem = `must stay up while ${listed(down)} ${down.length > 1 ? 'are' : 'is'} offline`;
    return { code: 'OTHER_NODE_OFFLINE', problem };
  }

  const isOther = (nodeId: string) => (index.nodePosition(nodeId) ?? node) !== node;
  const whileOther = (nodeId: string, what: string) => ({
    code: 'MUST_STAY_UP',
    problem: `must stay up while ${index.nodeNameOf(nodeId)} ${what}`,
  });
  for (const { nodeId, status } of ledger.removals.values())
    if (!hasEnded(status) && isOther(nodeId)) return whileOther(nodeId, 'is being removed');
  for (const [nodeId, reason] of ledger.cordons)
    if (reason?.endsWith(UNREPORTED) && isOther(nodeId))
      return whileOther(nodeId, 'may still be in service; service that node too, or uncordon it');
  return undefined;
}

/** The problem completes a sentence that starts with the node's name. */
export function downtimeObstacle(context: Context, node: number): Violation | undefined {
  const { state } = context;
  const { status, mustStayUp } = state.snapshot.nodes[node]!;
  if (status === 'offline' || status === 'joining')
    return { code: `NODE_${status.toUpperCase()}`, problem: `is ${status}` };
  if (state.isLeaving(node)) return { code: 'NODE_DRAINING', problem: 'is being removed' };

  const other = otherNodeObstacle(context, node);
  if (other || mustStayUp === undefined) return other;
  return { code: 'MUST_STAY_UP', problem: `must stay up: ${mustStayUp.replace(/\.$/, '')}` };
}

/** What the backend could do to a node that it does not know to be in maintenance. */
export function refillOf({ state }: Context, node: number): string | undefined {
  const { status, refillWarning } = state.snapshot.nodes[node]!;
  return status === 'ready' ? refillWarning : undefined;
}

/** Why a maintenance cannot begin. All that may pass by itself is checked at each node's turn. */
export function whyNotToBegin(context: Context, services: readonly NodeService[]) {
  const other = maintenanceUnderWay(context);
  if (other) return `The maintenance ${other.decisionId} is under way.`;
  const { index } = context.state;
  const gone = services.find(({ nodeId }) => index.nodePosition(nodeId) === undefined);
  return gone && `${gone.nodeName ?? gone.nodeId} is gone.`;
}
