import { availableParallelism } from 'node:os';
import type { NodeVerdict, Scenario } from '@berth/engine';
import { BerthError, type HistoryRequest } from '@berth/sdk';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { overloaded } from '../../platform/errors.js';
import { Runtime } from '../../platform/runtime.js';
import { resultOf, type ThreadReply } from '../../platform/threads.js';
import { WorkerPool } from '../../platform/worker-pool.js';
import { pinSnapshot } from '../../store/repositories/snapshots.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import type {
  AssessResult,
  AssessTask,
  Planned,
  PlanTask,
  Played,
  RoundTask,
  ScenarioTask,
  SeedTask,
  StateTask,
  WhyNotTask,
} from './plan-task.js';
import { markOf } from './ledger-mark.js';

const PLAN_DEADLINE_SECONDS = 120;
const MAX_WAITING = 100;
const WORKER_IDLE_MS = 300_000;
/** Each thread holds whole clusters, and one core is left to the API. */
const THREADS = Math.max(1, Math.min(4, availableParallelism() - 1));

/** Keeps the cluster's snapshot for as long as a thread may take, although polls go on. It must have one. */
export async function pinState(
  transaction: ClusterTransaction,
  clusterId: string,
): Promise<StateTask> {
  const { head, snapshotHash, observedAt } = transaction.row;
  const { state, policy, now } = transaction.context();
  await pinSnapshot(transaction.sql, clusterId, snapshotHash!, 2 * PLAN_DEADLINE_SECONDS);
  return {
    clusterId,
    head,
    snapshotHash,
    observedAt,
    policy,
    now,
    ledgerMark: markOf(state.ledger),
  };
}

/** Plans on worker threads, so that the API keeps answering meanwhile. */
@Injectable()
export class Planner implements OnApplicationShutdown {
  readonly #workers: WorkerPool<StateTask, ThreadReply<unknown>>;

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

  assess(task: AssessTask): Promise<AssessResult> {
    return this.#run('assess', task) as Promise<AssessResult>;
  }

  scenario(task: ScenarioTask): Promise<Scenario> {
    return this.#run('scenario', task) as Promise<Scenario>;
  }

  onApplicationShutdown(): Promise<void> {
    return this.#workers.destroy();
  }

  async #run(name: string, task: StateTask): Promise<unknown> {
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
