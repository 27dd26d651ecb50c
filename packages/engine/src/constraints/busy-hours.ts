import { goesByHours, risesOf, risesOfNodes } from '../state/busy-hours.js';
import { HOURS } from '../state/series.js';
import { formatPercent } from '../text/format.js';
import { NO_CHECKS, rule, SLACK, type Constraint } from './check.js';
import { nodeOf } from './demand.js';

const LOADS = [
  ['MEMORY_LOAD_LIMIT', 'memory', 'memory', 'memoryMiB', 'usedMemoryMiB'],
  ['CPU_LOAD_LIMIT', 'cpu', 'CPU', 'cpuCores', 'usedCpuCores'],
] as const;

/** In its busiest hour, a target may pass `loadLimit` only if it is then less full than the source is in its own. */
export const underLoadLimitAllDay: Constraint = ({ state, policy: { loadLimit } }, demand) => {
  if (loadLimit === 'none' || !goesByHours(state, 'measured')) return NO_CHECKS;
  const { index, load } = state;
  const ofNodes = risesOfNodes(state);
  const own = risesOf(index, [demand.members.map(({ position }) => position!)]);
  return LOADS.map(([code, resource, name, size, used]) => {
    const busiest = (node: number, times: 0 | 1) => {
      const rises = own[size].map(
        (rise, hour) => ofNodes[size][node * HOURS + hour]! + times * rise,
      );
      const amount = load[used].values[node]! + times * demand.need[used] + Math.max(...rises);
      return amount / index[size][node]!;
    };
    const most = Math.max(loadLimit[resource], busiest(nodeOf(state, demand)!, 0));
    return rule(code, (node) => {
      const share = busiest(node, 1);
      return (
        share > most + SLACK &&
        `would have ${formatPercent(share, 'up')} of its ${name} in use in its busiest hour`
      );
    });
  });
};
