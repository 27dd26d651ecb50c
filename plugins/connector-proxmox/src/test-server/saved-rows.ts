import type { Backend } from './backend.js';
import type { TestCluster, TestNode } from './cluster.js';
import { clusterRows, secondsSinceStart, type Row, type Context } from './rows.js';

/** The nodes that saved rows name, for the calls other than `/cluster/resources`. */
export function clusterBehind(rows: readonly Row[]): TestCluster {
  const nodes = rows
    .filter((row) => row.type === 'node')
    .map((row) => ({
      name: String(row.node),
      status: row.status as TestNode['status'],
      cpuCores: Number(row.maxcpu ?? 0),
      memoryMiB: Number(row.maxmem ?? 0) / 2 ** 20,
    }));
  return { name: 'saved', nodes, guests: [], storages: [] };
}

/** Keeps uptimes rising, or every sample would soon look stalled. */
function agedRows(rows: readonly Row[], context: Context): Row[] {
  const elapsed = secondsSinceStart(context);
  return rows.map((row) => (row.uptime ? { ...row, uptime: Number(row.uptime) + elapsed } : row));
}

export function allRows(backend: Backend): Row[] {
  return backend.resources ? agedRows(backend.resources, backend) : clusterRows(backend);
}
