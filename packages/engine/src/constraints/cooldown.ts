import { NO_CHECKS, rule, type Constraint } from './check.js';

/** Avoids a node on which a workload has just failed. It gives way when no other node fits. */
export const nodeCooldown: Constraint = ({ state, now }) => {
  const active = state.ledger.activeCooldowns(now);
  if (active.length === 0) return NO_CHECKS;
  const cooling = new Map(active.map((entry) => [state.index.nodePosition(entry.nodeId), entry]));
  const check = rule('NODE_COOLDOWN', (node) => {
    const entry = cooling.get(node);
    if (!entry) return undefined;
    return `is cooling down for ${Math.ceil((entry.until - now) / 1000)} s more (${entry.reason})`;
  });
  return [check];
};
