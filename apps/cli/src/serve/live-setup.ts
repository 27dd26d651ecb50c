import type { Server } from '@berth/api';
import { loadSetup, type Setup, type SetupOptions } from '@berth/host';
import { messageOf } from '@berth/sdk';

/** Long enough for the polls and plans that began under the old configuration. An action picks up where it was. */
const GRACE_MS = 150_000;

/** The configuration in force, and those before it that may still be in use. */
export class LiveSetup {
  readonly #retired = new Set<Setup>();
  #reloading = Promise.resolve();

  private constructor(
    private readonly options: SetupOptions,
    public current: Setup,
  ) {}

  static async load(options: SetupOptions): Promise<LiveSetup> {
    return new LiveSetup(options, await loadSetup(options));
  }

  /** Reloads run one after another. A fault is reported, and changes nothing. */
  reload(server: Server): void {
    this.#reloading = this.#reloading
      .then(() => this.#replace(server))
      .then(
        () => server.log.info(`Reloaded ${this.current.configPath ?? 'the configuration'}`),
        (error: unknown) =>
          server.log.error({ problem: messageOf(error) }, 'The old configuration stays'),
      );
  }

  async close(): Promise<void> {
    await this.#reloading;
    await Promise.all([this.current, ...this.#retired].map((setup) => setup.close()));
    this.#retired.clear();
  }

  async #replace(server: Server): Promise<void> {
    // By its path, so that a file that has gone is a fault and not an empty configuration.
    const loading = loadSetup({
      ...this.options,
      configPath: this.current.configPath,
      refuseEmpty: true,
    });
    await server.reload(loading).catch(async (error: unknown) => {
      // If it did not load, this throws the same error, and there is nothing to retire.
      this.#retire(await loading, server);
      throw error;
    });
    this.#retire(this.current, server);
    this.current = await loading;
  }

  #retire(setup: Setup, { log }: Server): void {
    this.#retired.add(setup);
    setTimeout(() => {
      if (this.#retired.delete(setup))
        setup
          .close()
          .catch((error: unknown) =>
            log.warn({ problem: messageOf(error) }, 'Cannot close an old backend'),
          );
    }, GRACE_MS).unref();
  }
}
