// What each node costs, and what it costs to disturb its work.
import { costOf, isSpecialized, type Flavor, type Node, type Pool } from '@berth/sdk';
import { sumBy } from '../../collections/collections.js';
import { priceFinder } from '../../ledger/settings.js';
import type { Context } from '../../state/context.js';
import { hasFigures, needsHome } from '../../state/snapshot-index.js';
import type { ConsolidationAnswer } from './answer.js';

type Sized = Pick<Node, 'cpuCores' | 'memoryMiB' | 'extra'>;

/** The pool's, and then the flavor's. */
export type Priority = readonly [pool: number, flavor: number];

export const comparePriorities = (a: Priority, b: Priority) => a[0] - b[0] || a[1] - b[1];

const asFlavor = ({ cpuCores, memoryMiB, extra }: Sized) =>
  ({ cpuCores: cpuCores ?? 0, memoryMiB: memoryMiB ?? 0, extra }) as Flavor;

/** In the unit that flavors with no price are compared by. */
export const sizeOf = (sized: Sized) => costOf(asFlavor(sized));

export const hasAccelerator = (node: Node) => isSpecialized(asFlavor(node));

/** The flavors that a node may be of. One that names none is known by its size, where its pool has several. */
function flavorsOf(node: Node, pool: Pool | undefined): Flavor[] {
  if (node.matchesNoFlavor) return [];
  const possible = (pool?.flavors ?? []).filter(
    ({ id, zone }) =>
      (node.flavorId ?? id) === id && (zone === undefined || (node.zone ?? zone) === zone),
  );
  const inZone = possible.filter(({ zone }) => zone !== undefined && zone === node.zone);
  const likely = node.flavorId !== undefined && inZone.length > 0 ? inZone : possible;
  if (likely.every(({ id }) => id === likely[0]!.id)) return likely;
  const isAsLarge = (size?: Omit<Sized, 'extra'>) =>
    size?.cpuCores === node.cpuCores && size.memoryMiB === node.memoryMiB;
  return likely.filter((flavor) => isAsLarge(flavor) || isAsLarge(flavor.machine));
}

/** Undefined unless they agree. */
const agreed = (figures: readonly (number | undefined)[]) =>
  figures.every((figure) => figure === figures[0]) ? figures[0] : undefined;

export class Prices {
  readonly unit: ConsolidationAnswer['unit'];
  /** By node. Undefined where it is unknown. */
  readonly ofNodes: readonly (number | undefined)[];
  /** By node. One whose flavor is unknown has the highest of its pool. */
  readonly priorities: readonly Priority[];
  /** The nodes that are paid for, and are not on their way out. */
  readonly billed: readonly number[];

  constructor(private readonly context: Context) {
    const { state } = context;
    const { nodes, pools } = state.snapshot;
    const byId = new Map(pools.map((pool) => [pool.id, pool]));
    const poolOf = ({ poolId }: Node) => byId.get(poolId ?? '');
    const flavors = nodes.map((node) => flavorsOf(node, poolOf(node)));
    // The policy can also price a flavor that no pool offers any more.
    const declared = priceFinder(state.ledger.settings.declared.flavors);
    const prices = nodes.map(
      ({ flavorId, poolId, zone }, node) =>
        agreed(flavors[node]!.map(({ price }) => price)) ??
        (flavorId === undefined ? undefined : declared(flavorId, poolId, zone)),
    );
    const hasPrices =
      prices.some((price) => price !== undefined) ||
      pools.some((pool) => pool.flavors.some(({ price }) => price !== undefined));

    this.unit = hasPrices ? 'PRICE' : 'SIZE';
    this.ofNodes = hasPrices
      ? prices
      : nodes.map(
          (node, at) =>
            agreed(flavors[at]!.map(costOf)) ?? (hasFigures(node) ? sizeOf(node) : undefined),
        );
    this.priorities = nodes.map((node, at) => {
      const pool = poolOf(node);
      const possible = flavors[at]!.length > 0 ? flavors[at]! : (pool?.flavors ?? []);
      const highest = possible.reduce((most, { priority }) => Math.max(most, priority), -Infinity);
      return [pool?.priority ?? 0, possible.length > 0 ? highest : 0];
    });
    this.billed = [...nodes.keys()].filter(
      (node) => nodes[node]!.status !== 'offline' && !state.isLeaving(node),
    );
  }

  ofFlavor(flavor: Flavor): number | undefined {
    return this.unit === 'PRICE' ? flavor.price : costOf(flavor);
  }

  get total(): number {
    return sumBy(this.billed, (node) => this.ofNodes[node] ?? 0);
  }

  /** What disturbing one workload counts as: `disruptionHours` of what the room for an average one costs. */
  ofDisturbing(): number {
    const { nodes, workloads } = this.context.state.snapshot;
    const priced = this.billed.filter((node) => this.ofNodes[node] !== undefined);
    const pricePerSize = this.total / sumBy(priced, (node) => sizeOf(nodes[node]!));
    const work = workloads.filter(needsHome);
    const usual = (pricePerSize * sumBy(work, sizeOf)) / work.length;
    return Number.isFinite(usual) ? usual * this.context.policy.consolidate.disruptionHours : 0;
  }
}
