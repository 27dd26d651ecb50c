import type { CloudClient } from '../api/client.js';
import { PAY_PER_USE, type Condition, type NodeTemplate, type RawPool } from '../api/replies.js';

export const DEFAULT_GROUP = 'default';
/** Holds the nodes that are in no pool, and cannot be scaled. */
const BUILT_IN_POOL = 'DefaultPool';

/** What CCE says about the state of a pool or of a group. */
export interface Health {
  readonly phase: string | undefined;
  readonly conditions: readonly Condition[];
}

/** One flavor in one zone. A figure is undefined where CCE gives none. */
export interface ScaleGroup extends Health {
  readonly name: string;
  readonly flavorId: string | undefined;
  /** Undefined where CCE picks the zone. */
  readonly zone: string | undefined;
  readonly priority: number;
  readonly minNodes: number | undefined;
  readonly maxNodes: number | undefined;
  /** Its pool has auto scaling on, and leaves this group out of it. */
  readonly optedOut: boolean;
  readonly targetNodes: number | undefined;
  readonly existingNodes: number | undefined;
  readonly unpaidNodes: number;
}

export interface NodePool extends Health {
  readonly uid: string;
  readonly name: string;
  readonly autoscaled: boolean;
  readonly priority: number;
  /** Its new nodes are paid for by the month or the year. */
  readonly subscribes: boolean;
  /** Undefined where CCE states none. */
  readonly minNodes: number | undefined;
  readonly maxNodes: number | undefined;
  /** The size that a scale call must start from. Undefined when CCE does not state a target. */
  readonly size: number | undefined;
  readonly template: NodeTemplate;
  readonly groups: readonly ScaleGroup[];
  /** When it was read, by CCE's clock. */
  readonly readAt: number;
}

type Quote = (words: string) => string;

export const sum = (counts: readonly (number | undefined)[]) =>
  counts.reduce<number>((total, count) => total + (count ?? 0), 0);

/** With auto scaling off, CCE fills the limit with 0, which then means none. */
function limitOf({ enable, maxNodeCount }: { enable?: boolean; maxNodeCount?: number }) {
  return enable || maxNodeCount ? maxNodeCount : undefined;
}

/** With auto scaling off, a minimum of 0 means that none is set. The groups' minimums add up. */
function minimumOf({ spec: { autoscaling, extensionScaleGroups } }: RawPool): number | undefined {
  const ofGroups = sum(extensionScaleGroups.map(({ spec }) => spec.autoscaling.minNodeCount));
  const least = Math.max(autoscaling.minNodeCount ?? 0, ofGroups);
  return least > 0 || (autoscaling.enable && autoscaling.minNodeCount === 0) ? least : undefined;
}

function healthOf(status: Partial<Health> | undefined, quote: Quote): Health {
  const conditions = (status?.conditions ?? []).map((condition) => ({
    ...condition,
    reason: condition.reason && quote(condition.reason),
    message: condition.message && quote(condition.message),
  }));
  return { phase: status?.phase, conditions };
}

function groupsOf({ spec, status }: RawPool, quote: Quote): ScaleGroup[] {
  const { flavor, az } = spec.nodeTemplate;
  type GroupSpec = RawPool['spec']['extensionScaleGroups'][number]['spec'];
  const specs = new Map<string, Partial<GroupSpec>>([[DEFAULT_GROUP, {}]]);
  for (const group of spec.extensionScaleGroups) {
    if (group.metadata.name !== undefined) specs.set(group.metadata.name, group.spec);
  }
  const isSingle = spec.extensionScaleGroups.length === 0;
  return [...specs].map(([name, { autoscaling, ...group }]) => {
    const state = status.scaleGroupStatuses.find((entry) => entry.name === name);
    const zone = group.az ?? az;
    return {
      name,
      flavorId: group.flavor ?? (name === DEFAULT_GROUP ? flavor : undefined),
      zone: zone === 'random' ? undefined : zone,
      priority: autoscaling?.extensionPriority ?? 0,
      minNodes: autoscaling?.minNodeCount,
      maxNodes: autoscaling && limitOf(autoscaling),
      optedOut: Boolean(spec.autoscaling.enable && autoscaling && !autoscaling.enable),
      targetNodes: state?.desiredNodeCount ?? (isSingle ? spec.initialNodeCount : undefined),
      existingNodes: state?.existingNodeCount.total ?? (isSingle ? status.currentNode : undefined),
      unpaidNodes: state?.unpaidScaleNodeCount ?? 0,
      ...healthOf(state, quote),
    };
  });
}

/** The largest count wins. Nodes that exist are not enough to go by: more may be on order. */
function sizeOf({ spec, status }: RawPool, groups: readonly ScaleGroup[]): number | undefined {
  const allGroupsKnown =
    groups.every((group) => group.targetNodes !== undefined) &&
    spec.extensionScaleGroups.every((group) => group.metadata.name !== undefined);
  if (spec.initialNodeCount === undefined && !allGroupsKnown) return undefined;
  const states = status.scaleGroupStatuses;
  return Math.max(
    spec.initialNodeCount ?? 0,
    status.currentNode ?? sum(states.map((state) => state.existingNodeCount.total)),
    sum(states.map((state) => state.desiredNodeCount)),
  );
}

function toPools(items: readonly RawPool[], readAt: number, quote: Quote): NodePool[] {
  return items.flatMap((raw) => {
    const { uid, name = uid } = raw.metadata;
    if (uid === undefined || name === undefined || name === BUILT_IN_POOL) return [];
    const { autoscaling, nodeTemplate } = raw.spec;
    const groups = groupsOf(raw, quote);
    return {
      uid,
      name,
      autoscaled: autoscaling.enable ?? false,
      priority: autoscaling.priority ?? 0,
      subscribes: (nodeTemplate.billingMode ?? PAY_PER_USE) !== PAY_PER_USE,
      minNodes: minimumOf(raw),
      maxNodes: limitOf(autoscaling),
      size: sizeOf(raw, groups),
      template: nodeTemplate,
      groups,
      readAt,
      ...healthOf(raw.status, quote),
    };
  });
}

/** The groups that Berth sees as one flavor. They may differ in their capacity reservation. */
export function groupsFor(pool: NodePool, flavorId: string | undefined, zone: string | undefined) {
  return pool.groups.filter((group) => group.flavorId === flavorId && group.zone === zone);
}

export async function readPools(client: CloudClient, signal: AbortSignal): Promise<NodePool[]> {
  const { reply, at } = await client.listPools(signal);
  return toPools(reply.items, at, (words) => client.quote(words));
}
