/** Runs some work at most once at a time for each key, however many callers ask for it. */
export class SingleFlight<Result = void> {
  readonly #running = new Map<string, Promise<Result>>();

  /** Joins the run that is in progress, or starts one. */
  join(work: () => Promise<Result>, key = ''): Promise<Result> {
    const run = this.#running.get(key) ?? work().finally(() => this.#running.delete(key));
    this.#running.set(key, run);
    return run;
  }

  /** Starts a run unless one is in progress. Nobody waits for it, so `work` must handle its own errors. */
  start(key: string, work: () => Promise<Result>): void {
    void this.join(work, key);
  }

  /** Resolves once a run has ended that began after this call. */
  async anew(work: () => Promise<Result>, key = ''): Promise<Result> {
    await this.#running.get(key)?.catch(() => {});
    return this.join(work, key);
  }

  idle(): Promise<unknown> {
    return Promise.allSettled(this.#running.values());
  }
}
