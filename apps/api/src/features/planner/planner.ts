import { availableParallelism } from 'node:os';
import type { NodeVerdict, Scenario } from '@berth/engine';
import { BerthError, type HistoryRequest } from '@berth/sdk';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Budget } from '../../platform/budget.js';
import { FairQueue } from '../../platform/fair-queue.js';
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
const WORKER_IDLE_MS = 300_000;
/** Each thread holds whole clusters, and one core is left to the API. */
const CORES = Math.max(1, Math.min(4, availableParallelism() - 1));
/** More threads than cores, so that no cluster and no client can take them all. A thread starts only when it is needed. */
const THREADS = { total: CORES + 2, perOwner: CORES + 1, perCluster: CORES };

/** Berth's own work takes its turns as these owners, each with fewer threads than a client. */
export const OWN_WORK = { checks: 'checks', schedules: 'schedules', steps: 'steps' };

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

/** Plans on worker threads, so that the API keeps answering meanwhile. An `owner` is the key of the token that asks. */
@Injectable()
export class Planner implements OnApplicationShutdown {
  readonly #workers: WorkerPool<StateTask, ThreadReply<unknown>>;
  readonly #turns = new FairQueue(THREADS);
  readonly #waiting = new Budget({
    what: 'plans are already waiting',
    perOwner: 100,
    total: 400,
    retryAfterSeconds: 2,
  });

  constructor(runtime: Runtime) {
    this.#workers = new WorkerPool(runtime, 'features/planner/plan-worker.js', {
      maxThreads: THREADS.total,
      idleTimeout: WORKER_IDLE_MS,
    });
  }

  plan(task: PlanTask, owner = OWN_WORK.schedules): Promise<Planned> {
    return this.#run('default', task, owner) as Promise<Planned>;
  }

  round(task: RoundTask): Promise<Played> {
    return this.#run('round', task, OWN_WORK.schedules) as Promise<Played>;
  }

  unseeded(task: SeedTask): Promise<HistoryRequest[]> {
    return this.#run('unseeded', task, OWN_WORK.schedules) as Promise<HistoryRequest[]>;
  }

  whyNot(task: WhyNotTask, owner: string): Promise<NodeVerdict[]> {
    return this.#run('whyNot', task, owner) as Promise<NodeVerdict[]>;
  }

  assess(task: AssessTask): Promise<AssessResult> {
    return this.#run('assess', task, OWN_WORK.checks) as Promise<AssessResult>;
  }

  scenario(task: ScenarioTask, owner: string): Promise<Scenario> {
    return this.#run('scenario', task, owner) as Promise<Scenario>;
  }

  onApplicationShutdown(): Promise<void> {
    return this.#workers.destroy();
  }

  async #run(name: string, task: StateTask, owner: string): Promise<unknown> {
    const signal = AbortSignal.timeout(PLAN_DEADLINE_SECONDS * 1000);
    const ownerSlots = Object.hasOwn(OWN_WORK, owner) ? CORES : undefined;
    const ticket = { owner, ownerSlots, clusterId: task.clusterId, budget: this.#waiting, signal };
    try {
      const run = () => this.#workers.current.run(task, { name, signal });
      return resultOf(await this.#turns.run(ticket, run));
    } catch (error) {
      if (!signal.aborted || error instanceof BerthError) throw error;
      const message = `No plan was ready within ${PLAN_DEADLINE_SECONDS} s. Ask for less, or use another strategy.`;
      throw new BerthError('STRATEGY_FAILED', message);
    }
  }
}
