import type { Policy } from '@berth/engine';
import { BerthError } from '@berth/sdk';
import { overloaded } from '../../platform/errors.js';
import type { Database } from '../postgres/database.js';
import { isOutage, type Sql } from '../postgres/sql.js';
import { together } from '../postgres/together.js';
import { lockCluster, type ClusterRow, type Version } from '../repositories/clusters.js';
import { lockKeys, type IdempotencyKey } from '../repositories/decisions.js';
import { catchUp, type LoadedState } from './catch-up.js';
import type { BeforeCommit } from './changes.js';
import {
  ClusterTransaction,
  type WritableCluster,
  type CommitEvents,
} from './cluster-transaction.js';
import { readingOf, type Reading } from './reading.js';

const MAX_WAITING = 10_000;
const MAX_GROUP_SIZE = 64;
/** Far below the 10 s after which Postgres ends an idle transaction. */
const MAX_GROUP_MS = 250;

/**
 * Runs under the cluster's lock, and may be run again if its group is rolled back. Throwing a
 * `BerthError` refuses this request alone, and keeps whatever it has recorded.
 */
export type Work<Result> = (transaction: ClusterTransaction) => Result | Promise<Result>;

/** Notices when a log has gone back in time. */
export interface LogWitness {
  /** Runs before any request, and records a loss. Returns whether the log lacks what was seen of it. */
  compare(clusterId: string, transaction: ClusterTransaction, now: number): Promise<boolean>;
  /** Notes a head that has been committed. */
  saw(clusterId: string, row: ClusterRow): void;
}

interface Job {
  readonly work: Work<unknown>;
  readonly key: IdempotencyKey | undefined;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Takes one cluster's requests in turn, commits them in groups, and only then answers. */
export class ClusterWriter {
  readonly #waiting: Job[] = [];
  #running = false;
  /** A read may try steps on the loaded state, so nothing else uses that until it has ended. */
  #reading: Promise<void> | undefined;
  /** It is cached only between transactions, so that a failed or uncertain commit forces a reload. */
  #loaded: LoadedState<ClusterRow> | undefined;
  /** How many of the next requests run alone, to find the one that broke their group. */
  #toRunAlone = 0;

  /** A policy is logged once per start or reload. Otherwise replicas with different policies would log theirs at every commit. */
  #declared: Policy | undefined;

  constructor(
    private readonly database: Database,
    private cluster: WritableCluster,
    private readonly clock: () => number,
    private readonly events?: CommitEvents,
    private readonly beforeCommit: readonly BeforeCommit[] = [],
    private readonly witness?: LogWitness,
  ) {}

  /** The policy applies from the next group of requests. */
  adopt(policy: Policy): void {
    this.cluster = { ...this.cluster, policy };
  }

  submit<Result>(work: Work<Result>, key?: IdempotencyKey): Promise<Result> {
    if (this.#waiting.length >= MAX_WAITING) {
      const message = `${MAX_WAITING} requests are already waiting on this cluster; try again shortly.`;
      return Promise.reject(overloaded(message));
    }
    return new Promise<Result>((resolve, reject) => {
      this.#waiting.push({ work, key, resolve, reject });
      if (!this.#running) void this.#drain();
    });
  }

  /** It has a connection, or has asked for one. */
  get isBusy(): boolean {
    return this.#running;
  }

  /** Runs work that records nothing. If the loaded state is at `latest`, it needs no lock and no connection. */
  async read<Result>(
    latest: Version | undefined,
    work: (reading: Reading) => Result | Promise<Result>,
  ): Promise<Result> {
    while (this.#reading) await this.#reading;
    const { policy } = this.cluster;
    const loaded = this.#running || this.#declared !== policy ? undefined : this.#loaded;
    const reading = loaded && latest && readingOf(loaded, latest, policy, this.clock());
    if (!reading) return this.submit(work);
    const result = Promise.resolve(reading).then(work);
    const end = () => (this.#reading = undefined);
    this.#reading = result.then(end, (error: unknown) => {
      // A fault may have left steps on the state.
      if (!(error instanceof BerthError)) this.#loaded = undefined;
      end();
    });
    return result;
  }

  async #drain(): Promise<void> {
    this.#running = true;
    if (this.#reading) await this.#reading;
    while (this.#waiting.length > 0) await this.#commitGroup();
    this.#running = false;
  }

  async #commitGroup(): Promise<void> {
    // Jobs stay in the queue until they are answered; the group is its first `size`.
    let size = 0;
    const { cluster } = this;
    try {
      const replies: (() => void)[] = [];
      const lock = (sql: Sql) => {
        const group = this.#waiting.slice(0, this.#toRunAlone > 0 ? 1 : MAX_GROUP_SIZE);
        const keys = group.flatMap(({ key }) => key ?? []);
        return together(lockCluster(sql, cluster.id), lockKeys(sql, keys), group);
      };
      this.#loaded = await this.database.transactionAfter(
        lock,
        async (sql, [row, keyed, group]) => {
          const known = this.#loaded;
          this.#loaded = undefined;
          const state = await catchUp(sql, this.cluster.id, row, known);
          const transaction = new ClusterTransaction(sql, cluster, { row, state }, keyed);

          // The policy may have been declared in the entries that are lost.
          const wentBack = await this.witness?.compare(cluster.id, transaction, this.clock());
          if (wentBack || this.#declared !== cluster.policy) {
            transaction.advanceTo(this.clock());
            await transaction.declarePolicy();
          }

          const deadline = performance.now() + MAX_GROUP_MS;
          for (const job of group) {
            size++;
            replies.push(await this.#run(job, transaction));
            if (performance.now() > deadline) break;
          }
          replies.push(() => transaction.announceCommit(this.events));
          return transaction.flush(this.beforeCommit);
        },
      );
      this.#declared = cluster.policy;
      this.witness?.saw(cluster.id, this.#loaded.row);
      this.#take(size);
      for (const reply of replies) reply();
    } catch (error) {
      const nobodyCanRun = size === 0 || isOutage(error);
      if (size > 1 && !nobodyCanRun) this.#toRunAlone = size;
      else for (const job of this.#take(nobodyCanRun ? Infinity : 1)) job.reject(error);
    }
  }

  #take(count: number): Job[] {
    this.#toRunAlone = Math.max(0, this.#toRunAlone - count);
    return this.#waiting.splice(0, count);
  }

  /** Returns a function that sends the reply, to be called only after the commit. */
  async #run(job: Job, transaction: ClusterTransaction): Promise<() => void> {
    transaction.advanceTo(this.clock());
    try {
      const result = await job.work(transaction);
      return () => job.resolve(result);
    } catch (error) {
      if (!(error instanceof BerthError) || isOutage(error)) throw error;
      return () => job.reject(error);
    }
  }
}
