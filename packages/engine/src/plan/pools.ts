import { describeTaint, type Flavor, type Node, type Pool } from '@berth/sdk';
import { append, groupBy, increase } from '../collections/collections.js';
import { plural } from '../text/format.js';
import { flavorKey, UNTIL_CLEARED, type FlavorRef, type Order } from '../ledger/order.js';
import type { Violation } from '../constraints/check.js';
import type { Context } from '../state/context.js';
import type { ClusterState } from '../state/cluster-state.js';

export const ZONE_LABEL = 'topology.kubernetes.io/zone';
const FLAVOR_LABEL = 'node.kubernetes.io/instance-type';

/** One flavor in one zone, which Cluster Autoscaler calls a node group, and where the snapshot lists it. */
export interface NodeGroup extends FlavorRef {
  readonly pool: Pool;
  readonly flavor: Flavor;
  readonly poolPosition: number;
  readonly flavorPosition: number;
}

/** A node that does not say its flavor or zone, or whose flavor has no zone, may be of any. */
function isOf(node: Node, { flavorId, zone }: FlavorRef): boolean {
  return (
    (node.flavorId ?? flavorId) === flavorId && (zone === null || (node.zone ?? zone) === zone)
  );
}

/** An empty node of a flavor. A flavor's sizes are what workloads can use, so the host's reserve comes on top. */
export function emptyNode({ policy }: Context, { pool, flavor }: NodeGroup, id: string): Node {
  const { zone, maxWorkloads, reservedPorts, extra } = flavor;
  return {
    id,
    status: 'ready',
    cpuCores: flavor.cpuCores + policy.hostReserve.cpuCores,
    memoryMiB: flavor.memoryMiB + policy.hostReserve.memoryMiB,
    usedCpuCores: 0,
    usedMemoryMiB: 0,
    extra,
    maxWorkloads,
    reservedPorts,
    zone,
    createIndex: 0,
    protected: false,
    labels: {
      [FLAVOR_LABEL]: flavor.id,
      ...(zone !== undefined && { [ZONE_LABEL]: zone }),
      ...pool.labels,
      ...flavor.labels,
    },
    taints: [...pool.taints, ...flavor.taints],
  };
}

/** It is ready, has shed its start-up taints, and lists all that its flavor has. */
function isUsable(node: Node, group: NodeGroup | undefined): boolean {
  if (node.status !== 'ready' || node.cpuCores === null || node.memoryMiB === null) return false;
  if (!group) return true;
  const lasting = new Set([...group.pool.taints, ...group.flavor.taints].map(describeTaint));
  return (
    node.taints.every(
      (taint) => taint.effect === 'PreferNoSchedule' || lasting.has(describeTaint(taint)),
    ) &&
    Object.entries(group.flavor.extra).every(
      ([resource, amount]) => amount === 0 || (node.extra[resource] ?? 0) > 0,
    )
  );
}

/** The pools as they will be once every order has been delivered. No node counts twice. */
export class Pools {
  readonly groups: readonly NodeGroup[];
  /** By order id, the usable nodes that it has brought since the ledger last heard. */
  readonly arrivals = new Map<string, string[]>();
  /** Nodes that an order has brought and that are not usable yet. */
  readonly starting = new Set<number>();
  readonly nodesInZone = new Map<string | null, number>();

  readonly #byKey: Map<string, NodeGroup>;
  readonly #byPool: Map<string, NodeGroup[]>;
  readonly #nodesInPool = new Map<string | undefined, number[]>();
  readonly #sizes = new Map<NodeGroup | Pool, number>();

