import type { Setup } from '@berth/host';
import type { Logger } from 'pino';
import { Failures } from './failures.js';
import { Shutdown } from './shutdown.js';

/** What the server is started with, for any service to inject. */
export class Runtime {
  readonly shutdown = new Shutdown();
  readonly failures = new Failures();
  readonly #listeners: (() => unknown)[] = [];

  constructor(
    public setup: Setup,
    readonly databaseUrl: string,
    readonly adminToken: string,
    readonly log: Logger,
    /** Postgres's time, in milliseconds since the epoch. */
    readonly clock: () => number,
    /** A folder for what must outlast both a restart and the database. */
    readonly dataDir?: string,
  ) {}

  /** Registers a service that caches part of the setup. Listeners are called in the order of registration. */
  onReload(listener: () => unknown): void {
    this.#listeners.push(listener);
  }

  async reload(setup: Setup): Promise<void> {
    const previous = this.setup;
    try {
      await this.#adopt(setup);
    } catch (error) {
      await this.#adopt(previous).catch(() => {});
      throw error;
    }
  }

  async #adopt(setup: Setup): Promise<void> {
    this.setup = setup;
    for (const listener of this.#listeners) await listener();
  }
}
