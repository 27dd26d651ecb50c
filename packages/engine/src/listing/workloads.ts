// A page of a cluster's workloads. Only the filter looks at them all.
import { compareIds, type Workload } from '@berth/sdk';
import { strictAffinity } from '../constraints/affinity.js';
import { allOf, passesAll, type Violation } from '../constraints/check.js';
import { demandAt, membershipsAt } from '../constraints/demand.js';
import { exclusions } from '../constraints/exclusions.js';
import type { Rejection } from '../constraints/explain.js';
import { labels, taints } from '../constraints/labels.js';
import {
  hardObstacle,
  movingObstacle,
  partnerObstacle,
  restingObstacle,
  workloadsToLeave,
} from '../constraints/mobility.js';
import { findPartners, type Partners } from '../packing/partners.js';
import type { Context } from '../state/context.js';
import { totalGiBOf } from '../state/disks.js';
import { asEnum } from '../text/format.js';
import { isRestricted, rulesAt, type ListedRule } from './rules.js';
import { isFoundBy } from './search.js';
import type { WithNames } from '../text/names.js';

export interface WorkloadFilter {
  readonly id?: string | undefined;
  /** An id, or else a name. */
  readonly nodeId?: string | undefined;
  readonly tenant?: string | undefined;
  readonly search?: string | undefined;
  readonly hasRules?: boolean | undefined;
}

type Figure = 'cpuCores' | 'memoryMiB' | 'usedCpuCores' | 'usedMemoryMiB';

export interface ListedWorkload extends Pick<
  Workload,
  'id' | 'name' | 'nodeId' | 'labels' | Figure
> {
  readonly nodeName: string;
  readonly kind: Uppercase<Workload['kind']>;
  readonly state: Uppercase<Exclude<Workload['state'], 'finished'>>;
  readonly tenant: string | null;
  readonly diskGiB: number | null;
  readonly rules: readonly ListedRule[];
  readonly keptBy: WithNames<Rejection> | null;
  readonly leftAloneBy: WithNames<Rejection> | null;
}

function cached<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

const ruleChecks = allOf(labels, taints, strictAffinity, exclusions);

/** Gives the obstacles that an evacuation and a rebalance would meet. What partners share is worked out once. */
function obstacleFinder(context: Context) {
  const { state } = context;
  const { index } = state;
  const partnersOn = cached((node: number) => {
    const sets = findPartners(state, workloadsToLeave(context, node));
    return new Map(sets.flatMap((set) => set.map((position) => [position, set])));
  });
  // A container scheduler restarts its workloads elsewhere, which needs no leave from the policy.
  const arrival = context.policy.fit.by === 'requests' ? 'restart' : 'migration';
  const held = cached(
    (at: number) => hardObstacle(context, at, arrival) ?? movingObstacle(context, at),
  );
  const resting = cached((at: number) => restingObstacle(context, at));
  const confined = cached((partners: Partners): Violation | undefined => {
    const checks = ruleChecks(context, demandAt(state, partners));
    if (checks.length === 0) return undefined;
    for (let node = 0; node < index.nodeCount; node++)
      if (node !== index.nodeOf[partners[0]!] && passesAll(checks, node)) return undefined;
    const whose = partners.length > 1 ? 'and its partners have' : 'has';
    return { code: 'NO_HOME', problem: `${whose} rules that allow no other node` };
  });

  return (position: number) => {
    const isGrouped = membershipsAt(state, position).length > 0;
    const partners = (isGrouped && partnersOn(index.nodeOf[position]!).get(position)) || [position];
    const keptBy = partnerObstacle(context, partners, position, held) ?? confined(partners);
    const leftAloneBy = keptBy ? undefined : partnerObstacle(context, partners, position, resting);
    return { keptBy, leftAloneBy };
  };
}

/** The context's tenant, if it has one, is who will read them. */
export function describeWorkloads(
  context: Context,
  positions: readonly number[],
): ListedWorkload[] {
  const { state, tenant } = context;
  const { index, snapshot } = state;
  const obstaclesTo = obstacleFinder(context);
  return positions.map((position) => {
    const workload = state.workloadAt(position);
    const { id, name, nodeId, disks } = workload;
    const { keptBy, leftAloneBy } = obstaclesTo(position);
    const rejectionOf = (obstacle: Violation | undefined) =>
      obstacle
        ? {
            workload: name,
            code: obstacle.code,
            count: 1,
            message: `${index.workloadName(position)} ${obstacle.problem}.`,
            exampleIds: [id],
            // An id after it would tell a tenant that another's workload has the same name.
            exampleNames: [name],
          }
        : null;
    return {
      id,
      name,
      nodeId,
      nodeName: snapshot.nodes[index.nodeOf[position]!]!.name ?? nodeId,
      kind: asEnum(workload.kind),
      state: asEnum(workload.state as Exclude<Workload['state'], 'finished'>),
      tenant: state.ownerAt(position) ?? null,
      cpuCores: workload.cpuCores,
      memoryMiB: workload.memoryMiB,
      diskGiB: disks.length > 0 ? totalGiBOf(disks) : null,
      usedCpuCores: workload.usedCpuCores,
      usedMemoryMiB: workload.usedMemoryMiB,
      labels: workload.labels,
      rules: rulesAt(state, position, tenant),
      keptBy: rejectionOf(keptBy),
      leftAloneBy: rejectionOf(leftAloneBy),
    };
  });
}

/** The cheapest tests come first. */
function matcherOf({ state, tenant: viewer }: Context, filter: WorkloadFilter) {
  const { index } = state;
  const { nodeId, hasRules } = filter;
  const byId = nodeId === undefined ? undefined : index.nodePosition(nodeId);
  const nodes =
    nodeId === undefined ? undefined : byId === undefined ? index.nodesNamed(nodeId) : [byId];
  const search = filter.search?.toLowerCase();
  const tenant = viewer ?? filter.tenant;
  return (workload: Workload, position: number) =>
    workload.state !== 'finished' &&
    (filter.id === undefined || workload.id === filter.id) &&
    (!nodes || nodes.includes(index.nodeOf[position]!)) &&
    (!search || isFoundBy(workload, search)) &&
    (tenant === undefined || state.ownerAt(position) === tenant) &&
    (hasRules === undefined || isRestricted(state, position, viewer) === hasRules);
}

/** By id, so that a page can go on after `afterId` whatever has come or gone since. A context's tenant gets only its own. */
export function listWorkloads(
  context: Context,
  filter: WorkloadFilter,
  first = Infinity,
  afterId = '',
) {
  const matches = matcherOf(context, filter);
  const page: number[] = [];
  let [totalCount, hasMore] = [0, false];
  context.state.snapshot.workloads.forEach((workload, position) => {
    if (!matches(workload, position)) return;
    totalCount++;
    if (hasMore || compareIds(workload.id, afterId) <= 0) return;
    if (page.length < first) page.push(position);
    else hasMore = true;
  });
  return { workloads: describeWorkloads(context, page), totalCount, hasMore };
}
