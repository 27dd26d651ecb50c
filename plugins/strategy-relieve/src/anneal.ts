// Simulated annealing over which items move and where to. The order of the moves is found afterwards.
import type { Arrangement } from './arrangement.js';

/** Both are in units of load, and fall from the first to the second as a run goes on. */
const TEMPERATURE = [0.004, 0.00005] as const;
/** The peak is blurred by this much, so that lowering one of several equally hot nodes counts as progress. */
const BLUR = [0.03, 0.002] as const;
const STAGES = 20;

export type Places = ReturnType<Arrangement['places']>;

/** Marsaglia's xorshift. The seed is fixed, so that a plan replays. */
export class Random {
  #state = 2_463_534_242 | 0;

  /** From 0 up to 1. */
  next(): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  among(items: readonly number[]): number | undefined {
    return items[this.below(items.length)];
  }
}

export class Annealer {
  /** The changes of the step in hand: each item, and the node that it was on. */
  readonly #undo: number[] = [];
  /** By node, its part of the blurred peak. */
  readonly #terms: Float64Array;
  #blur = 1;
  #base = 0;

  constructor(
    private readonly arrangement: Arrangement,
    private readonly budget: number,
    private readonly random: Random,
  ) {
    this.#terms = new Float64Array(arrangement.nodes.length);
  }

  /** Goes on from the arrangement as it is, and returns the best that it has seen. `heat` is 1 for a fresh start. */
  run(steps: number, heat: number): Places {
    const { arrangement, random } = this;
    let best = { places: [] as Places, value: Infinity };
    const note = () => {
      const value = arrangement.peak() + arrangement.rest();
      if (value < best.value - 1e-12 && arrangement.keepsUseDown())
        best = { places: arrangement.places(), value };
    };
    if (arrangement.mayFit()) note();

    for (let stage = 0; stage < STAGES; stage++) {
      const progress = 1 - heat * (1 - stage / (STAGES - 1));
      const temperature = TEMPERATURE[0] * (TEMPERATURE[1] / TEMPERATURE[0]) ** progress;
      this.#blur = BLUR[0] * (BLUR[1] / BLUR[0]) ** progress;
      this.#base = arrangement.peak();
      for (let node = 0; node < this.#terms.length; node++) this.#refresh(node);
      let value = this.#value();

      for (let step = 0; step < steps / STAGES; step++) {
        this.#propose();
        const next = this.#value();
        const isAccepted = next <= value || next - value < -temperature * Math.log(random.next());
        if (isAccepted && arrangement.mayFit()) {
          if (next < value) note();
          value = next;
          this.#undo.length = 0;
        } else while (this.#undo.length > 0) this.#set(this.#undo.pop()!, this.#undo.pop()!);
      }
    }
    return best.places;
  }

  #propose(): void {
    const { arrangement, random } = this;
    const { moved, source, at, itemsOn, nodes } = arrangement;
    const roll = random.next();
    const known = roll < 0.5 ? random.among(moved) : undefined;

    if (known === undefined) {
      // A move off a hot node, alone or as a swap.
      const hot = this.#hotNode();
      const target = this.#coolNode();
      this.#put(random.among(itemsOn[hot]!), target);
      if (roll > 0.8)
        this.#put(random.among(itemsOn[target]!), roll > 0.9 ? hot : this.#coolNode());
    } else if (roll < 0.05) this.#put(known, source[known]!);
    else if (roll < 0.17) this.#put(known, random.below(nodes.length));
    else if (roll < 0.25) {
      // Two moves trade targets.
      const other = random.among(moved)!;
      const target = at[known]!;
      this.#put(known, at[other]!);
      this.#put(other, target);
    } else {
      // Another item of the same node goes in its place.
      const target = roll < 0.4 ? at[known]! : this.#coolNode();
      this.#put(known, source[known]!);
      this.#put(random.among(itemsOn[source[known]!]!), target);
    }

    while (arrangement.migrations > this.budget) {
      const item = random.among(moved)!;
      this.#put(item, source[item]!);
    }
  }

  /** Each node is drawn in proportion to its part of the blurred peak, and now and then any. */
  #hotNode(): number {
    const terms = this.#terms;
    if (this.random.next() < 0.2) return this.random.below(terms.length);
    let left = this.random.next() * this.#sum();
    for (let node = 0; node < terms.length; node++) if ((left -= terms[node]!) < 0) return node;
    return 0;
  }

  /** The cooler of two. */
  #coolNode(): number {
    const { highest } = this.arrangement;
    const a = this.random.below(highest.length);
    const b = this.random.below(highest.length);
    return highest[a]! <= highest[b]! ? a : b;
  }

  #put(item: number | undefined, node: number): void {
    if (item === undefined) return;
    this.#undo.push(this.arrangement.at[item]!, item);
    this.#set(item, node);
  }

  #set(item: number, node: number): void {
    const from = this.arrangement.at[item]!;
    this.arrangement.put(item, node);
    this.#refresh(from);
    this.#refresh(node);
  }

  #refresh(node: number): void {
    this.#terms[node] = this.#termOf(this.arrangement.highest[node]!);
  }

  #termOf(load: number): number {
    const power = (load - this.#base) / this.#blur;
    return Math.exp(Math.min(500, power));
  }

  #sum(): number {
    let sum = 0;
    for (let node = 0; node < this.#terms.length; node++) sum += this.#terms[node]!;
    return sum;
  }

  #value(): number {
    const sum = this.#sum() + this.#termOf(this.arrangement.floor);
    return this.#blur * Math.log(sum) + this.arrangement.rest();
  }
}
