import { passesAll, SLACK, type Check } from '../constraints/check.js';
import type { Demand } from '../constraints/demand.js';
import { LimitCheck, type Limit } from '../constraints/limits.js';
import { extraLimit } from '../constraints/resources.js';
import { NO_EXTRA } from '../state/charge.js';
import type { Context } from '../state/context.js';
import { RoomTree } from './room-tree.js';

const MAX_EXTRAS = 8;
/** A kind of demand gets a tree of its own once a search has met this many nodes that its rules turn away. */
const MANY_TURNED_AWAY = 32;
const MAX_OWN_TREES = 64;

/** Leaves out the nodes that turn a kind of demand away. It may show more room than is left, never less. */
interface OwnTree {
  readonly tree: RoomTree;
  /** How much of the list of freed positions it has taken in. */
  seen: number;
}

/**
 * An index for first fit among many nodes. It changes how long a search takes, and never what it
 * finds. It follows the state until the changes that were made before it are undone.
 */
export class Finder {
  readonly #tree: RoomTree;
  /** By node. -1 for one that is not to be searched. */
  readonly #positions: Int32Array;
  /** The positions that the tree has yet to take in. A packing that only follows hints never needs it. */
  readonly #changed: number[];
  readonly #isChanged: Uint8Array;
  readonly #ownTrees = new Map<string, OwnTree>();
  readonly #freed: number[] = [];

  /** Every demand must be held to all of `limits`. */
  constructor(
    private readonly context: Context,
    private readonly nodes: readonly number[],
    limits: readonly Limit[],
  ) {
    const { state } = context;
    const { index } = state;
    const extras = index.extraResources.slice(0, MAX_EXTRAS);
    const cpu = limits.findIndex(({ total }) => total === index.cpuCores);
    const memory = limits.findIndex(({ total }) => total === index.memoryMiB);
    this.#tree = new RoomTree(nodes.length, {
      all: [...limits, ...extras.map((resource) => extraLimit(context, resource))],
      pair: cpu < 0 ? undefined : [cpu, memory],
    });
    this.#changed = [...nodes.keys()];
    this.#isChanged = new Uint8Array(nodes.length).fill(1);
    this.#positions = new Int32Array(index.nodeCount).fill(-1);
    nodes.forEach((node, position) => (this.#positions[node] = position));
    state.watch((node, isFreed) => {
      const position = this.#positions[node]!;
      if (position < 0) return;
      if (this.#isChanged[position] === 0) this.#changed.push(position);
      this.#isChanged[position] = 1;
      if (isFreed && this.#ownTrees.size > 0) this.#freed.push(position);
    });
  }

  has(node: number): boolean {
    return this.#positions[node]! >= 0 && this.context.state.ready[node] === 1;
  }

  /** The first node, or the first after `after`, that passes the demand's checks. */
  first(demand: Demand, checks: readonly Check[], after?: number): number | undefined {
    const { index } = this.context.state;
    const { extra } = demand.need;
    if (extra !== NO_EXTRA)
      for (const name in extra)
        if (extra[name]! > SLACK && !index.extraCapacity(name)) return undefined;
    const from = after === undefined ? 0 : this.#positions[after]! + 1;

    let kind = '';
    const telling: Check[] = [];
    for (const check of checks) {
      if (check instanceof LimitCheck) continue;
      const among = check.among?.();
      if (among) {
        return among
          .filter((node) => this.has(node) && this.#positions[node]! >= from)
          .sort((a, b) => this.#positions[a]! - this.#positions[b]!)
          .find((node) => passesAll(checks, node));
      }
      const part = check.kind?.();
      if (part === undefined) continue;
      kind += `${check.code} ${part}\n`;
      telling.push(check);
    }

    while (this.#changed.length > 0) {
      const position = this.#changed.pop()!;
      this.#isChanged[position] = 0;
      this.#tree.set(position, this.#openNode(position));
    }
    const own = kind === '' ? undefined : this.#ownTree(kind);
    let turnedAway = 0;
    const found = (own ?? this.#tree).first(demand, from, (position) => {
      const node = this.#openNode(position);
      const isAllowed = node !== undefined && passesAll(telling, node);
      if (isAllowed && passesAll(checks, node)) return true;
      if (!isAllowed) turnedAway++;
      own?.set(position, isAllowed ? node : undefined);
      return false;
    });
    if (!own && turnedAway >= MANY_TURNED_AWAY) this.#addTree(kind);
    return found === undefined ? undefined : this.nodes[found];
  }

  #openNode(position: number): number | undefined {
    const node = this.nodes[position]!;
    return this.context.state.ready[node] === 1 ? node : undefined;
  }

  #ownTree(kind: string): RoomTree | undefined {
    const own = this.#ownTrees.get(kind);
    if (!own) return undefined;
    if (this.#freed.length - own.seen > this.nodes.length) {
      // Starting afresh is cheaper than catching up.
      this.#ownTrees.delete(kind);
      return undefined;
    }
    while (own.seen < this.#freed.length) {
      const position = this.#freed[own.seen++]!;
      own.tree.set(position, this.#openNode(position));
    }
    return own.tree;
  }

  #addTree(kind: string): void {
    const [oldest] = this.#ownTrees.keys();
    if (this.#ownTrees.size === MAX_OWN_TREES) this.#ownTrees.delete(oldest!);
    this.#ownTrees.set(kind, { tree: this.#tree.copy(), seen: this.#freed.length });
  }
}
