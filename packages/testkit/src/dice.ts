import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';

/** Random choices that are the same for the same seed. */
export class Dice {
  readonly #generator;

  constructor(seed: number) {
    this.#generator = mersenne(seed);
  }

  /** From `min` up to, but not, `max`. */
  between(min: number, max: number): number {
    return min + (max - min) * uniformFloat64(this.#generator);
  }

  /** Both ends are possible. */
  whole(min: number, max: number): number {
    return Math.floor(this.between(min, max + 1));
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.whole(0, items.length - 1)]!;
  }

  /** The wait for an event that is as likely at any moment. */
  exponential(mean: number): number {
    return -mean * Math.log(1 - this.between(0, 1));
  }
}
