// Whether a node may be taken down for service. The preview and the hand-over both go by this.
import type { Violation } from '../constraints/check.js';
import type { Maintenance } from '../ledger/maintenance.js';
import type { Context } from '../state/context.js';
import { listed } from '../text/format.js';
import type { NodeService } from './steps.js';

export function maintenanceUnderWay({ state: { ledger } }: Context): Maintenance | undefined {
  return ledger.maintenance?.end ? undefined : ledger.maintenance;
}

/** The problem completes a sentence that starts with the node's name. */
export function downtimeObstacle({ state }: Context, node: number): Violation | undefined {
  const { index, snapshot } = state;
  const { status, mustStayUp } = snapshot.nodes[node]!;
  if (status === 'offline' || status === 'joining')
    return { code: `NODE_${status.toUpperCase()}`, problem: `is ${status}` };
  if (state.isLeaving(node)) return { code: 'NODE_DRAINING', problem: 'is being removed' };

  const down = snapshot.nodes.flatMap((other, at) =>
    other.status === 'offline' ? index.nodeName(at) : [],
  );
  if (down.length > 0) {
    const problem = `must stay up while ${listed(down)} ${down.length > 1 ? 'are' : 'is'} offline`;
    return { code: 'OTHER_NODE_OFFLINE', problem };
  }
  if (mustStayUp === undefined) return undefined;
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
