import { cancelForLoss, pauseForLoss } from '@berth/engine';
import type { Logger } from 'pino';
import type { HistoryLost } from '../events.js';
import { SYSTEM_ACTOR } from '../log.js';
import type { Sql } from '../postgres/sql.js';
import type { ClusterIdentity, ClusterRow } from '../repositories/clusters.js';
import { logsWithout, readHeads, type SeenHead } from '../repositories/heads.js';
import type { LogWitness } from '../writer/cluster-writer.js';
import type { ClusterTransaction } from '../writer/cluster-transaction.js';
import { describeLoss, unrecordedLoss } from './loss.js';

/** A log's head, with what it takes to make its cluster again. */
export interface Sighting extends SeenHead, Partial<ClusterIdentity> {
  readonly id: string;
}

/**
 * Remembers the latest head that this replica has seen of each log. The database cannot know that it
 * has gone back in time, so only a memory outside it can tell.
 */
export class Witness implements LogWitness {
  readonly #seen: Map<string, Sighting>;

  constructor(
    private readonly log: Logger,
    remembered: readonly Sighting[],
  ) {
    this.#seen = new Map(remembered.map((sighting) => [sighting.id, sighting]));
  }

  get sightings(): Sighting[] {
    return [...this.#seen.values()];
  }

  saw(id: string, { head, headAt }: Pick<ClusterRow, 'head' | 'headAt'>): void {
    const { sequence, hash } = head;
    if (sequence > 0) this.#seen.set(id, { ...this.#seen.get(id), id, sequence, hash, at: headAt });
  }

  /** Reads every log's head, and remembers those that follow from what it had seen. The others stay `missing`. */
  async survey(sql: Sql) {
    const before = new Map(this.#seen);
    const heads = await readHeads(sql);
    const hashes = new Map(heads.map(({ id, hash }) => [id, hash]));
    const moved = [...before.values()].filter(({ id, hash }) => hashes.get(id) !== hash);
    const missing = new Set(await logsWithout(sql, moved));
    for (const { isDeleted: _, ...head } of heads) {
      // What this replica has committed meanwhile was not compared, and must not be forgotten.
      const isCompared = this.#seen.get(head.id) === before.get(head.id) && !missing.has(head.id);
      if (isCompared && head.sequence > 0) this.#seen.set(head.id, head);
      else if (this.#seen.has(head.id)) this.#noteIdentity(head);
    }
    return { heads, missing: [...missing].map((id) => before.get(id)!) };
  }

  async compare(id: string, transaction: ClusterTransaction, now: number): Promise<boolean> {
    const { sql, row } = transaction;
    const seen = this.#seen.get(id);
    if (!seen || seen.hash === row.head.hash) return false;
    if ((await logsWithout(sql, [seen])).length === 0) return false;
    const loss = await unrecordedLoss(sql, id, seen, row.head);
    if (!loss) return true;
    transaction.advanceTo(now);
    transaction.audit(SYSTEM_ACTOR, loss);
    transaction.record(SYSTEM_ACTOR, pauseForLoss(transaction.context(), describeLoss(loss)));
    transaction.record(SYSTEM_ACTOR, cancelForLoss(transaction.context()));
    if (loss.keptThrough === 0 && row.snapshotHash === null)
      transaction.failRead('The database has lost the cluster, in a restore or a failover.', now);
    transaction.afterCommit(() => this.report(id, loss));
    return true;
  }

  /** Call it once the loss is committed. */
  report(id: string, loss: HistoryLost): void {
    const { seen, found, keptThrough } = loss;
    this.log.error(
      { clusterId: id || null, seen, found, keptThrough, problem: describeLoss(loss) },
      'The log went back in time, and automation is paused',
    );
  }

  #noteIdentity({ id, connector, pushed }: ClusterIdentity): void {
    const seen = this.#seen.get(id)!;
    if (seen.connector === undefined) this.#seen.set(id, { ...seen, connector, pushed });
  }
}
