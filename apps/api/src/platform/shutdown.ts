import { setMaxListeners } from 'node:events';

/** How long a server that is stopping goes on waiting for its backends. */
const BACKEND_GRACE_MS = 5000;

/** Tells a server's parts that it is stopping, while they can still use Postgres. */
export class Shutdown {
  readonly #listeners: (() => Promise<unknown>)[] = [];
  readonly #cutOff = new AbortController();
  #timer: NodeJS.Timeout | undefined;

  constructor() {
    setMaxListeners(0, this.#cutOff.signal);
  }

  get hasBegun(): boolean {
    return this.#timer !== undefined;
  }

  /** Once it aborts, nothing waits for a backend any more. */
  get backendsCutOff(): AbortSignal {
    return this.#cutOff.signal;
  }

  /** Registers work to do as the shutdown begins, such as releasing leases. */
  onBegin(listener: () => Promise<unknown>): void {
    this.#listeners.push(listener);
  }

  /** Resolves once the leases are handed back, or could not be. */
  async begin(): Promise<void> {
    this.#timer = setTimeout(() => this.cutOffBackends(), BACKEND_GRACE_MS);
    await Promise.allSettled(this.#listeners.map((listener) => listener()));
  }

  cutOffBackends(): void {
    clearTimeout(this.#timer);
    this.#cutOff.abort(new Error('Berth is stopping'));
  }
}
