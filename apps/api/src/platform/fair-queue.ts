import type { Budget } from './budget.js';

/** How many jobs may run at once. */
interface Slots {
  readonly total: number;
  readonly perOwner: number;
  readonly perCluster?: number;
}

interface Ticket {
  /** Usually a token's key. */
  readonly owner: string;
  readonly clusterId?: string;
  /** In place of the queue's `perOwner`. */
  readonly ownerSlots?: number;
  /** It counts the job for as long as it waits. */
  readonly budget?: Budget;
  readonly signal?: AbortSignal;
}

/** Hands out a few slots in turn among owners and clusters, so that a long backlog delays only its own owner. */
export class FairQueue {
  /** The jobs of each owner on each cluster, in the order in which those are served. */
  readonly #waiting = new Map<string, Map<() => void, Ticket>>();
  readonly #running: Ticket[] = [];

  constructor(private readonly slots: Slots) {}

  async run<Result>(ticket: Ticket, work: () => Promise<Result>): Promise<Result> {
    const leave = await this.enter(ticket);
    try {
      return await work();
    } finally {
      leave();
    }
  }

  /** Waits for a slot. Call the result once, to give it back. */
  async enter(ticket: Ticket): Promise<() => void> {
    const { owner, clusterId = '', budget, signal } = ticket;
    const stopCounting = budget?.take(owner);
    const key = `${owner}\n${clusterId}`;
    const jobs = this.#waiting.get(key) ?? new Map<() => void, Ticket>();
    this.#waiting.set(key, jobs);
    await new Promise<void>((resolve, reject) => {
      const start = () => {
        stopCounting?.();
        resolve();
      };
      jobs.set(start, ticket);
      signal?.addEventListener('abort', () => {
        if (!jobs.delete(start)) return;
        if (jobs.size === 0) this.#waiting.delete(key);
        stopCounting?.();
        reject(signal.reason);
      });
      this.#startNext();
    });
    return () => {
      this.#running.splice(this.#running.indexOf(ticket), 1);
      this.#startNext();
    };
  }

  /** The owner with the fewest slots goes first, so that having many clusters gains it nothing. */
  #startNext(): void {
    const { total, perOwner, perCluster = Infinity } = this.slots;
    while (this.#running.length < total) {
      let next: { key: string; start: () => void; ticket: Ticket; held: number } | undefined;
      for (const [key, jobs] of this.#waiting) {
        const [start, ticket] = jobs.entries().next().value!;
        const held = this.#countLike(ticket, 'owner');
        const mayRun =
          held < (ticket.ownerSlots ?? perOwner) &&
          this.#countLike(ticket, 'clusterId') < perCluster;
        if (mayRun && held < (next?.held ?? Infinity)) next = { key, start, ticket, held };
        if (next?.held === 0) break;
      }
      if (!next) return;
      const jobs = this.#waiting.get(next.key)!;
      jobs.delete(next.start);
      this.#waiting.delete(next.key);
      if (jobs.size > 0) this.#waiting.set(next.key, jobs);
      this.#running.push(next.ticket);
      next.start();
    }
  }

  #countLike(ticket: Ticket, field: 'owner' | 'clusterId'): number {
    return this.#running.filter((other) => other[field] === ticket[field]).length;
  }
}
