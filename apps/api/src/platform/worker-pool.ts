import type { PluginSources } from '@berth/host';
import { Piscina } from 'piscina';
import type { Runtime } from './runtime.js';
import { THREAD_HEAP, workerFile } from './threads.js';

export interface WorkerSettings {
  readonly databaseUrl: string;
  readonly plugins: PluginSources;
}

type Limits = { maxThreads: number; idleTimeout: number };

/** Starts threads only as tasks need them. */
export function openThreads<Task, Reply>(
  file: string,
  options: Limits & { workerData?: WorkerSettings },
) {
  return new Piscina<Task, Reply>({
    filename: workerFile(file),
    minThreads: 0,
    resourceLimits: THREAD_HEAP,
    // A thread that blocks between tasks could neither look after its connection nor collect its garbage.
    atomics: 'disabled',
    // Each task has a deadline of its own, so an old pool is given all the time that a timer has.
    closeTimeout: 2 ** 31 - 1,
    ...options,
  });
}

/** Threads that have the plugins loaded. After a reload, new tasks go to new threads while the old ones finish. */
export class WorkerPool<Task, Reply> {
  readonly #all = new Set<Piscina<Task, Reply>>();
  current: Piscina<Task, Reply>;

  constructor(runtime: Runtime, file: string, limits: Limits) {
    const open = () => {
      const workerData = { databaseUrl: runtime.databaseUrl, plugins: runtime.setup.pluginSources };
      const pool = openThreads<Task, Reply>(file, { ...limits, workerData });
      this.#all.add(pool);
      return pool;
    };
    this.current = open();
    runtime.onReload(() => {
      const old = this.current;
      this.current = open();
      void old.close().then(() => this.#all.delete(old));
    });
  }

  async destroy(): Promise<void> {
    await Promise.all([...this.#all].map((pool) => pool.destroy()));
  }
}
