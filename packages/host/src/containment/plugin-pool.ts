import { messageOf, type ClusterView } from '@berth/sdk';
import pLimit from 'p-limit';
import { PluginProcess, type Allowance, type Outcome } from './plugin-process.js';
import type { Call, Launch } from './protocol.js';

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
    for (const [worker, timer] of [...this.#idle].reverse()) {
      clearTimeout(timer);
      this.#idle.delete(worker);
      if (worker.isAlive) return worker;
    }
    return new PluginProcess(this.launch);
  }

  #rest(worker: PluginProcess): void {
    const retire = () => {
      this.#idle.delete(worker);
      worker.kill();
    };
    this.#idle.set(worker, setTimeout(retire, IDLE_MS).unref());
  }

  close(): void {
    for (const [worker, timer] of this.#idle) {
      clearTimeout(timer);
      worker.kill();
    }
    this.#idle.clear();
  }
}
