import { ConnectorError } from '@berth/sdk';
import { ApiClient } from './client.js';
import type { Connection } from './connection.js';
import { PrivilegeError } from './errors.js';

/** Keeps to the URL that works, and moves to the next when it stops working. */
export class Failover {
  #preferred = 0;

  constructor(private readonly connections: readonly Connection[]) {}

  /** For work that can wait. Its failure must not turn the polls away from a URL that serves them. */
  current(signal: AbortSignal): ApiClient {
    return new ApiClient(this.connections[this.#preferred]!, signal);
  }

  /** `work` may run once per URL, so it must be safe to repeat. */
  async run<Result>(
    work: (client: ApiClient) => Promise<Result>,
    signal: AbortSignal,
  ): Promise<Result> {
    const failures: string[] = [];
    // Runs overlap, so each keeps its own place in the list.
    let position = this.#preferred;
    while (failures.length < this.connections.length) {
      signal.throwIfAborted();
      const connection = this.connections[position]!;
      try {
        return await work(new ApiClient(connection, signal));
      } catch (error) {
        if (error instanceof PrivilegeError) throw error;
        // Move on even if the caller gave up. Otherwise a URL that hangs would use up every poll.
        position = (position + 1) % this.connections.length;
        this.#preferred = position;
        if (!(error instanceof ConnectorError)) throw error;
        failures.push(`${connection.url}: ${error.message}`);
      }
    }
    throw new ConnectorError(failures.join('\n'));
  }
}
