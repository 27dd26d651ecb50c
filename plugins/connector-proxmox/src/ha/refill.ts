import type { NodeRow, Resources } from '../api/resources.js';
import { hasHaGuests, type HaReading } from './config.js';
import { BALANCER } from './effects.js';

function causeOf(config?: HaReading): string | undefined {
  if (!config || 'unreadable' in config) {
    return `If ${BALANCER} or ha-rebalance-on-start is on, which Berth cannot see, HA may put guests back on`;
  }
  if (config.autoRebalances) return `${BALANCER} is on, and may put HA guests back on`;
  return config.rebalancesOnStart
    ? 'With ha-rebalance-on-start, HA may start guests on'
    : undefined;
}

/** A cordon is Berth's own, and HA does not know of it. Maintenance mode has no API. */
export function refillWarningOf(resources: Resources, config?: HaReading) {
  if (!hasHaGuests(resources)) return () => undefined;
  const cause = causeOf(config);
  return ({ node, hastate }: NodeRow) => {
    if (hastate === 'maintenance') {
      return `HA moves its guests back to ${node} when maintenance ends, so end it only when the node may run them again.`;
    }
    const command = `ha-manager crm-command node-maintenance enable ${node}`;
    return cause && `${cause} ${node}. To prevent that, run \`${command}\` on any node.`;
  };
}
