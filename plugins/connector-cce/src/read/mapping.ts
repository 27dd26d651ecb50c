import type { FlavorInput, Labels, PoolInput } from '@berth/sdk';
import { estimateAllocatable } from '../flavors/allocatable.js';
import { whyNotOnSale, type Machine } from '../flavors/catalog.js';
import { obstacleOf, openGroups, roomIn } from '../pools/obstacle.js';
import { groupsFor, sum, type NodePool, type ScaleGroup } from '../pools/pool.js';
import { INSTANCE_TYPE_LABELS, POOL_LABEL, REGION_LABELS, ZONE_LABELS } from './membership.js';

/** How `KubernetesState.inventory` is told of sizes that only a live node can give. */
const NO_ROOM = { cpuCores: 0, memoryMiB: 0 };

export interface PoolContext {
  readonly region: string;
  readonly machines: ReadonlyMap<string, Machine>;
  /** Why Berth must leave the whole pool alone. */
  readonly objection: string | undefined;
  /** The pool's minimum in the configuration. */
  readonly minNodes: number | undefined;
}

const labelled = (keys: readonly string[], value: string | undefined): Labels =>
  value === undefined ? {} : Object.fromEntries(keys.map((key) => [key, value]));

/** An order goes to one group, so the flavor can grow by as much as its group with the most room. */
function maxNodesOf(groups: readonly ScaleGroup[], usable: readonly ScaleGroup[]) {
  if (groups.length === 1) return groups[0]?.maxNodes;
  const room = Math.max(0, ...usable.map(roomIn));
  return room === Infinity ? undefined : room + sum(groups.map((group) => group.targetNodes));
}

function shapeOf(id: string, zone: string | undefined, pool: NodePool, machine?: Machine) {
  if (!machine) return { ...NO_ROOM, unavailable: `ECS does not list the flavor ${id}` };
  const allocatable = estimateAllocatable(machine, pool.template);
  if (allocatable.cpuCores <= 0 || allocatable.memoryMiB <= 0) {
    return { ...NO_ROOM, unavailable: `what CCE reserves leaves ${id} no room for pods` };
  }
  const notOnSale = whyNotOnSale(machine, zone);
  return {
    ...allocatable,
    machine: { cpuCores: machine.cpuCores, memoryMiB: machine.memoryMiB },
    ...(machine.gpu && { extra: { 'nvidia.com/gpu': machine.gpu.count } }),
    unavailable: notOnSale && `ECS lists ${id} as ${notOnSale} in ${zone ?? 'the region'}`,
  };
}

function toFlavor(
  id: string,
  first: ScaleGroup,
  pool: NodePool,
  context: PoolContext,
): FlavorInput {
  const { zone } = first;
  const groups = groupsFor(pool, id, zone);
  const open = openGroups(pool, groups);
  const machine = context.machines.get(id);
  const shape = shapeOf(id, zone, pool, machine);
  const blocked = open.length === 0 ? obstacleOf(pool, first)?.refused : undefined;
  const targets = groups.map((group) => group.targetNodes);
  return {
    id,
    zone,
    ...shape,
    priority: (open[0] ?? first).priority,
    maxNodes: maxNodesOf(groups, open),
    targetNodes: targets.includes(undefined) ? undefined : sum(targets),
    labels: {
      ...labelled(INSTANCE_TYPE_LABELS, id),
      ...labelled(ZONE_LABELS, zone),
      ...labelled(REGION_LABELS, context.region),
      ...labelled(['kubernetes.io/arch'], machine?.architecture),
      ...labelled(['accelerator'], pool.template.k8sTags?.accelerator ?? machine?.gpu?.model),
    },
    unavailable: context.objection ?? blocked ?? shape.unavailable,
  };
}

/** Left out unless CCE or the configuration states one, so that the pool keeps its last node. */
function minNodesOf({ minNodes, maxNodes = Infinity }: NodePool, context: PoolContext) {
  const stated = [minNodes, context.minNodes].filter((least) => least !== undefined);
  if (stated.length === 0 && maxNodes > 0) return undefined;
  return Math.min(Math.max(0, ...stated), maxNodes);
}

export function toPoolInput(pool: NodePool, context: PoolContext): PoolInput {
  const { name, priority, maxNodes, template } = pool;
  const tags = Object.entries(template.k8sTags ?? {}).map(([key, value = '']) => [key, value]);
  return {
    id: name,
    priority,
    minNodes: minNodesOf(pool, context),
    maxNodes,
    labels: { ...(Object.fromEntries(tags) as Labels), [POOL_LABEL]: name },
    taints: template.taints.map(({ key, value = '', effect = 'NoSchedule' }) => ({
      key,
      value,
      effect,
    })),
    flavors: pool.groups.flatMap((group) => {
      const { flavorId, zone } = group;
      const isFirst = groupsFor(pool, flavorId, zone)[0] === group;
      return flavorId !== undefined && isFirst ? [toFlavor(flavorId, group, pool, context)] : [];
    }),
  };
}
