import { Injectable } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import { Sweep } from '../../platform/sweep.js';
import { Database } from '../../store/postgres/database.js';
import { readVersions } from '../../store/repositories/clusters.js';
import { readChangedActions } from '../../store/repositories/log-entries.js';

const LOOK_EVERY_MS = 250;
const LOOKS_PER_RECHECK = 8;

export interface News {
  /** The head of the log. */
  readonly through: number;
  /** An action's id for each change of status. */
  readonly changes: readonly string[];
  /** Tokens are checked again at the same look, so that one statement serves them all. */
  readonly isRecheckDue: boolean;
}

interface Waiter {
  readonly clusterId: string;
  readonly after: number;
  resolve(news: Promise<News>): void;
}

/** Reads the logs for all of a replica's subscriptions at once. While nothing is logged, a look is one statement. */
@Injectable()
export class ActionWatch {
  readonly #waiting: Waiter[] = [];
  #looks = 0;

  constructor(
    readonly runtime: Runtime,
    private readonly database: Database,
  ) {}

  /** Resolves at the next look, with what the cluster has logged after that sequence. */
  next(clusterId: string, after: number): Promise<News> {
    return new Promise((resolve) => this.#waiting.push({ clusterId, after, resolve }));
  }

  @Sweep(LOOK_EVERY_MS)
  async look(): Promise<void> {
    const waiting = this.#waiting.splice(0);
    if (waiting.length === 0) return;
    const { sql } = this.database;
    const isRecheckDue = ++this.#looks % LOOKS_PER_RECHECK === 0;
    const versions = readVersions(sql, [...new Set(waiting.map(({ clusterId }) => clusterId))]);
    const read = async ({ clusterId, after }: Waiter): Promise<News> => {
      const through = (await versions).get(clusterId)?.headSequence ?? after;
      const changes = await readChangedActions(sql, clusterId, after, through);
      return { through, changes, isRecheckDue };
    };
    const shared = new Map<string, Promise<News>>();
    for (const waiter of waiting) {
      const key = `${waiter.after} ${waiter.clusterId}`;
      if (!shared.has(key)) {
        shared.set(key, read(waiter));
        // Each subscription deals with the failure itself.
        await shared.get(key)!.catch(() => {});
      }
      waiter.resolve(shared.get(key)!);
    }
  }
}
