import { messageOf, parseInventory, type Connection, type Finding, type Reading } from '@berth/sdk';
import { scrub } from './scrub.js';

const READ_DEADLINE_MS = 45_000;

/** Settles at the deadline even if the connector ignores its signal. */
async function withDeadline<Result>(
  stop: AbortSignal,
  call: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  stop.throwIfAborted();
  const controller = new AbortController();
  const abort = () => controller.abort(new Error('Berth is stopping'));
  const late = new Error(`The backend did not answer within ${READ_DEADLINE_MS / 1000} s`);
  const timer = setTimeout(() => controller.abort(late), READ_DEADLINE_MS);
  stop.addEventListener('abort', abort);
  const aborted = new Promise<never>((_, reject) => {
    controller.signal.addEventListener('abort', () => reject(controller.signal.reason as Error));
  });
  try {
    return await Promise.race([aborted, call(controller.signal)]);
  } finally {
    clearTimeout(timer);
    stop.removeEventListener('abort', abort);
  }
}

/** A connector's connection, with a deadline on each call and no credential in what comes back. */
export class Backend {
  readonly #connection: Connection;
  readonly #scrub: (message: string) => string;
  readonly #closing = new AbortController();

  constructor(connection: Connection, options: unknown) {
    this.#connection = connection;
    this.#scrub = (message) => scrub(message, options);
  }

  /** The client pushes this cluster's state, so there is nothing to read. */
  get pushed(): boolean {
    return this.#connection.read === undefined;
  }

  async read(): Promise<Required<Reading>> {
    try {
      const reading = await withDeadline(this.#closing.signal, (signal) =>
        this.#connection.read!(signal),
      );
      const warnings = (reading.warnings ?? []).map((warning) => this.#scrub(warning));
      return { inventory: reading.inventory, warnings };
    } catch (error) {
      // Without its cause, which the scrubbing does not reach.
      throw new Error(this.#scrub(messageOf(error)));
    }
  }

  /** The connector's own findings, and then whether a real read gives a usable snapshot. */
  async check(): Promise<Finding[]> {
    if (this.pushed) return [{ level: 'ok', message: 'Its state is pushed with putInventory.' }];
    const findings: Finding[] = [];
    try {
      const own = await withDeadline(this.#closing.signal, async (signal) =>
        this.#connection.check?.(signal),
      );
      findings.push(...(own ?? []));
      if (findings.every(({ level }) => level !== 'error')) {
        const { nodes, workloads, storages } = parseInventory((await this.read()).inventory);
        const message = `Read nodes: ${nodes.length}, workloads: ${workloads.length}, storages: ${storages.length}.`;
        findings.push({ level: 'ok', message });
      }
    } catch (error) {
      findings.push({ level: 'error', message: messageOf(error) });
    }
    return findings.map(({ level, message, fix }) => ({
      level,
      message: this.#scrub(message),
      fix: fix && this.#scrub(fix),
    }));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#connection.close?.();
  }
}
