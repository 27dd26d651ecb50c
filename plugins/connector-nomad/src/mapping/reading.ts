import { groupBy } from '@berth/connector-kit';
import type { Reading, WorkloadInput } from '@berth/sdk';
import { isMeantToRun, jobKey, type AllocationRow } from '../api/allocations.js';
import type { KnownNode } from '../api/nodes.js';
import type { NomadOptions } from '../api/options.js';
import { flavorsOf } from '../api/pool-options.js';
import { offersOf, systemGroupsIn, toFlavor } from './flavors.js';
import { lockOfGroup, lockOfVersion, NOT_READ } from './locks.js';
import { labelsOf, poolsOf, toNode, type MappedNode } from './nodes.js';
import { pendingIn } from './pending.js';
import { placementOf, volumeSuffixOf, type Placement } from './placement.js';
import { HostPorts } from './ports.js';
import { protectionIn, type ClusterState } from './protection.js';
import { recognise } from './recognition.js';
import { Requirements } from './requirements.js';
import { extraNeededBy, extraOn } from './resources.js';
import { mustBeMoved, takesRoom, toWorkload } from './workloads.js';

/** Where an allocation may go, and why it may not go at all. */
type Mobility = Placement & Pick<WorkloadInput, 'lock'>;

const groupKey = (row: AllocationRow) => `${jobKey(row)}\n${row.TaskGroup}`;

/** Works each task group's placement out once, however many allocations it has. */
function mobilityIn(
  { jobs, allocations }: ClusterState,
  requirements: Requirements,
  options: NomadOptions,
) {
  const running = allocations.filter((one) => isMeantToRun(one) && one.ClientStatus === 'running');
  const replicas = groupBy(running, groupKey);
  const placements = new Map<string, Placement>();

  return (row: AllocationRow, node: KnownNode): Mobility => {
    const job = jobs.get(jobKey(row));
    const group = job?.TaskGroups.find(({ Name }) => Name === row.TaskGroup);
    if (!job || !group)
      return { nodeSelector: { node_pool: labelsOf(node).node_pool }, lock: NOT_READ };
    const key = groupKey(row);
    const suffix = volumeSuffixOf(group, row.Name);
    const kind = `${key}\n${suffix}`;
    if (!placements.has(kind))
      placements.set(kind, placementOf(jobKey(row), job, group, requirements, suffix));
    const runsElsewhere = replicas.get(key)?.some(({ NodeID }) => NodeID !== row.NodeID) ?? false;
    const lock =
      lockOfGroup(job, group, runsElsewhere, options) ?? lockOfVersion(job, row.JobVersion);
    return { ...placements.get(kind)!, lock };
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
  const rows = [...nodeById.values()];
  const flavors = options.pools.flatMap(flavorsOf);
  const recognised = recognise(rows, options.pools, flavors, state.now ?? Date.now());
  const offers = offersOf(flavors, rows, recognised.flavors);
  const requirements = new Requirements([...rows, ...offers.map(({ node }) => node)]);
  const mobilityOf = mobilityIn(state, requirements, options);
  const blockedGroups = state.blocked?.jobs.flatMap(({ job }) => job.TaskGroups);
  const ports = new HostPorts(rows, allocations, blockedGroups);

  const workloads = allocations.filter(takesRoom).flatMap((row): WorkloadInput | [] => {
    const node = nodeById.get(row.NodeID);
    // Its node was purged, or joined after the nodes were listed.
    if (!node) return [];
    return {
      ...toWorkload(row, options.mhzPerCore),
      extra: extraNeededBy(row),
      hostPorts: ports.ofAllocation(row),
      ...(mustBeMoved(row) && mobilityOf(row, node)),
    };
  });

  const waiting =
    state.blocked && pendingIn(state.blocked, allocations, requirements, ports, options.mhzPerCore);
  const systemGroups = offers.length > 0 ? systemGroupsIn(state.jobs, requirements) : [];

  const reasonToKeep = protectionIn(state, options);
  const nodes = rows.map((row): MappedNode => ({
    ...toNode(row, reasonToKeep(row), options),
    flavorId: recognised.flavors.get(row.ID)?.id,
    ...(recognised.unmatched.has(row.ID) && { matchesNoFlavor: true }),
    ...(recognised.gone.has(row.ID) && { poolId: undefined }),
    labels: requirements.labelsFor(row),
    extra: extraOn(row),
    reservedPorts: ports.reservedOn(row),
    // Without a node's record Berth cannot tell what it can run, so no work is planned onto it.
    ...(state.jobs.size > 0 && !row.detail && { maxWorkloads: 0 }),
  }));
  const pools = poolsOf(nodes, options, (poolId) =>
    offers
      .filter(({ flavor }) => flavor.poolId === poolId)
      .map((offer) => toFlavor(offer, systemGroups, requirements, ports, options.mhzPerCore)),
  );
  return {
    inventory: { nodes, workloads, pools, pending: waiting?.pending },
    warnings: [
      ...warningsAbout(nodes, options),
      ...recognised.warnings,
      ...(waiting?.warnings ?? []),
    ],
  };
}
