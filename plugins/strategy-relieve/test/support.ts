import { GiB, rebalanceWith } from '@berth/testkit';
import { relieve } from '../src/index.js';

export const host = (id, cpuCores, gib, fields = {}) => ({
  id,
  cpuCores,
  memoryMiB: gib * GiB,
  ...fields,
});

export const vm = (id, nodeId, usedCpuCores, gib, fields = {}) => ({
  id,
  nodeId,
  cpuCores: Math.max(1, Math.ceil(usedCpuCores)),
  usedCpuCores,
  memoryMiB: gib * GiB,
  ...fields,
});

export const PINNED = { pinned: true };
export const plan = (nodes, workloads, more = {}) =>
  rebalanceWith(relieve, { inventory: { nodes, workloads }, ...more });
export const routesOf = ({ migrations }) =>
  migrations.map(({ workloadId, toNodeId }) => `${workloadId}>${toNodeId}`);

/** The workloads once a plan has been carried out. */
export function after(workloads, { migrations }) {
  const targets = new Map(migrations.map(({ workloadId, toNodeId }) => [workloadId, toNodeId]));
  return workloads.map((one) => ({ ...one, nodeId: targets.get(one.id) ?? one.nodeId }));
}
