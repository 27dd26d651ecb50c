// Finds a node for a demand that fits nowhere, by sending others on from there. This is known as an ejection chain.
import { sumBy } from '../collections/collections.js';
import { nodeOf, put, take, type Demand } from '../constraints/demand.js';
import { couldFit } from '../constraints/limits.js';
import type { Budget, Packer } from './packer.js';

/** How many nodes are looked at for each demand, and how many chains go on from each link. */
const MAX_NODES = 32;
const MAX_BRANCHES = 16;
const MAX_CHAIN = 3;

export interface Occupants {
  /** The demands on a node that could be sent elsewhere. */
  on(node: number): Promise<readonly Demand[]>;
  /** What sending one on adds to the plan. It is 0 for one that moves anyway. */
  costOf(demand: Demand): number;
}

export class RoomMaker {
  constructor(
    private readonly packer: Packer,
    private readonly occupants: Occupants,
    private readonly budget: Budget,
  ) {}

  /** Puts a demand somewhere, by the shortest chain that it finds. If it finds none, nothing changes. */
  async place(demand: Demand): Promise<boolean> {
    if (await this.#chain(demand, 1, [])) return true;
    if (await this.#clearSeveral(demand)) return true;
    for (let length = 2; length <= MAX_CHAIN; length++)
      if (await this.#chain(demand, length, [])) return true;
    return false;
  }

  /** Takes the place of one other, which does the same in turn, up to `length` times. */
  async #chain(demand: Demand, length: number, earlier: readonly Demand[]): Promise<boolean> {
    const { packer, occupants, budget } = this;
    const { state } = packer.context;
    const free = packer.find(demand);
    if (free !== undefined) put(state, demand, free);
    if (free !== undefined || length === 0) return free !== undefined;

    const options: { node: number; other: Demand }[] = [];
    for (const node of this.#nearestNodes(demand)) {
      for (const other of await occupants.on(node)) {
        if (earlier.includes(other) || budget.steps-- <= 0) continue;
        const makesRoom = state.peek(() => (take(state, other), packer.fits(demand, node)));
        if (makesRoom) options.push({ node, other });
      }
    }
    const sizeOf = ({ other }: (typeof options)[number]) => other.need.allocatedMemoryMiB;
    options.sort(
      (a, b) => occupants.costOf(a.other) - occupants.costOf(b.other) || sizeOf(a) - sizeOf(b),
    );

    const { mark } = state;
    for (const { node, other } of length > 1 ? options.slice(0, MAX_BRANCHES) : options) {
      if (budget.steps-- <= 0) break;
      take(state, other);
      put(state, demand, node);
      if (await this.#chain(other, length - 1, [...earlier, demand])) return true;
      state.undoTo(mark);
    }
    return false;
  }

  /** Sends as many as it takes straight to other nodes, from the node where that costs least. */
  async #clearSeveral(demand: Demand): Promise<boolean> {
    const { state } = this.packer.context;
    let best: { node: number; others: readonly Demand[]; cost: number } | undefined;
    for (const node of this.#nearestNodes(demand)) {
      const others = (await this.occupants.on(node)).toSorted(
        (a, b) => b.need.allocatedMemoryMiB - a.need.allocatedMemoryMiB,
      );
      const cost = state.peek(() => this.#clear(demand, node, others));
      if (cost < (best?.cost ?? Infinity)) best = { node, others, cost };
    }
    if (best) this.#clear(demand, best.node, best.others);
    return best !== undefined;
  }

  /** Returns the cost, which is infinite if the demand still does not fit. */
  #clear(demand: Demand, node: number, others: readonly Demand[]): number {
    const { packer, occupants } = this;
    const { state } = packer.context;
    const sent: Demand[] = [];
    for (const other of others) {
      if (packer.fits(demand, node)) break;
      this.budget.steps--;
      const first = packer.find(other);
      const target = first === node ? packer.find(other, node) : first;
      if (target === undefined) continue;
      put(state, other, target);
      sent.push(other);
    }
    if (!packer.fits(demand, node)) return Infinity;
    put(state, demand, node);
    // One that was sent early may have been made needless by a later one.
    for (const other of sent) packer.putEach([other], () => node);
    return sumBy(sent, (other) => (nodeOf(state, other) === node ? 0 : occupants.costOf(other)));
  }

  /** The nodes on which only room or other workloads are in the way, those that lack the least first. */
  #nearestNodes(demand: Demand): number[] {
    if (this.budget.steps <= 0) return [];
    const { context, nodes } = this.packer;
    const checks = this.packer.checks(demand);
    const lasting = checks.filter(
      ({ code }) => !/AFFINITY_APART|HOST_PORT|SPREAD|INSUFFICIENT_STORAGE/.test(code),
    );
    const lackOn = (node: number) =>
      sumBy(checks, (check) => (check.passes(node) ? 0 : (check.shortfall?.(node).share ?? 0)));
    return nodes
      .filter((node) => context.state.ready[node] === 1 && couldFit(lasting, node))
      .map((node) => ({ node, lack: lackOn(node) }))
      .sort((a, b) => a.lack - b.lack)
      .slice(0, MAX_NODES)
      .map(({ node }) => node);
  }
}
