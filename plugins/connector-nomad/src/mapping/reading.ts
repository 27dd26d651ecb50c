import type { Reading, WorkloadInput } from '@berth/sdk';
import { jobKey, type AllocationRow } from '../api/allocations.js';
import type { Job } from '../api/jobs.js';
import type { KnownNode } from '../api/nodes.js';
import type { NomadOptions } from '../options.js';
import { lockOfGroup, lockOfVersion, NOT_READ } from './locks.js';
import { labelsOf, poolsOf, toNode, type MappedNode } from './nodes.js';
import { placementOf, type Placement } from './placement.js';
import { protectionIn } from './protection.js';
import { Requirements } from './requirements.js';
import { extraNeededBy, extraOn, staticPortsOf } from './resources.js';
import { needsHome, takesRoom, toWorkload } from './workloads.js';

export interface ClusterState {
  readonly nodes: readonly KnownNode[];
  readonly allocations: readonly AllocationRow[];
  /** By `jobKey`. */
  readonly jobs: ReadonlyMap<string, Job>;
}

/** Where an allocation may go, and why it may not go at all. */
type Mobility = Placement & Pick<WorkloadInput, 'lock'>;

/** Works each task group out once, however many allocations it has. */
function mobilityIn(jobs: ClusterState['jobs'], requirements: Requirements, options: NomadOptions) {
  const byJob = new Map<string, Map<string, Mobility>>();
  for (const [key, job] of jobs) {
    const groups = job.TaskGroups.map((group) => {
      const lock = lockOfGroup(job, group, options);
      return [group.Name, { ...placementOf(key, job, group, requirements), lock }] as const;
    });
    byJob.set(key, new Map(groups));
  }
  return (row: AllocationRow, node: KnownNode): Mobility => {
    const known = byJob.get(jobKey(row))?.get(row.TaskGroup);
    if (!known) return { nodeSelector: { node_pool: labelsOf(node).node_pool }, lock: NOT_READ };
    return { ...known, lock: known.lock ?? lockOfVersion(jobs.get(jobKey(row))!, row.JobVersion) };
  };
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
      .filter(({ id, minNodes = 0 }) => minNodes > 0 && !poolIds.has(id))
      .map(({ id }) => `the pool "${id}" has a minimum, but matches no node`),
  ];
}

export function toReading(state: ClusterState, options: NomadOptions): Reading {
  // The pages of a list are not one snapshot, so a row may repeat.
  const nodeById = new Map(state.nodes.map((row) => [row.ID, row]));
  const allocations = [...new Map(state.allocations.map((row) => [row.ID, row])).values()];
  const requirements = new Requirements([...nodeById.values()]);
  const mobilityOf = mobilityIn(state.jobs, requirements, options);
  const wantedPorts = new Set(allocations.filter(needsHome).flatMap(staticPortsOf));

  const workloads = allocations.filter(takesRoom).flatMap((row): WorkloadInput | [] => {
    const node = nodeById.get(row.NodeID);
    // Its node was purged, or joined after the nodes were listed.
    if (!node) return [];
    return {
      ...toWorkload(row, options.mhzPerCore),
      extra: extraNeededBy(row, wantedPorts),
      ...(needsHome(row) && mobilityOf(row, node)),
    };
  });

  const reasonToKeep = protectionIn(allocations, options);
  const nodes = [...nodeById.values()].map((row): MappedNode => ({
    ...toNode(row, reasonToKeep(row), options),
    labels: requirements.labelsFor(row),
    extra: extraOn(row, wantedPorts),
    // Without its record there is no telling what it can run, so it is no room for others' work.
    ...(state.jobs.size > 0 && !row.detail && { maxWorkloads: 0 }),
  }));
  return {
    inventory: { nodes, workloads, pools: poolsOf(nodes, options) },
    warnings: warningsAbout(nodes, options),
  };
}
