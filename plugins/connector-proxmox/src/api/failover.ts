import { ConnectorError } from '@berth/sdk';
import type { ApiClient } from './client.js';
import { PrivilegeError } from './errors.js';

/** Keeps to the URL that works, and moves to the next when it stops working. */
export class Failover {
  #preferred = 0;

  constructor(private readonly clients: readonly ApiClient[]) {}

  /** `work` may run once per URL, so it must be safe to repeat. */
  async run<Result>(
    work: (client: ApiClient) => Promise<Result>,
    signal: AbortSignal,
  ): Promise<Result> {
    const failures: string[] = [];
    // Runs overlap, so each keeps its own place in the list.
    let position = this.#preferred;
    while (failures.length < this.clients.length) {
      signal.throwIfAborted();
      const client = this.clients[position]!;
      try {
        return await work(client);
      } catch (error) {
        if (error instanceof PrivilegeError) throw error;
        // Also when the caller gave up, or a URL that hangs would use up every poll.
        position = (position + 1) % this.clients.length;
        this.#preferred = position;
        if (!(error instanceof ConnectorError)) throw error;
        failures.push(`${client.url}: ${error.message}`);
      }
    }
    throw new ConnectorError(failures.join('\n'));
  }
}
