// Writes a choice of nodes down as orders and removals, each with its reason.
import { append, groupBy } from '../../collections/collections.js';
import { isOnNewNode } from '../../plan/replacements.js';
import type { NodeOrder, NodeRemoval } from '../../plan/steps.js';
import { listed, plural, sentences } from '../../text/format.js';
import { namedNode, namedWorkload, nodeNameIn } from '../../text/names.js';
import { costOfOrder } from '../scale-out/cost.js';
import { awaitedBy, type Chosen } from './choose.js';
import type { Options } from './options.js';

/** To five digits, for a sentence. */
export const formatCost = (cost: number) => String(Number(cost.toPrecision(5)));

const costs = ({ prices }: Options, amount: number) =>
  `${formatCost(amount)} ${prices.unit === 'PRICE' ? 'an hour' : 'by size'}`;

export function stepsFor(chosen: Chosen): { orders: NodeOrder[]; removals: NodeRemoval[] } {
  const { options, removed, bought, migrations } = chosen;
  const { index, snapshot } = options.context.state;
  const namesOn = new Map<string, string[]>();
  for (const { homes } of removed.values())
    for (const { workloadId, nodeId } of homes.filter(isOnNewNode))
      append(namesOn, nodeId, index.workloadNameOf(workloadId));

  const byOffer = [...groupBy(bought.keys(), (node) => options.offerOf.get(node)!)];
  const orderOf = new Map(byOffer.flatMap(([, nodes], at) => nodes.map((node) => [node, at])));
  const orders = byOffer.map(([{ group, price }, nodes]): NodeOrder => {
    const { poolId, flavorId, zone } = group;
    const replaced = [...new Set(nodes.flatMap((node) => bought.get(node)!))].sort((a, b) => a - b);
    return {
      poolId,
      flavorId,
      zone,
      count: nodes.length,
      ...costOfOrder(group, nodes.length),
      packing: nodes.map((node) => (namesOn.get(index.nodeId(node)) ?? []).sort()),
      rationale: `It costs ${costs(options, price * nodes.length)}, and lets ${listed(replaced.map((node) => index.nodeName(node)))} go.`,
    };
  });

  const awaited = awaitedBy(options, chosen);
  const removals = [...removed].map(([node, { homes: all }]): NodeRemoval => {
    const { id: nodeId, poolId = null, createIndex, labels } = snapshot.nodes[node]!;
    const homes = all
      .filter((home) => !isOnNewNode(home))
      .map((home) => ({
        ...namedWorkload(index, home.workloadId),
        ...namedNode(index, home.nodeId),
      }));
    const after = [...new Set([...awaited.get(node)!].map((one) => orderOf.get(one)!))].sort(
      (a, b) => a - b,
    );
    const targets = [
      ...[...new Set(homes.map(nodeNameIn))].sort(),
      ...(homes.length < all.length ? ['new nodes'] : []),
    ];
    const work = plural(all.length, 'workload');
    const stopped = migrations
      ? []
      : index.shownOn(node).filter(({ state }) => state === 'stopped');
    const rationale = sentences(
      `${index.nodeName(node)} costs ${costs(options, options.prices.ofNodes[node]!)}.`,
      all.length === 0
        ? 'It has no work that needs another node.'
        : `${migrations ? `The plan first moves its ${work} to` : `There is room for its ${work} on`} ${listed(targets)}.`,
      after.length > 0 &&
        `It waits for ${listed(after.map((at) => `${orders[at]!.count} × ${orders[at]!.flavorId}`))}.`,
      stopped.length > 0 &&
        `It still holds ${plural(stopped.length, 'stopped workload')}: ${listed(stopped.map(({ id }) => index.workloadNameOf(id)))}.`,
    );
    return {
      ...namedNode(index, nodeId),
      poolId,
      createIndex,
      labels,
      homes,
      rationale,
      ...(after.length > 0 && { after }),
    };
  });
  return { orders, removals };
}
