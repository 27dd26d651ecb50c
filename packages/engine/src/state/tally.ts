const UNITS = 1e9;

/**
 * A column of base figures plus charges. The charges are summed as integers, so the result is the
 * same to the last bit whatever came and went before: a replay depends on that.
 */
export class Tally {
  readonly values: Float64Array;
  readonly #base: Float64Array;
  readonly #charged = new Map<number, bigint>();

  constructor(base: Float64Array) {
    this.#base = base;
    this.values = base.slice();
  }

  add(position: number, amount: number, sign: 1 | -1): void {
    if (amount === 0) return;
    const units = BigInt(sign * Math.round(amount * UNITS));
    this.#charged.set(position, (this.#charged.get(position) ?? 0n) + units);
    this.values[position] = this.#base[position]! + this.charged(position);
  }

  charged(position: number): number {
    return Number(this.#charged.get(position) ?? 0n) / UNITS;
  }
}
