import { messageOf, type ClusterView } from '@berth/sdk';
import pLimit from 'p-limit';
import { PluginProcess, type Allowance } from './plugin-process.js';
import type { Call, Launch, Outcome } from './protocol.js';

const MAX_PROCESSES = 4;
const IDLE_MS = 60_000;
const STRIKES = 3;
const REST_SECONDS = 30;

/** The processes of one plugin, started when they are needed. */
export class PluginPool {
  readonly #limit = pLimit(MAX_PROCESSES);
  readonly #idle = new Map<PluginProcess, NodeJS.Timeout>();
  /** By extension, method and options: the calls in a row that have cost their process. */
  readonly #strikes = new Map<string, { count: number; problem: string; at: number }>();

  constructor(private readonly launch: Launch) {}

  call(
    call: Omit<Call, 'view'>,
    view: ClusterView | undefined,
    allowance: Allowance,
  ): Promise<Outcome> {
    const key = JSON.stringify([call.role, call.name, call.method, call.options]);
    return this.#limit(async () => {
      const strikes = this.#strikes.get(key);
      // Each further one would keep its cluster's other requests waiting for the whole deadline.
      if (
        strikes &&
        strikes.count >= STRIKES &&
        performance.now() - strikes.at < REST_SECONDS * 1000
      )
        return {
          problem: `is rested for ${REST_SECONDS} s, since ${STRIKES} calls in a row failed; the last ${strikes.problem}`,
        };

      let worker: PluginProcess;
      try {
        worker = this.#take();
      } catch (error) {
        return { problem: `could not be started: ${messageOf(error)}` };
      }
      const outcome = await worker.call(call, view, allowance);
      if (worker.isAlive) this.#rest(worker);
      if ('problem' in outcome && outcome.fatal)
        this.#strikes.set(key, {
          // Read again, since other clusters' calls may have failed meanwhile.
          count: (this.#strikes.get(key)?.count ?? 0) + 1,
          problem: outcome.problem,
          at: performance.now(),
        });
      else this.#strikes.delete(key);
      return outcome;
    });
  }

  #take(): PluginProcess {
    for (const worker of [...this.#idle.keys()].reverse()) {
      if (this.#wake(worker).isAlive) return worker;
    }
    return new PluginProcess(this.launch);
  }

  #rest(worker: PluginProcess): void {
    this.#idle.set(worker, setTimeout(() => this.#wake(worker).kill(), IDLE_MS).unref());
  }

  /** Takes a process off the idle list. */
  #wake(worker: PluginProcess): PluginProcess {
    clearTimeout(this.#idle.get(worker));
    this.#idle.delete(worker);
    return worker;
  }

  close(): void {
    for (const worker of this.#idle.keys()) this.#wake(worker).kill();
  }
}
