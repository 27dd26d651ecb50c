// Plans in which new nodes take the work of those that go.
import { linkedSets, sumBy } from '../collections/collections.js';
import type { Home } from '../ledger/removal.js';
import { ClusterState } from '../state/cluster-state.js';
import type { Context } from '../state/context.js';
import { SnapshotIndex } from '../state/snapshot-index.js';
import { emptyNode, type NodeGroup } from './pools.js';
import type { Step } from './steps.js';

/** No real node has such an id, since none has a control character. */
export const newNodeId = (nth: number) => `\n${nth}`;
export const isOnNewNode = ({ nodeId }: Home) => nodeId.startsWith('\n');

/** The cluster with one more empty node for each entry, on a state of its own. The other nodes keep their positions. */
export function withNewNodes(context: Context, groups: readonly NodeGroup[]): Context {
  if (groups.length === 0) return context;
  const { reported, observedAt, ledger } = context.state;
  const nodes = reported.snapshot.nodes.concat(
    groups.map((group, nth) => ({
      ...emptyNode(context, group, newNodeId(nth)),
      name: `new node ${nth + 1} (${group.flavorId})`,
      poolId: group.poolId,
      flavorId: group.flavorId,
    })),
  );
  const index = new SnapshotIndex({ ...reported.snapshot, nodes }, reported);
  return { ...context, state: new ClusterState(index, observedAt, ledger) };
}

/** Adds to each removal's homes those on new nodes, which are each given with the names of its workloads. */
export function withNewHomes<Going extends { nodeId: string; homes: readonly Home[] }>(
  { state: { index } }: Context,
  removals: readonly Going[],
  newNodes: readonly (readonly [nodeId: string, names: readonly string[]])[],
): Going[] {
  const byName = new Map(newNodes.flatMap(([id, names]) => names.map((name) => [name, id])));
  return removals.map((removal) => {
    const positions = index.workloadsOn[index.nodePosition(removal.nodeId) ?? -1] ?? [];
    const added = positions.flatMap((position) => {
      const nodeId = byName.get(index.workloadName(position));
      const workloadId = index.snapshot.workloads[position]!.id;
      return nodeId === undefined ? [] : [{ workloadId, nodeId }];
    });
    return { ...removal, homes: [...added, ...removal.homes] };
  });
}

/** The positions of the orders that the removals which still hold no longer pay for. `costs` is what each step adds to the bill. */
export function unpaidOrders(
  steps: readonly Step[],
  costs: readonly number[],
  stale: ReadonlyMap<number, string>,
): number[] {
  const open = [...steps.keys()].filter((at) => !stale.has(at));
  const links = open.map((at) => [at, ...(steps[at]!.details.after ?? [])]);
  return linkedSets(open, links)
    .filter((linked) => !(sumBy(linked, (at) => costs[at]!) < 0))
    .flat()
    .filter((at) => steps[at]!.kind === 'NODE_ORDER');
}
