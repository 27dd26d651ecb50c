const BILLION = 1e9;

/**
 * A column of base figures plus charges. The charges are summed as whole units and billionths, both
 * integers, so the result is the same to the last bit whatever came and went. A replay depends on that.
 */
export class Tally {
  readonly values: Float64Array;
  readonly #base: Float64Array;
  /** Two entries per position. */
  readonly #charged: Float64Array;

  constructor(base: Float64Array) {
    this.#base = base;
    this.values = base.slice();
    this.#charged = new Float64Array(2 * base.length);
  }

  add(position: number, amount: number, sign: 1 | -1): void {
    if (amount === 0) return;
    const whole = Math.trunc(amount);
    this.#charged[2 * position]! += sign * whole;
    this.#charged[2 * position + 1]! += sign * Math.round((amount - whole) * BILLION);
    this.values[position] = this.#base[position]! + this.charged(position);
  }

  charged(position: number): number {
    return this.#charged[2 * position]! + this.#charged[2 * position + 1]! / BILLION;
  }
}
