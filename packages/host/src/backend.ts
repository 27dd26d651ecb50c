import { setMaxListeners } from 'node:events';
import {
  messageOf,
  parseInput,
  parseInventory,
  z,
  type Connection,
  type DiskMover,
  type Drainer,
  type Finding,
  type HistoryRequest,
  type Maintainer,
  type Migrator,
  type Reading,
  type Scaler,
  type Terminator,
  type UseSample,
} from '@berth/sdk';
import { scrub } from './scrub.js';

const CALL_DEADLINE_MS = 45_000;
/** These go back to the connector. */
const KEPT_EXACTLY = new Set(['handle', 'ticket']);

const use = z.number().min(0).max(1e12);
/** A week by the minute fits twice. */
const MAX_SAMPLES = 20_160;
const samplesSchema = z
  .array(z.object({ from: z.number(), to: z.number(), usedCpuCores: use, usedMemoryMiB: use }))
  .max(MAX_SAMPLES);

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

/** A finding may start with the address that it is about, and keeps its fix apart. */
function says({ message, fix }: Finding, warning: string): boolean {
  return [message, `${message}. Fix: ${fix}`].some((text) => `: ${text}`.endsWith(`: ${warning}`));
}

/** A connector's connection, with a deadline on each call and no credential in what comes back. */
export class Backend {
  /** Each is undefined when the client carries out that kind of action. */
  readonly migrator: Migrator | undefined;
  readonly diskMover: DiskMover | undefined;
  readonly drainer: Drainer | undefined;
  readonly terminator: Terminator | undefined;
  readonly scaler: Scaler | undefined;
  readonly maintainer: Maintainer | undefined;
  readonly #connection: Connection;
  readonly #scrub: (message: string) => string;
  readonly #closing = new AbortController();

  constructor(connection: Connection, options: unknown) {
    setMaxListeners(0, this.#closing.signal);
    this.#connection = connection;
    this.#scrub = (message) => scrub(message, options);
    this.migrator = this.#guarded(connection.migrator, ['obstacle', 'start', 'progress']);
    this.diskMover = this.#guarded(connection.diskMover, ['obstacle', 'start', 'progress']);
    this.drainer = this.#guarded(connection.drainer, [
      'cordon',
      'drain',
      'progress',
      'restore',
      'purge',
      'readmit',
    ]);
    this.terminator = this.#guarded(connection.terminator, [
      'obstacle',
      'prepare',
      'send',
      'progress',
    ]);
    this.scaler = this.#guarded(connection.scaler, ['prepare', 'send', 'progress']);
    this.maintainer = this.#guarded(connection.maintainer, ['obstacle', 'recovery', 'setPower']);
  }

  /** The client pushes this cluster's state, so there is nothing to read. */
  get pushed(): boolean {
    return this.#connection.read === undefined;
  }

  get surveys(): boolean {
    return this.#connection.survey !== undefined;
  }

  async survey(): Promise<void> {
    await this.#call(async (signal) => this.#connection.survey?.(signal));
  }

  get hasHistory(): boolean {
    return this.#connection.history !== undefined;
  }

  history(workload: HistoryRequest, stop: AbortSignal): Promise<UseSample[]> {
    return this.#call(
      async (signal) =>
        parseInput(samplesSchema, await this.#connection.history!(workload, signal), 'history'),
      stop,
    );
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
      const own = await this.#call(async (signal) => this.#connection.check?.(signal));
      findings.push(...(own ?? []));
      if (findings.every(({ level }) => level !== 'error')) {
        const { inventory, warnings } = await this.read();
        const { nodes, workloads, storages } = parseInventory(inventory);
        for (const warning of warnings)
          if (!findings.some((finding) => says(finding, warning)))
            findings.push({ level: 'warning', message: warning });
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

  /** Each method of these parts of a connection takes its signal last. */
  #guarded<Actor extends object>(actor: Actor | undefined, methods: readonly (keyof Actor)[]) {
    if (!actor) return undefined;
    const guard =
      (method: (...args: unknown[]) => Promise<unknown>) =>
      async (...args: unknown[]) => {
        const stop = args.pop() as AbortSignal;
        return this.#scrubbed(
          await this.#call((signal) => method.call(actor, ...args, signal), stop),
        );
      };
    const offered = methods.filter((name) => actor[name] !== undefined);
    return Object.fromEntries(offered.map((name) => [name, guard(actor[name] as never)])) as Actor;
  }

  #scrubbed(answer: unknown): unknown {
    if (typeof answer === 'string') return this.#scrub(answer);
    if (typeof answer !== 'object' || answer === null) return answer;
    return Object.fromEntries(
      Object.entries(answer).map(([key, value]) => [
        key,
        KEPT_EXACTLY.has(key) ? value : this.#scrubbed(value),
      ]),
    );
  }
}
