import type { Reading } from '@berth/sdk';
import { jobKey, type AllocationRow } from '../api/allocations.js';
import type { Job } from '../api/jobs.js';
import type { NodeRow } from '../api/nodes.js';
import type { NomadOptions } from '../options.js';
import { poolsOf, toNode, type MappedNode } from './nodes.js';
import { placementOf, unsurveyedPlacement, type Placement } from './placement.js';
import { protectionIn } from './protection.js';
import { needsHome, takesRoom, toWorkload } from './workloads.js';

export interface ClusterState {
  readonly nodes: readonly NodeRow[];
  readonly allocations: readonly AllocationRow[];
  readonly drainedIds: ReadonlySet<string>;
  /** By `jobKey`. */
  readonly jobs: ReadonlyMap<string, Job>;
}

/** Works each task group out once, however many allocations it has. */
function placementsFor(jobs: ClusterState['jobs'], nodes: readonly MappedNode[]) {
  const datacenters = [...new Set(nodes.flatMap((node) => node.zone ?? []))].sort();
  const byJob = new Map<string, Map<string, Placement>>();
  for (const [key, job] of jobs) {
    const groups = job.TaskGroups.map(
      (group) => [group.Name, placementOf(key, job, group, datacenters)] as const,
    );
    byJob.set(key, new Map(groups));
  }
  return (row: AllocationRow, node: MappedNode): Placement =>
    byJob.get(jobKey(row))?.get(row.TaskGroup) ?? unsurveyedPlacement(node.labels.node_pool!);
}

/** A misspelt name would protect nothing, and a misspelt class would leave a pool with no minimum. */
function warningsAbout(nodes: readonly MappedNode[], options: NomadOptions): string[] {
  const names = new Set(nodes.flatMap((node) => [node.id, node.labels.node_name]));
  const poolIds = new Set(nodes.map((node) => node.poolId));
  return [
    ...options.protectedNodes
      .filter((name) => !names.has(name))
      .map((name) => `protectedNodes lists "${name}", which is no node's name or full ID`),
    ...options.pools
      .filter(({ id, minNodes }) => minNodes > 0 && !poolIds.has(id))
      .map(({ id }) => `the pool "${id}" has a minimum, but matches no node`),
  ];
}

export function toReading(state: ClusterState, options: NomadOptions): Reading {
  const reasonToKeep = protectionIn(state.allocations, options.protectedNodes);
  const mapped = state.nodes.map((row) =>
    toNode(row, { drained: state.drainedIds.has(row.ID), keptBecause: reasonToKeep(row) }, options),
  );
  // The pages of a list are not one snapshot, so a row may repeat.
  const nodeById = new Map(mapped.map((node) => [node.id, node]));
  const allocations = new Map(state.allocations.map((row) => [row.ID, row]));
  const nodes = [...nodeById.values()];
  const placement = placementsFor(state.jobs, nodes);

  const workloads = [...allocations.values()].filter(takesRoom).flatMap((row) => {
    const node = nodeById.get(row.NodeID);
    // Its node was purged, or joined after the nodes were listed.
    if (!node) return [];
    return toWorkload(row, needsHome(row) ? placement(row, node) : undefined, options.mhzPerCore);
  });
  return {
    inventory: { nodes, workloads, pools: poolsOf(nodes, options) },
    warnings: warningsAbout(nodes, options),
  };
}
