import { isMeantToRun, jobKey, type AllocationRow } from '../api/allocations.js';
import type { Job } from '../api/jobs.js';
import type { KnownNode } from '../api/nodes.js';
import type { NomadOptions } from '../api/options.js';
import { dataOfGroup, dataOnNode } from './host-data.js';
import type { BlockedWork } from './pending.js';
import { asLine } from './text.js';

export interface ClusterState {
  readonly nodes: readonly KnownNode[];
  readonly allocations: readonly AllocationRow[];
  /** By `jobKey`. */
  readonly jobs: ReadonlyMap<string, Job>;
  /** A survey came just before, so a job that is missing could not be read. */
  readonly isSurveyed: boolean;
  readonly blocked?: BlockedWork;
  /** The time on Nomad's clock. */
  readonly now?: number;
}

/** By node id. A system job ends with its node and is never moved, so a lock would keep nothing. */
function systemJobData({ allocations, jobs, isSurveyed }: ClusterState, options: NomadOptions) {
  const reasons = new Map<string, string>();
  for (const row of allocations.filter((one) => one.JobType === 'system' && isMeantToRun(one))) {
    const group = jobs.get(jobKey(row))?.TaskGroups.find(({ Name }) => Name === row.TaskGroup);
    const data = group
      ? dataOfGroup(group, options.disposableVolumes)
      : isSurveyed && 'has not been read';
    if (data) reasons.set(row.NodeID, `its system job ${asLine(row.JobID)} ${data}`);
  }
  return reasons;
}

/** Gives the reason why a node must never be removed, if there is one. */
export function protectionIn(state: ClusterState, options: NomadOptions) {
  const { allocations } = state;
  const systemData = systemJobData(state, options);
  const own = allocations.find((row) => row.ID === process.env.NOMAD_ALLOC_ID);
  // The whole job counts, since a replica that is still starting has not said where it runs.
  const replicas = own ? allocations.filter((row) => jobKey(row) === jobKey(own)) : [];
  const ownNodeIds = new Set(replicas.map((row) => row.NodeID));
  const listed = new Set(options.protectedNodes);
  return (node: KnownNode): string | undefined => {
    if (ownNodeIds.has(node.ID)) return 'runs Berth';
    if (listed.has(node.ID) || listed.has(node.Name)) return 'listed in protectedNodes';
    return dataOnNode(node, options.disposableVolumes) ?? systemData.get(node.ID);
  };
}
