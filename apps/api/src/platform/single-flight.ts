/** Runs some work at most once at a time, for any number of callers. */
export class SingleFlight {
  #running: Promise<void> | undefined;

  /** Joins the run that is in progress, or starts one. */
  join(work: () => Promise<void>): Promise<void> {
    return (this.#running ??= work().finally(() => (this.#running = undefined)));
  }

  /** Resolves once a run has ended that began after this call. */
  async anew(work: () => Promise<void>): Promise<void> {
    await this.#running?.catch(() => {});
    await this.join(work);
  }
}
