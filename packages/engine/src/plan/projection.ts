// The cluster with the nodes that are yet to come, so that they are judged by the same constraints as any other.
import type { WorkloadSpec } from '@berth/sdk';
import type { Order } from '../ledger/order.js';
import { ClusterState } from '../state/cluster-state.js';
import type { Context } from '../state/context.js';
import { SnapshotIndex } from '../state/snapshot-index.js';
import { emptyNode, type NodeGroup, type Pools } from './pools.js';

/** A node that exists, or an order that is to bring one. One that is only planned has neither. */
export interface Origin {
  readonly nodeId: string | null;
  readonly orderId: string | null;
}

export interface Projection {
  /** Its state is a copy, which may be changed freely. The snapshot's nodes keep their positions. */
  readonly context: Context;
  /** The nodes that can take work without a further order: the ready ones, then those on their way. */
  readonly origins: ReadonlyMap<number, Origin>;
  /** What each order planned on each of its nodes. */
  readonly promises: readonly { order: Order; workloads: readonly WorkloadSpec[]; node: number }[];
  /** The nodes that the plan in hand would buy. They come last in `origins`. */
  readonly planned: readonly number[];
  /** For each flavor, an empty node to try work on, and one that stands for all which this plan has bought. */
  readonly samples: ReadonlyMap<NodeGroup, { readonly empty: number; readonly bought: number }>;
}

export function project(
  context: Context,
  pools: Pools,
  buying: readonly NodeGroup[] = [],
): Projection {
  const { reported, observedAt, snapshot, ready, ledger, index } = context.state;
  const nodes = [...reported.snapshot.nodes];
  // No real node has such an id, since none has a control character.
  const addNode = (group: NodeGroup) =>
    nodes.push(emptyNode(context, group, `\n${nodes.length}`)) - 1;

  const origins = new Map<number, Origin>();
  const supposed = new Set(pools.starting);
  snapshot.nodes.forEach(({ id: nodeId }, node) => {
    if (ready[node] === 1 && !pools.starting.has(node))
      origins.set(node, { nodeId, orderId: null });
  });
  snapshot.nodes.forEach((node, position) => {
    const group = node.status === 'joining' && !pools.starting.has(position) && pools.groupOf(node);
    if (!group || ledger.poolCooldown(group, context.now)) return;
    origins.set(addNode(group), { nodeId: node.id, orderId: null });
    supposed.add(position);
  });

  const promises = [...ledger.orders.values()].flatMap((order) => {
    const group = pools.group(order);
    const nodeIds = [...order.nodeIds, ...(pools.arrivals.get(order.id) ?? [])];
    return order.packing.slice(0, order.expected).flatMap((workloads, nth) => {
      const hasCome = nth < nodeIds.length;
      const node = hasCome ? index.nodePosition(nodeIds[nth]!) : group && addNode(group);
      if (node === undefined) return [];
      if (!hasCome) origins.set(node, { nodeId: null, orderId: order.id });
      return [{ order, workloads, node }];
    });
  });
  const planned = buying.map(addNode);
  for (const node of planned) origins.set(node, { nodeId: null, orderId: null });
  const samples = new Map(
    pools.groups.map((group) => [group, { empty: addNode(group), bought: addNode(group) }]),
  );

  const state = new ClusterState(
    new SnapshotIndex({ ...reported.snapshot, nodes }, reported),
    observedAt,
    ledger,
  );
  for (const { empty, bought } of samples.values()) supposed.add(empty).add(bought);
  state.supposed = supposed;
  return { context: { ...context, state, isScaling: true }, origins, promises, planned, samples };
}
