import type { Effort } from '../effort.js';
import type { Ledger } from '../ledger.js';
import { leftOut, type Item, type NewNode } from '../model.js';
import { cheapestFirst } from './orders.js';
import { scarcityScale, shareScale, sizeOf, type Problem } from './problem.js';
import { seededRandom } from './random.js';
import { squeeze } from './squeeze.js';

/** An attempt rearranges about this many items, so that its cost does not grow with the whole. */
const NEIGHBOURHOOD = 300;
/** A crowded node counts as this many, so that there are always nodes to choose from. */
const MOST_COUNTED = 10;
/** Moves per item in a first attempt. Each failure in a row doubles it. */
const PATIENCE = 16;
const MOST_FAILURES = 5;
/** What setting up an attempt costs for each node and item, in steps. */
const SETUP_STEPS = 10;

interface LoadedNode extends NewNode {
  readonly load: number;
}

/** Improves a packing by local search. Between attempts, `nodes` is always valid. */
export class Search {
  /** Lightest first. */
  nodes: readonly LoadedNode[] = [];
  private readonly ledger: Ledger;
  private readonly scale: Float64Array;
  private readonly random = seededRandom();

  constructor(
    private readonly problem: Problem,
    nodes: readonly NewNode[],
    private readonly effort: Effort,
  ) {
    this.ledger = problem.ledger.fork();
    this.scale = scarcityScale(problem);
    this.replace([], nodes);
  }

  /** Where limits leave items out, squeezes in the cheapest of them, up to `most` workloads more. */
  houseMore(most: number): void {
    const hopeless = new Set<number>();
    let gained = 0;
    for (const item of cheapestFirst(this.problem, leftOut(this.problem.items, this.nodes))) {
      if (gained >= most || this.effort.spent) return;
      if (hopeless.has(item.rules)) continue;
      const possible = this.nodes.some(({ offer }) => this.ledger.admits(offer, item));
      if (possible && this.persist((failures) => this.attempt([], [item], failures))) {
        gained += item.workloads;
      } else hopeless.add(item.rules);
    }
  }

  /** Empties a light node again and again, down to `fewest` nodes. */
  dropNodes(fewest: number): void {
    const dropOne = (failures: number) => {
      const node = this.nodes[failures % this.nodes.length]!;
      return this.attempt([node], node.items, failures);
    };
    while (this.nodes.length > fewest && this.persist(dropOne));
  }

  private persist(attempt: (failures: number) => boolean): boolean {
    for (let failures = 0; failures < MOST_FAILURES && !this.effort.spent; failures++) {
      if (attempt(failures)) return true;
    }
    return false;
  }

  private attempt(dropped: LoadedNode[], homeless: readonly Item[], failures: number): boolean {
    const neighbours = this.neighbours(dropped);
    const changed = [...dropped, ...neighbours];
    const itemCount = neighbours.reduce((sum, node) => sum + node.items.length, homeless.length);
    this.effort.spend(SETUP_STEPS * (this.nodes.length + itemCount));
    for (const node of changed) this.ledger.countNode(node, -1);
    const squeezed = squeeze(
      this.ledger,
      neighbours,
      homeless,
      (PATIENCE * itemCount) << failures,
      {
        scale: shareScale(this.problem.capacity),
        random: this.random,
        effort: this.effort,
      },
    );
    for (const node of changed) this.ledger.countNode(node, 1);
    if (squeezed) this.replace(changed, squeezed);
    return squeezed !== undefined;
  }

  /** Light nodes, which have the room, in turn with random ones, which bring variety. */
  private neighbours(dropped: readonly LoadedNode[]): LoadedNode[] {
    const others = this.nodes.filter((node) => !dropped.includes(node));
    const chosen: LoadedNode[] = [];
    for (let items = 0; others.length > 0 && items < NEIGHBOURHOOD;) {
      const [node] = others.splice(chosen.length % 2 ? this.random(others.length) : 0, 1);
      chosen.push(node!);
      items += Math.min(node!.items.length, MOST_COUNTED);
    }
    return chosen;
  }

  private replace(old: readonly LoadedNode[], fresh: readonly NewNode[]): void {
    const added = fresh
      .filter(({ items }) => items.length > 0)
      .map(({ offer, items }) => ({
        offer,
        items,
        load: items.reduce((sum, item) => sum + sizeOf(item, this.scale), 0),
      }));
    for (const node of old) this.ledger.countNode(node, -1);
    for (const node of added) this.ledger.countNode(node, 1);
    const gone = new Set(old);
    const kept = this.nodes.filter((node) => !gone.has(node));
    this.nodes = [...kept, ...added].sort((a, b) => a.load - b.load);
  }
}
