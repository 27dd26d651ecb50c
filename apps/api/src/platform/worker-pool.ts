import type { PluginSources } from '@berth/host';
import { Piscina } from 'piscina';
import type { Runtime } from './runtime.js';
import { THREAD_HEAP, workerFile } from './threads.js';

export interface WorkerSettings {
  readonly databaseUrl: string;
  readonly plugins: PluginSources;
}

/** Threads that have the plugins loaded. After a reload, new tasks go to new threads while the old ones finish. */
export class WorkerPool<Task, Reply> {
  readonly #all = new Set<Piscina<Task, Reply>>();
  #current: Piscina<Task, Reply>;

  constructor(runtime: Runtime, file: string, limits: { maxThreads: number; idleTimeout: number }) {
    const open = () => {
      const pool = new Piscina<Task, Reply>({
        filename: workerFile(file),
        workerData: {
          databaseUrl: runtime.databaseUrl,
          plugins: runtime.setup.pluginSources,
        } satisfies WorkerSettings,
        minThreads: 0,
        ...limits,
        resourceLimits: THREAD_HEAP,
        // The thread has a connection to look after between tasks, so it must not block waiting for one.
        atomics: 'disabled',
        // Each task has a deadline of its own, so an old pool is given all the time that a timer has.
        closeTimeout: 2 ** 31 - 1,
      });
      this.#all.add(pool);
      return pool;
    };
    this.#current = open();
    runtime.onReload(() => {
      const old = this.#current;
      this.#current = open();
      void old.close().then(() => this.#all.delete(old));
    });
  }

  get current(): Piscina<Task, Reply> {
    return this.#current;
  }

  async destroy(): Promise<void> {
    await Promise.all([...this.#all].map((pool) => pool.destroy()));
  }
}
