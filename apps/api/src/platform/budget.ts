import { overloaded } from './errors.js';

interface Terms {
  /** Completes a sentence that starts with a number, such as "subscriptions are already open". */
  readonly what: string;
  readonly perOwner: number;
  /** Above `perOwner`, so that one owner always leaves some to the others. */
  readonly total: number;
  readonly ownerKind?: 'client' | 'cluster';
  readonly retryAfterSeconds?: number;
}

/** Counts what is in use, for each owner and in all, and refuses more. An owner is usually a token's key. */
export class Budget {
  readonly #used = new Map<string, number>();
  #total = 0;

  constructor(private readonly terms: Terms) {}

  /** Returns a function that gives it back, which may be called more than once. */
  take(owner: string): () => void {
    const { what, perOwner, total, retryAfterSeconds, ownerKind = 'client' } = this.terms;
    const refusal = (count: number, whose: string) =>
      overloaded(`${count} ${what} ${whose}; try again later.`, retryAfterSeconds);
    if ((this.#used.get(owner) ?? 0) >= perOwner) throw refusal(perOwner, `for this ${ownerKind}`);
    if (this.#total >= total) throw refusal(total, 'on this server');
    this.#add(owner, 1);
    let isHeld = true;
    return () => {
      if (isHeld) this.#add(owner, -1);
      isHeld = false;
    };
  }

  #add(owner: string, change: number): void {
    const used = (this.#used.get(owner) ?? 0) + change;
    if (used === 0) this.#used.delete(owner);
    else this.#used.set(owner, used);
    this.#total += change;
  }
}
