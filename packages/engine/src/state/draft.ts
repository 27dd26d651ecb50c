import type { Charge } from './charge.js';
import type { Load } from './load.js';

/** Temporary changes to a load, which `revert` takes back exactly. */
export class Draft {
  readonly #changes: (readonly [Charge, 1 | -1])[] = [];

  constructor(private readonly load: Load) {}

  /** All that it has added or lifted. */
  get charges(): Charge[] {
    return this.#changes.map(([charge]) => charge);
  }

  add(charges: readonly Charge[]): this {
    return this.#change(charges, 1);
  }

  lift(charges: readonly Charge[]): this {
    return this.#change(charges, -1);
  }

  revert(): void {
    for (const [charge, sign] of this.#changes.splice(0))
      this.load.add(charge, sign === 1 ? -1 : 1);
  }

  #change(charges: readonly Charge[], sign: 1 | -1): this {
    for (const charge of charges) {
      this.load.add(charge, sign);
      this.#changes.push([charge, sign]);
    }
    return this;
  }
}
