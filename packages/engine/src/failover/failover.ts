// Whether the cluster would survive each loss of `spareNodes` nodes.
import { howManyFit, SLACK } from '../fit/check.js';
import type { Limit } from '../fit/limits.js';
import type { Context } from '../context.js';
import type { Charge } from '../state/charge.js';
import { groupKey } from '../state/groups.js';
import { Packer, restartLimits, totalOf, type Packing, type RestartLimit } from './packing.js';
import { hardestFirst, Restarts, type Restart } from './restarts.js';

/** Nodes that are lost together. */
export type Loss = readonly number[];

const MAX_COMBINATIONS = 300;
const NO_NEED = { usedMemoryMiB: 0, memoryMiB: 0, cpuCores: 0 };

function combinations(nodes: readonly number[], count: number): Loss[] {
  if (count === 0) return [[]];
  return nodes
    .slice(0, nodes.length - count + 1)
    .flatMap((node, at) =>
      combinations(nodes.slice(at + 1), count - 1).map((rest) => [node, ...rest]),
    );
}

/** Every combination where they are few, and otherwise each node with the largest of the others. */
function lossesAmong(largestFirst: readonly number[], count: number): Loss[] {
  if (largestFirst.length <= count) return [];
  let ways = 1;
  for (let at = 0; at < count; at++) ways = (ways * (largestFirst.length - at)) / (at + 1);
  if (ways <= MAX_COMBINATIONS) return combinations(largestFirst, count);
  const largest = largestFirst.slice(0, count - 1);
  return largestFirst.slice(count - 1).map((node) => [...largest, node]);
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** The losses of the state as it stands when this is made. */
export class Failover {
  /** Empty when there are no more ready nodes than are to be spare. */
  readonly losses: readonly Loss[];
  readonly packer: Packer;
  readonly #nodes: readonly number[];
  readonly #limits: readonly RestartLimit[];
  readonly #restarts: Restarts;
  #packed?: Packed;

  /** The nodes in `gone` are about to leave. `need` is that of a workload that is to be added. */
  constructor(context: Context, gone: ReadonlySet<number> = new Set(), need = NO_NEED) {
    const { index, load, ready } = context.state;
    const used = load.usedMemoryMiB.values;
    this.#limits = restartLimits(context, need);
    this.#restarts = Restarts.of(context.state);
    this.#nodes = [...ready.keys()].filter((node) => ready[node] === 1 && !gone.has(node));
    this.losses = lossesAmong(
      this.#nodes.toSorted(
        (a, b) => index.memoryMiB[b]! - index.memoryMiB[a]! || used[b]! - used[a]!,
      ),
      context.policy.spareNodes,
    );
    const memory = this.#limits.filter(({ size }) => size !== 'cpuCores');
    const room = index.memoryMiB.map((_, node) =>
      Math.min(...memory.map(({ limit }) => limit.free(node))),
    );
    const roomiestFirst = this.#nodes.toSorted((a, b) => room[b]! - room[a]!);
    this.packer = new Packer(context, this.#limits, roomiestFirst);
  }

  /** The workloads that no spare room could help. */
  tied(): Restart[] {
    return this.#nodes.flatMap((node) => this.#restarts.on(node).filter(({ tie }) => tie));
  }

  /** Per limit, what the other nodes would have left in sum after the worst loss. */
  margins(): { limit: Limit; margin: number }[] {
    return this.#limits.map(({ limit, size }) => {
      const freeOn = (node: number) => Math.max(0, limit.free(node));
      const costs = new Map(
        this.#nodes.map((node) => {
          const restarts = this.#restarts.on(node);
          const tied = totalOf(
            restarts.filter(({ tie }) => tie),
            size,
          );
          // A node's use can include workloads that the snapshot does not list.
          const all = size === 'usedMemoryMiB' ? limit.taken(node) : totalOf(restarts, size);
          return [node, freeOn(node) + Math.max(0, all - tied)];
        }),
      );
      const free = this.#nodes.reduce((sum, node) => sum + freeOn(node), 0);
      const worst = this.losses.reduce(
        (most, loss) =>
          Math.max(
            most,
            loss.reduce((sum, node) => sum + costs.get(node)!, 0),
          ),
        this.losses.length === 0 ? free : 0,
      );
      return { limit, margin: free - worst };
    });
  }

  /** The first limit that the workload which is to be added would pass in sum. */
  shortage(): { limit: Limit; margin: number } | undefined {
    return this.margins().find(({ limit, margin }) => limit.need > margin + SLACK);
  }

  /** An estimate of how many such workloads can be added. */
  room(): number {
    let room = Math.min(
      ...this.margins().map(({ limit, margin }) => howManyFit(margin, limit.need)),
    );
    const slotsOn = (node: number, guests: readonly Restart[] = []) =>
      Math.min(
        ...this.#limits.map(({ limit, size }) =>
          howManyFit(limit.free(node) - totalOf(guests, size), limit.need),
        ),
      );
    const slots = this.#nodes.reduce((sum, node) => sum + slotsOn(node), 0);
    for (const [loss, { homes }] of this.packings) {
      let left = loss.reduce((sum, node) => sum - slotsOn(node), slots);
      for (const [node, guests] of homes) left -= slotsOn(node) - slotsOn(node, guests);
      room = Math.min(room, left);
    }
    return room;
  }

  /** Packs a loss on the state as it is now, which may have a change on trial. */
  pack(loss: Loss, isTrial = true): Packing {
    const lost = new Map(
      loss.map((node) => [node, this.#restarts.on(node, !isTrial).filter(({ tie }) => !tie)]),
    );
    const restarts = [...lost.values()].flat();
    return this.packer.pack(lost, loss.length > 1 ? restarts.sort(hardestFirst) : restarts);
  }

  /** Read it before any change is tried. */
  get packings(): ReadonlyMap<Loss, Packing> {
    return (this.#packed ??= this.#packAll()).packings;
  }

  /** The losses whose packing may no longer hold, now that `charges` have brought work to a node. */
  *upsetBy(node: number, charges: readonly Charge[]): Generator<Loss> {
    const { packings, byNode, byHome, byGroup } = this.#packed!;
    yield* byNode.get(node) ?? [];
    for (const loss of byHome.get(node) ?? [])
      if (!this.packer.holds(node, packings.get(loss)!.homes.get(node)!)) yield loss;
    for (const { tenant, affinity } of charges)
      for (const { group } of affinity)
        for (const member of byGroup.get(groupKey(tenant, group)) ?? []) yield* byNode.get(member)!;
  }

  #packAll(): Packed {
    const packed: Packed = {
      packings: new Map(),
      byNode: new Map(),
      byHome: new Map(),
      byGroup: new Map(),
    };
    for (const loss of this.losses) {
      const packing = this.pack(loss, false);
      packed.packings.set(loss, packing);
      for (const node of loss) append(packed.byNode, node, loss);
      for (const node of packing.homes.keys()) append(packed.byHome, node, loss);
    }
    for (const node of packed.byNode.keys())
      for (const { memberships } of this.#restarts.on(node))
        for (const { tenant, rule } of memberships)
          append(packed.byGroup, groupKey(tenant, rule.group), node);
    return packed;
  }
}

interface Packed {
  readonly packings: Map<Loss, Packing>;
  /** The losses that a node is part of. */
  readonly byNode: Map<number, Loss[]>;
  /** The losses after which workloads restart on a node. */
  readonly byHome: Map<number, Loss[]>;
  /** The nodes that have members of a group. */
  readonly byGroup: Map<string, number[]>;
}
