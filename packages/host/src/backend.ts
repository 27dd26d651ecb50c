import { setMaxListeners } from 'node:events';
import {
  messageOf,
  parseInventory,
  type Connection,
  type Finding,
  type Migrator,
  type Reading,
} from '@berth/sdk';
import { scrub } from './scrub.js';

const CALL_DEADLINE_MS = 45_000;

/** Settles at the deadline even if the connector ignores its signal. */
async function withDeadline<Result>(
  stops: readonly AbortSignal[],
  call: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  for (const stop of stops) stop.throwIfAborted();
  const controller = new AbortController();
  const abort = () => controller.abort(stops.find(({ aborted }) => aborted)!.reason);
  const late = new Error(`The backend did not answer within ${CALL_DEADLINE_MS / 1000} s`);
  const timer = setTimeout(() => controller.abort(late), CALL_DEADLINE_MS);
  for (const stop of stops) stop.addEventListener('abort', abort);
  const aborted = new Promise<never>((_, reject) => {
    controller.signal.addEventListener('abort', () => reject(controller.signal.reason as Error));
  });
  try {
    return await Promise.race([aborted, call(controller.signal)]);
  } finally {
    clearTimeout(timer);
    for (const stop of stops) stop.removeEventListener('abort', abort);
  }
}

/** A connector's connection, with a deadline on each call and no credential in what comes back. */
export class Backend {
  /** Undefined when the client carries out this cluster's migrations. */
  readonly migrator: Migrator | undefined;
  readonly #connection: Connection;
  readonly #scrub: (message: string) => string;
  readonly #closing = new AbortController();

  constructor(connection: Connection, options: unknown) {
    setMaxListeners(0, this.#closing.signal);
    this.#connection = connection;
    this.#scrub = (message) => scrub(message, options);
    this.migrator = connection.migrator && this.#guarded(connection.migrator);
  }

  /** The client pushes this cluster's state, so there is nothing to read. */
  get pushed(): boolean {
    return this.#connection.read === undefined;
  }

  async read(): Promise<Required<Reading>> {
    const { inventory, warnings = [] } = await this.#call((signal) =>
      this.#connection.read!(signal),
    );
    return { inventory, warnings: warnings.map((warning) => this.#scrub(warning)) };
  }

  /** The connector's own findings, and then whether a real read gives a usable snapshot. */
  async check(): Promise<Finding[]> {
    if (this.pushed) return [{ level: 'ok', message: 'Its state is pushed with putInventory.' }];
    const findings: Finding[] = [];
    try {
      const own = await withDeadline([this.#closing.signal], async (signal) =>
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
    this.#closing.abort(new Error('Berth is stopping'));
    await this.#connection.close?.();
  }

  async #call<Result>(
    call: (signal: AbortSignal) => Promise<Result>,
    stop?: AbortSignal,
  ): Promise<Result> {
    try {
      return await withDeadline([this.#closing.signal, ...(stop ? [stop] : [])], call);
    } catch (error) {
      // Without its cause, which the scrubbing does not reach.
      throw new Error(this.#scrub(messageOf(error)));
    }
  }

  #guarded(migrator: Migrator): Migrator {
    return {
      survey: migrator.survey && ((stop) => this.#call((signal) => migrator.survey!(signal), stop)),
      obstacle: async (order, stop) => {
        const obstacle = await this.#call((signal) => migrator.obstacle(order, signal), stop);
        return obstacle && this.#scrub(obstacle);
      },
      start: async (order, stop) => {
        const started = await this.#call((signal) => migrator.start(order, signal), stop);
        return 'refused' in started ? { refused: this.#scrub(started.refused) } : started;
      },
      progress: async (order, request, stop) => {
        const progress = await this.#call(
          (signal) => migrator.progress(order, request, signal),
          stop,
        );
        return progress.state === 'failed'
          ? { ...progress, reason: this.#scrub(progress.reason) }
          : progress;
      },
    };
  }
}
