/** Runs some work at most once at a time for each key, however many callers ask for it. */
export class SingleFlight {
  readonly #running = new Map<string, Promise<void>>();

  /** Joins the run that is in progress, or starts one. */
  join(work: () => Promise<void>, key = ''): Promise<void> {
    const run = this.#running.get(key) ?? work().finally(() => this.#running.delete(key));
    this.#running.set(key, run);
    return run;
  }

  /** Starts a run unless one is in progress. Nobody waits for it, so `work` must handle its own errors. */
  start(key: string, work: () => Promise<void>): void {
    void this.join(work, key);
  }

  /** Resolves once a run has ended that began after this call. */
  async anew(work: () => Promise<void>, key = ''): Promise<void> {
    await this.#running.get(key)?.catch(() => {});
    await this.join(work, key);
  }

  idle(): Promise<unknown> {
    return Promise.allSettled(this.#running.values());
  }
}
