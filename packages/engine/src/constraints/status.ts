import type { ClusterState } from '../state/cluster-state.js';
import { NO_CHECKS, type Check, type Constraint } from './check.js';

/** Between them, these pass exactly the ready nodes. */
export function statusChecks(state: ClusterState): Check[] {
  const { ready } = state;
  const statuses = ['offline', 'joining', 'draining', 'cordoned', 'ready'] as const;
  return statuses.map((unwanted) => ({
    code: unwanted === 'ready' ? 'UNKNOWN_FIGURES' : `NODE_${unwanted.toUpperCase()}`,
    passes: (node) => ready[node] === 1 || state.statusOf(node).status !== unwanted,
    problem(node) {
      if (unwanted === 'ready') return 'does not report its CPU and memory';
      const { reason } = state.statusOf(node);
      return reason === null ? `is ${unwanted}` : `is ${unwanted} (${reason})`;
    },
  }));
}

const checksByState = new WeakMap<ClusterState, Check[]>();

export const status: Constraint = ({ state }) => {
  if (state.isAllReady) return NO_CHECKS;
  if (!checksByState.has(state)) checksByState.set(state, statusChecks(state));
  return checksByState.get(state)!;
};