  constructor(private readonly state: ClusterState) {
    const { nodes, pools } = state.snapshot;
    this.groups = pools.flatMap((pool, poolPosition) =>
      pool.flavors.map((flavor, flavorPosition) => {
        const ref = { poolId: pool.id, flavorId: flavor.id, zone: flavor.zone ?? null };
        return { ...ref, pool, flavor, poolPosition, flavorPosition };
      }),
    );
    this.#byPool = groupBy(this.groups, ({ poolId }) => poolId);
    this.#byKey = new Map(this.groups.map((group) => [flavorKey(group), group]));

    nodes.forEach((node, position) => {
      append(this.#nodesInPool, node.poolId, position);
      const group = this.groupOf(node);
      if (group) increase(this.#sizes, group, 1);
      if (node.status !== 'offline' && !state.isLeaving(position))
        increase(this.nodesInZone, node.zone ?? null, 1);
    });
    for (const pool of pools) this.#sizes.set(pool, this.nodesOf(pool.id).length);

    const claimed = new Set<string>();
    const beyondTarget = new Map<NodeGroup, number>();
    for (const order of state.ledger.orders.values()) {
      const [group, missing] = [this.group(order), this.#match(order, claimed)];
      if (!group) continue;
      this.grow(group, missing);
      if (order.status === 'RUNNING' && !order.accepted) increase(beyondTarget, group, missing);
    }
    // A backend may be heading for more nodes than that, whoever asked for them.
    for (const group of this.groups) {
      const target = (group.flavor.targetNodes ?? 0) + (beyondTarget.get(group) ?? 0);
      const leftover = Math.max(0, target - (this.#sizes.get(group) ?? 0));
      for (const counted of [group, group.pool]) increase(this.#sizes, counted, leftover);
    }
  }

  group(ref: Parameters<typeof flavorKey>[0]): NodeGroup | undefined {
    return this.#byKey.get(flavorKey(ref));
  }

  groupOf(node: Node): NodeGroup | undefined {
    if (node.poolId === undefined) return undefined;
    const { poolId, flavorId, zone } = node;
    return (
      this.group({ poolId, flavorId, zone }) ??
      this.#byPool.get(poolId)?.find((group) => isOf(node, group))
    );
  }

  /** Positions in the snapshot. */
  nodesOf(poolId: string): readonly number[] {
    return this.#nodesInPool.get(poolId) ?? [];
  }

  grow(group: NodeGroup, count: number): void {
    for (const counted of [group, group.pool]) increase(this.#sizes, counted, count);
    increase(this.nodesInZone, group.zone, count);
  }

  /** Ordered nodes included. */
  sizeOf(counted: NodeGroup | Pool): number {
    return this.#sizes.get(counted)!;
  }

  poolRoom(pool: Pool): number {
    return Math.max(0, (pool.maxNodes ?? Infinity) - this.#sizes.get(pool)!);
  }

  /** By position in the snapshot. */
  poolRooms(): Float64Array {
    return Float64Array.from(this.state.snapshot.pools, (pool) => this.poolRoom(pool));
  }

  flavorRoom(group: NodeGroup): number {
    return Math.max(0, (group.flavor.maxNodes ?? Infinity) - this.#sizes.get(group)!);
  }

  /** The limit that `count` more nodes would pass. */
  limitOn(group: NodeGroup, count: number): Violation | undefined {
    const describe = (limited: NodeGroup | Pool, maxNodes: number) =>
      `${plural(this.#sizes.get(limited)!, 'node')}, ordered ones included, and a limit of ${maxNodes}`;
    if (this.flavorRoom(group) < count)
      return { code: 'FLAVOR_LIMIT', problem: `has ${describe(group, group.flavor.maxNodes!)}` };
    if (this.poolRoom(group.pool) < count)
      return {
        code: 'POOL_LIMIT',
        problem: `is in a pool with ${describe(group.pool, group.pool.maxNodes!)}`,
      };
    return undefined;
  }

  /** Gives an order the new nodes that earlier ones have left, and returns how many are still to show. */
  #match(order: Order, claimed: Set<string>): number {
    const due = order.expected - order.nodeIds.length;
    if (due <= 0) return 0;
    const { nodes } = this.state.snapshot;
    const old = new Set([...order.otherNodeIds, ...order.nodeIds]);
    const group = this.group(order);
    const usable = (node: number) => isUsable(nodes[node]!, group);
    // A node that says less of itself may be all that a later order can claim.
    const certain = (node: number) => {
      const { flavorId, zone } = nodes[node]!;
      const says = flavorId !== undefined && (zone !== undefined || order.zone === null);
      return says && this.groupOf(nodes[node]!) === group;
    };
    const found = this.nodesOf(order.poolId)
      .filter(
        (node) =>
          !old.has(nodes[node]!.id) && !claimed.has(nodes[node]!.id) && isOf(nodes[node]!, order),
      )
      .sort(
        (a, b) => Number(certain(b)) - Number(certain(a)) || Number(usable(b)) - Number(usable(a)),
      )
      .slice(0, due);
    for (const node of found) {
      claimed.add(nodes[node]!.id);
      if (!usable(node)) this.starting.add(node);
    }
    this.arrivals.set(
      order.id,
      found.filter(usable).map((node) => nodes[node]!.id),
    );
    return due - found.length;
  }
}

/** Why no node of a flavor may be ordered now, whatever it is for. */
export function whyClosed(
  { state, now }: Context,
  pools: Pools,
  group: NodeGroup,
  count = 1,
): Violation | undefined {
  const cooldown = state.ledger.poolCooldown(group, now);
  const { unavailable } = group.flavor;
  const limit = pools.limitOn(group, count);
  if (limit) return limit;
  if (cooldown) {
    const seconds = Math.ceil((cooldown.until - now) / 1000);
    const how = cooldown.until === UNTIL_CLEARED ? 'halted' : `cooling down for ${seconds} s more`;
    return {
      code: 'FLAVOR_COOLDOWN',
      problem: `is ${how} (${cooldown.reason.replace(/\.$/, '')})`,
    };
  }
  return unavailable === undefined
    ? undefined
    : { code: 'FLAVOR_UNAVAILABLE', problem: `is unavailable (${unavailable})` };
}

/** Why no order may be sent to the pool, not even a manual one. */
export function haltOf({ state }: Context, poolId: string): string | undefined {
  return [...state.ledger.poolCooldowns.values()].find(
    (cooldown) => cooldown.poolId === poolId && cooldown.until === UNTIL_CLEARED,
  )?.reason;
}
