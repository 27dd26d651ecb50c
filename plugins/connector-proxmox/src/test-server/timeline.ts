const TICK_MS = 10;

/** The cluster's clock, and the work that waits on it. One timer runs, and only while work waits. */
export class Timeline {
  readonly #waiting = new Set<{ isDue(): boolean; act(): void }>();
  #timer?: NodeJS.Timeout;
  #stopped = false;

  constructor(private readonly skewMs: number) {}

  now(): number {
    return Date.now() + this.skewMs;
  }

  /** Conditions are asked again and again, so that they can follow what a test changes. */
  when(isDue: () => boolean, act: () => void): void {
    if (this.#stopped) return;
    this.#waiting.add({ isDue, act });
    this.#timer ??= setInterval(() => this.advance(), TICK_MS);
  }

  after(ms: number, act: () => void): void {
    const dueAt = this.now() + ms;
    this.when(() => this.now() >= dueAt, act);
  }

  advance(): void {
    for (const work of this.#waiting) {
      if (!work.isDue()) continue;
      this.#waiting.delete(work);
      work.act();
    }
    if (this.#waiting.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  stop(): void {
    this.#stopped = true;
    this.#waiting.clear();
    this.advance();
  }
}
