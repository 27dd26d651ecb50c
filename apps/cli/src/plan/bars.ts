// Each node's load before and after a plan, in ASCII so that it reads the same in a pipe or a log.
import { nodeNameIn, plural, type NodeLoad } from '@berth/engine';
import { byName } from '../by-name.js';
import { formatTable } from '../output.js';
import type { MigrationPlan } from './plan.js';

const BAR_CELLS = 10;
const SMALL_CLUSTER_NODES = 20;
const BUSIEST_NODES = 10;

/** An overcommitted node fills its bar, and its figure tells the rest. */
export function barOf(load: number): string {
  const filled = Math.round(Math.min(1, Math.max(0, load)) * BAR_CELLS);
  const percent = `${Math.round(load * 100)}%`.padStart('100%'.length);
  return `${'#'.repeat(filled).padEnd(BAR_CELLS, '.')} ${percent}`;
}

const peakOf = ({ cpuAfter, memoryAfter }: NodeLoad) => Math.max(cpuAfter, memoryAfter);

function worthShowing(nodes: readonly NodeLoad[], changed: ReadonlySet<string>) {
  if (nodes.length <= SMALL_CLUSTER_NODES) return nodes;
  const busiest = new Set(
    nodes
      .filter(({ nodeId }) => !changed.has(nodeId))
      .sort((a, b) => peakOf(b) - peakOf(a))
      .slice(0, BUSIEST_NODES),
  );
  return nodes.filter((node) => changed.has(node.nodeId) || busiest.has(node));
}

export function formatBars({ nodes, migrations }: MigrationPlan): string {
  if (nodes.length === 0) return '';
  const changed = new Set(migrations.flatMap(({ fromNodeId, toNodeId }) => [fromNodeId, toNodeId]));
  const shown = byName(worthShowing(nodes, changed), nodeNameIn);
  const table = formatTable([
    ['Node', 'CPU before', 'CPU after', 'Memory before', 'Memory after'],
    ...shown.map(({ cpuBefore, cpuAfter, memoryBefore, memoryAfter, ...node }) => [
      nodeNameIn(node),
      ...[cpuBefore, cpuAfter, memoryBefore, memoryAfter].map(barOf),
    ]),
  ]);
  const hidden = nodes.length - shown.length;
  if (hidden === 0) return table;
  return `${table}\nand ${plural(hidden, 'more node')}, unchanged and no busier; --json has them all`;
}
