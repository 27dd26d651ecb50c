/** Builds a WHERE clause whose values all travel as parameters. */
export class Conditions {
  readonly #clauses: string[] = [];

  constructor(readonly values: unknown[] = []) {}

  /** Starts another WHERE clause that shares this one's parameters. */
  sibling(): Conditions {
    return new Conditions(this.values);
  }

  /** The placeholder for a value. */
  bind(value: unknown): string {
    return `$${this.values.push(value)}`;
  }

  /** `clause` has a `?` for the value, and is left out when there is none. */
  add(clause: string, value: unknown): this {
    if (value != null) this.#clauses.push(clause.replace('?', () => this.bind(value)));
    return this;
  }

  /** For a clause whose values have been bound already. */
  addBound(clause: string): this {
    this.#clauses.push(clause);
    return this;
  }

  toString(): string {
    return ['true', ...this.#clauses].join(' AND ');
  }
}
