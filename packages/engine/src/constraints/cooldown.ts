import { NO_CHECKS, type Check, type Constraint } from './check.js';

/** Avoids a node on which a workload has just failed. It gives way when no other node fits. */
export const nodeCooldown: Constraint = ({ state, now }) => {
  const active = state.ledger.activeCooldowns(now);
  if (active.length === 0) return NO_CHECKS;
  const cooling = new Map(active.map((entry) => [state.index.nodePosition(entry.nodeId), entry]));
  const check: Check = {
    code: 'NODE_COOLDOWN',
    passes: (node) => !cooling.has(node),
    problem(node) {
      const { until, reason } = cooling.get(node)!;
      return `is cooling down for ${Math.ceil((until - now) / 1000)} s more (${reason})`;
    },
  };
  return [check];
};
