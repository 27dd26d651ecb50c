import { availableParallelism } from 'node:os';
import type { NodeVerdict } from '@berth/engine';
import { BerthError, type HistoryRequest } from '@berth/sdk';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { overloaded } from '../../platform/errors.js';
import { Runtime } from '../../platform/runtime.js';
import { resultOf, type ThreadReply } from '../../platform/threads.js';
import { WorkerPool } from '../../platform/worker-pool.js';
import type { Planned, PlanTask, Played, RoundTask, SeedTask, WhyNotTask } from './plan-task.js';

export const PLAN_DEADLINE_SECONDS = 120;
const MAX_WAITING = 100;
const WORKER_IDLE_MS = 300_000;
/** Each thread holds whole clusters, and one core is left to the API. */
const THREADS = Math.max(1, Math.min(4, availableParallelism() - 1));

/** Plans on worker threads, so that the API keeps answering meanwhile. */
@Injectable()
export class Planner implements OnApplicationShutdown {
  readonly #workers: WorkerPool<PlanTask, ThreadReply<unknown>>;

  constructor(runtime: Runtime) {
    this.#workers = new WorkerPool(runtime, 'features/planner/plan-worker.js', {
      maxThreads: THREADS,
      idleTimeout: WORKER_IDLE_MS,
    });
  }

  plan(task: PlanTask): Promise<Planned> {
    return this.#run('default', task) as Promise<Planned>;
  }

  round(task: RoundTask): Promise<Played> {
    return this.#run('round', task) as Promise<Played>;
  }

  unseeded(task: SeedTask): Promise<HistoryRequest[]> {
    return this.#run('unseeded', task) as Promise<HistoryRequest[]>;
  }

  whyNot(task: WhyNotTask): Promise<NodeVerdict[]> {
    return this.#run('whyNot', task) as Promise<NodeVerdict[]>;
  }

  onApplicationShutdown(): Promise<void> {
    return this.#workers.destroy();
  }

  async #run(name: string, task: PlanTask): Promise<unknown> {
    if (this.#workers.current.queueSize >= MAX_WAITING) {
      throw overloaded(`${MAX_WAITING} plans are already waiting; try again shortly.`);
    }
    const signal = AbortSignal.timeout(PLAN_DEADLINE_SECONDS * 1000);
    try {
      return resultOf(await this.#workers.current.run(task, { name, signal }));
    } catch (error) {
      if (!signal.aborted) throw error;
      const message = `No plan was ready within ${PLAN_DEADLINE_SECONDS} s. Ask for less, or use another strategy.`;
      throw new BerthError('STRATEGY_FAILED', message);
    }
  }
}
