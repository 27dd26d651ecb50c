import { passesAll, SLACK, type Check } from '../constraints/check.js';
import { nodeOf, put, take, type Demand } from '../constraints/demand.js';
import { freeOf, LimitCheck } from '../constraints/limits.js';
import { hasSpread } from '../constraints/spread.js';
import type { Budget, Packer } from './packer.js';

/** One search for room looks at this many nodes, at this many of the demands on each, and takes this many off. */
const MAX_HOSTS = 32;
const MAX_LODGERS = 16;
const MAX_DISPLACED = 3;
/** Weighing this many sets of demands takes about as long as putting one. */
const SETS_PER_STEP = 100;
const NONE: readonly Demand[] = [];

/**
 * First fit that makes room when it is stuck, by displacing demands that it has put somewhere before.
 * A demand weighs more each time that it is stuck, so the hardest end up placed, and the easy ones go round.
 */
export class Repacker {
  /** By node, the demands that have been put there. */
  readonly #lodgers: (readonly Demand[])[] = [];
  /** The nodes that have ever had one. */
  readonly #hosts: number[] = [];
  #nextHost = 0;

  /** `sizeOf` has to be above 0. */
  constructor(
    readonly packer: Packer,
    readonly sizeOf: (demand: Demand) => number,
  ) {}

  lodgersOf(node: number): readonly Demand[] {
    return this.#lodgers[node] ?? NONE;
  }

  /** Takes a demand off its node, whoever put it there. */
  take(demand: Demand): void {
    const { state } = this.packer.context;
    const node = nodeOf(state, demand)!;
    const lodgers = this.lodgersOf(node);
    if (lodgers.includes(demand))
      this.#setLodgers(node, lodgers.toSpliced(lodgers.indexOf(demand), 1));
    take(state, demand);
  }

  /** Puts those that fit as things are, the largest first, and returns the others. */
  putThoseThatFit(demands: readonly Demand[]): Demand[] {
    return demands
      .toSorted((a, b) => this.sizeOf(b) - this.sizeOf(a))
      .filter((demand) => !this.#putFirstFit(demand));
  }

  /** Returns a demand that found no node, and then it is for the caller to undo what has changed. First fit needs no budget. */
  putAll(demands: readonly Demand[], budget: Budget): Demand | undefined {
    const weights = new Map<Demand, number>();
    const weightOf = (demand: Demand) => weights.get(demand) ?? this.sizeOf(demand);
    const heaviestLast = (a: Demand, b: Demand) => weightOf(a) - weightOf(b);
    const waiting = demands.toSorted(heaviestLast);
    // One member of a spread group can open a domain to another, so these get a further turn.
    const deferred: Demand[] = [];
    let first: Demand | undefined;
    for (let demand; (demand = waiting.pop()); budget.steps--) {
      if (!this.#putFirstFit(demand)) {
        if (hasSpread(demand) && waiting.some(hasSpread)) {
          deferred.push(demand);
          continue;
        }
        first ??= demand;
        weights.set(demand, weightOf(demand) + this.sizeOf(demand));
        const room = budget.steps > 0 && this.#lightestRoomFor(demand, weightOf, budget);
        if (!room) return first;
        for (const displaced of room.displaced) this.take(displaced);
        if (!this.packer.fits(demand, room.node)) return first;
        this.#put(demand, room.node);
        waiting.push(...room.displaced);
        waiting.sort(heaviestLast);
      }
      if (hasSpread(demand)) waiting.push(...deferred.splice(0));
    }
    return undefined;
  }

  #putFirstFit(demand: Demand): boolean {
    const node = this.packer.find(demand);
    if (node !== undefined) this.#put(demand, node);
    return node !== undefined;
  }

  #put(demand: Demand, node: number): void {
    put(this.packer.context.state, demand, node);
    if (!this.#lodgers[node]) this.#hosts.push(node);
    this.#setLodgers(node, [...this.lodgersOf(node), demand]);
  }

  #setLodgers(node: number, lodgers: readonly Demand[]): void {
    const before = this.lodgersOf(node);
    this.#lodgers[node] = lodgers;
    this.packer.context.state.onUndo(() => (this.#lodgers[node] = before));
  }

  /** The node, and the lightest set of its lodgers, whose room would be enough. */
  #lightestRoomFor(demand: Demand, weightOf: (demand: Demand) => number, budget: Budget) {
    const [limits, others]: [LimitCheck[], Check[]] = [[], []];
    for (const check of this.packer.checks(demand))
      if (check instanceof LimitCheck) limits.push(check);
      else others.push(check);
    let best: { node: number; displaced: Demand[] } | undefined;
    let [least, sets] = [Infinity, 0];
    const chosen: Demand[] = [];
    const missing = new Float64Array(limits.length);
    const release = ({ need }: Demand, sign: 1 | -1) => {
      let isEnough = true;
      for (let at = 0; at < limits.length; at++)
        if ((missing[at]! -= sign * limits[at]!.limit.needOf(need)) > SLACK) isEnough = false;
      return isEnough;
    };
    const choose = (node: number, from: number, weight: number) => {
      const lodgers = this.#lodgers[node]!;
      for (let at = from; at < lodgers.length; at++) {
        sets++;
        const sum = weight + weightOf(lodgers[at]!);
        if (sum >= least) continue;
        chosen.push(lodgers[at]!);
        if (release(lodgers[at]!, 1)) [best, least] = [{ node, displaced: [...chosen] }, sum];
        else if (chosen.length < MAX_DISPLACED) choose(node, at + 1, sum);
        release(chosen.pop()!, -1);
      }
    };

    const hosts = this.#hosts;
    for (let looks = Math.min(hosts.length, MAX_HOSTS); looks > 0; looks--) {
      const node = hosts[this.#nextHost++ % hosts.length]!;
      const { length } = this.#lodgers[node]!;
      if (length === 0 || !passesAll(others, node)) continue;
      limits.forEach(({ need, limit }, at) => (missing[at] = need - freeOf(limit, node)));
      choose(node, Math.max(0, length - MAX_LODGERS), 0);
    }
    budget.steps -= Math.floor(sets / SETS_PER_STEP);
    return best;
  }
}
