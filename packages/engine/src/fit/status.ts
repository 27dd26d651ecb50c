import type { NodeStatus } from '@berth/sdk';
import type { ClusterState } from '../state/cluster-state.js';
import type { Check } from './check.js';

function statusCheck(state: ClusterState, status: NodeStatus): Check {
  const { ready } = state;
  return {
    code: `NODE_${status.toUpperCase()}`,
    passes: (node) => ready[node] === 1 || state.statusOf(node).status !== status,
    problem(node) {
      const { reason } = state.statusOf(node);
      return reason === null ? `is ${status}` : `is ${status} (${reason})`;
    },
  };
}

/** Between them, these pass exactly the ready nodes. */
export function statusChecks(state: ClusterState): Check[] {
  const { ready } = state;
  if (!ready.includes(0)) return [];
  const unknownFigures: Check = {
    code: 'UNKNOWN_FIGURES',
    passes: (node) => ready[node] === 1 || state.statusOf(node).status !== 'ready',
    problem: () => 'does not report its CPU and memory',
  };
  return [
    statusCheck(state, 'offline'),
    statusCheck(state, 'joining'),
    statusCheck(state, 'draining'),
    statusCheck(state, 'cordoned'),
    unknownFigures,
  ];
}
