import type { BacktestResult } from '@berth/engine';
import { BerthError } from '@berth/sdk';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import { Sweep } from '../../platform/sweep.js';
import { resultOf, type ThreadReply } from '../../platform/threads.js';
import { WorkerPool } from '../../platform/worker-pool.js';
import type { Backtest } from '../../store/entities/backtest.entity.js';
import type { Lease } from '../../store/leases/lease.js';
import { Leases } from '../../store/leases/leases.js';
import { Database } from '../../store/postgres/database.js';
import { isOutage } from '../../store/postgres/sql.js';
import {
  findBacktest,
  unfinishedBacktests,
  updateBacktest,
} from '../../store/repositories/backtests.js';
import type { BacktestTask } from './backtest-worker.js';

const SWEEP_MS = 2000;
const PROGRESS_MS = 500;
const MAX_STALL_SECONDS = 120;
const MAX_ATTEMPTS = 3;
const WORKER_IDLE_MS = 10_000;

/** Runs one backtest at a time, on a thread of its own, so that neither plans nor placements wait for it. */
@Injectable()
export class BacktestRunner implements OnModuleDestroy {
  readonly #worker: WorkerPool<BacktestTask, ThreadReply<BacktestResult>>;

  constructor(
    readonly runtime: Runtime,
    private readonly database: Database,
    private readonly leases: Leases,
  ) {
    this.#worker = new WorkerPool(runtime, 'features/backtests/backtest-worker.js', {
      maxThreads: 1,
      idleTimeout: WORKER_IDLE_MS,
    });
  }

  onModuleDestroy(): Promise<void> {
    return this.#worker.destroy();
  }

  @Sweep(SWEEP_MS)
  async sweep(): Promise<void> {
    for (const { id } of await unfinishedBacktests(this.database.sql))
      await this.leases.run('backtest', id, (lease) => this.#run(lease));
  }

  async #run({ holder, signal }: Lease): Promise<void> {
    const { sql } = this.database;
    const update = (change: Partial<Omit<Backtest, 'strategy'>>) =>
      updateBacktest(sql, holder, change);
    const backtest = (await findBacktest(sql, holder.id))!;
    // One that was cut off starts over, but not for ever, since it may be what ended its replica.
    if (backtest.attempts >= MAX_ATTEMPTS) {
      await update({ status: 'FAILED', failure: `It was cut off ${MAX_ATTEMPTS} times.` });
      return;
    }
    if (!(await update({ status: 'RUNNING', done: 0, attempts: backtest.attempts + 1 }))) return;

    const done = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const stop = new AbortController();
    signal.addEventListener('abort', () => stop.abort());
    let last = { done: 0, at: performance.now() };
    const watch = setInterval(() => {
      if (Atomics.load(done, 0) !== last.done)
        last = { done: Atomics.load(done, 0), at: performance.now() };
      if (performance.now() - last.at > MAX_STALL_SECONDS * 1000) stop.abort();
      update({ done: last.done }).then(
        (isOurs) => isOurs || stop.abort(),
        () => {},
      );
    }, PROGRESS_MS);

    try {
      const result = resultOf(
        await this.#worker.current.run({ backtest, done }, { signal: stop.signal }),
      );
      await update({ status: 'SUCCEEDED', done: backtest.total, result });
    } catch (error) {
      // It stays unfinished, so a later sweep starts it over.
      if (signal.aborted || isOutage(error)) throw error;
      await update({ status: 'FAILED', failure: this.#describe(error, stop.signal) });
    } finally {
      clearInterval(watch);
    }
  }

  #describe(error: unknown, stop: AbortSignal): string {
    if (stop.aborted) return `One decision took more than ${MAX_STALL_SECONDS} s.`;
    if (error instanceof BerthError) return error.message;
    this.runtime.log.error({ err: error }, 'A backtest failed');
    return "Berth failed on it; the server's log has the cause.";
  }
}
