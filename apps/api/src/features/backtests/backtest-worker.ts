// The entry point of the thread that runs backtests.
import { Backtest, QUESTIONS, type BacktestResult } from '@berth/engine';
import { loadStrategies } from '@berth/host';
import { workerData } from 'piscina';
import { acrossThreads } from '../../platform/threads.js';
import type { WorkerSettings } from '../../platform/worker-pool.js';
import type { Backtest as StoredBacktest } from '../../store/entities/backtest.entity.js';
import { openPool, sqlOn } from '../../store/postgres/sql.js';
import { History } from './history.js';

export interface BacktestTask {
  readonly backtest: StoredBacktest;
  /** Shared with the server: how many decisions are done. */
  readonly done: Int32Array;
}

const settings = workerData as WorkerSettings;
const registry = await loadStrategies(settings.plugins);
const sql = sqlOn(openPool(settings.databaseUrl, 1));

async function run({ backtest, done }: BacktestTask): Promise<BacktestResult> {
  const { method } = QUESTIONS[backtest.kind];
  const test = new Backtest((policy) =>
    registry.pluginsFor(method, policy, backtest.strategy.asked),
  );
  for await (const entry of new History(sql, backtest).entries()) {
    await test.read(entry);
    Atomics.store(done, 0, test.done);
  }
  return test.result;
}

export default acrossThreads(run);
