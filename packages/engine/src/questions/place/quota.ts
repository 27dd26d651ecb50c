// What tenants' quotas make of a placement and of a count of capacity.
import type { WorkloadSpec } from '@berth/sdk';
import { groupBy } from '../../collections/collections.js';
import { growthAt, QUOTA_EXCEEDED, quotaExcess, quotaRoom } from '../../constraints/quota.js';
import type { Context } from '../../state/context.js';
import { countedAt, useOf, type Counted } from '../../state/counted.js';
import type { Refusal } from './candidates.js';
import { requireExisting } from './existing.js';
import type { Wanted } from './request.js';
import { targetShapeOf } from './target-shape.js';

/** Whose quotas a request draws on. One that names no tenant can still resize a tenant's workload. */
export function tenantsOf({ state, tenant }: Context, workloads: readonly Wanted[]): string[] {
  if (tenant !== null) return [tenant];
  const owners = workloads.flatMap(({ existingId }) => {
    const position =
      existingId === undefined ? undefined : state.index.unfinishedWorkload(existingId);
    return (position === undefined ? undefined : countedAt(state, position)?.tenant) ?? [];
  });
  return [...new Set(owners)];
}

function gainOf(context: Context, wanted: Wanted, at: number): Counted | undefined {
  const { state, tenant } = context;
  if (wanted.existingId === undefined)
    return tenant === null ? undefined : { tenant, use: useOf(wanted) };
  const position = requireExisting(context, wanted.existingId, `workloads[${at}].existingId`);
  const { cpuCores, memoryMiB } = state.snapshot.workloads[position]!;
  // The placement refuses it for that.
  if (cpuCores === null || memoryMiB === null) return undefined;
  return growthAt(state, position, tenant, useOf(targetShapeOf(state, position, wanted).spec));
}

/** The refusal of a request that would take a tenant past a quota. It counts against every node. */
export function quotaRefusal(context: Context, workloads: readonly Wanted[]): Refusal | undefined {
  const gains = workloads.flatMap((wanted, at) => {
    const gain = gainOf(context, wanted, at);
    return gain ? [{ workload: wanted.name, ...gain }] : [];
  });
  for (const [tenant, own] of groupBy(gains, (gain) => gain.tenant)) {
    const excess = quotaExcess(
      context,
      tenant,
      own.map(({ use }) => use),
    );
    if (!excess) continue;
    const { workload } = own[excess.first]!;
    const reason = { code: QUOTA_EXCEEDED, message: excess.message };
    return {
      workload,
      rejections: [{ workload, ...reason, count: context.state.index.nodeCount, exampleIds: [] }],
      nearestMiss: null,
      verdict: { workload, chosenNodeId: null, ...reason, rules: [reason] },
    };
  }
  return undefined;
}

/** The capacity that the tenant's quota leaves. Undefined when the nodes run out first. */
export function capacityInQuota<Node extends { count: number; limitedBy: string }>(
  context: Context,
  workload: WorkloadSpec,
  fitting: number,
  nodes: readonly Node[],
) {
  const room =
    context.tenant === null ? undefined : quotaRoom(context, context.tenant, useOf(workload));
  if (!room || room.count > fitting) return undefined;
  const { count, reason } = room;
  let left = count;
  return {
    count,
    limitedBy: QUOTA_EXCEEDED,
    summary:
      count === 0
        ? `No more fit: ${reason}.`
        : `${count} more fit${count === 1 ? 's' : ''}; ${reason}.`,
    nodes: nodes.map((node) => {
      const share = Math.min(left, node.count);
      left -= share;
      return share < node.count ? { ...node, count: share, limitedBy: QUOTA_EXCEEDED } : node;
    }),
  };
}
