const BILLION = 1e9;

/**
 * A column of base figures plus charges. The charges are summed as whole units and billionths, both
 * integers, so the result is the same to the last bit whatever came and went. A replay depends on that.
 */
export class Tally {
  readonly values: Float64Array;
  /** For each position: its base figure, the whole units that are charged, and the billionths. */
  readonly #cells: Float64Array;

  constructor(base: Float64Array) {
    this.values = base.slice();
    this.#cells = new Float64Array(3 * base.length);
    for (let position = 0; position < base.length; position++)
      this.#cells[3 * position] = base[position]!;
  }

  add(position: number, amount: number, sign: 1 | -1): void {
    if (amount === 0) return;
    const cells = this.#cells;
    const at = 3 * position;
    const whole = Math.trunc(amount);
    const units = (cells[at + 1]! += sign * whole);
    const billionths =
      amount === whole
        ? cells[at + 2]!
        : (cells[at + 2]! += sign * Math.round((amount - whole) * BILLION));
    this.values[position] = cells[at]! + (billionths === 0 ? units : units + billionths / BILLION);
  }

  charged(position: number): number {
    return this.#cells[3 * position + 1]! + this.#cells[3 * position + 2]! / BILLION;
  }
}
