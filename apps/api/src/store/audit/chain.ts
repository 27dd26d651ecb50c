import { Ledger } from '@berth/engine';
import { ledgerEventsOf, type HistoryPruned, type LogEvent } from '../events.js';
import { eventOf, hashOf, type Entry, type Head } from '../log.js';
import { unlessOutage, type Sql } from '../postgres/sql.js';
import { linesOf, readCheckpoint } from '../repositories/checkpoints.js';
import { readEntries } from '../repositories/log-entries.js';
import type { Findings } from './findings.js';
import { sameJson } from './same-json.js';

/** An entry whose hash is correct, so that the other tables can be compared with it. */
export interface VerifiedEntry {
  readonly entry: Entry;
  readonly event: LogEvent;
}

/** The latest cut that retention has recorded. The walk checks that entry like any other. */
export async function readLastCut(
  sql: Sql,
  clusterId: string,
): Promise<Omit<HistoryPruned, 'type'> | undefined> {
  const [row] = await sql<{ payload: HistoryPruned }>(
    "SELECT payload FROM log_entries WHERE type = 'history.pruned' AND cluster_id = $1 ORDER BY sequence + 0 DESC LIMIT 1",
    [clusterId],
  );
  return Number.isSafeInteger(row?.payload?.through) ? row!.payload : undefined;
}

/** Walks a log from where it begins, checking each hash and rebuilding the ledger to check each checkpoint. */
export class ChainWalk {
  /** Where retention has cut, if it has. */
  start: Head = { sequence: 0, hash: '' };
  head = this.start;
  /** It is undefined once a damaged entry has made it impossible to rebuild. */
  ledger: Ledger | undefined = new Ledger();

  constructor(
    private readonly sql: Sql,
    private readonly clusterId: string,
    private readonly findings: Findings,
  ) {}

  async *pages(through?: number): AsyncGenerator<VerifiedEntry[]> {
    const { sql, clusterId } = this;
    await this.#begin();
    const saved = await sql<{ sequence: number }>(
      'SELECT sequence::float8 FROM checkpoints WHERE cluster_id = $1',
      [clusterId],
    );
    const checkpoints = new Set(saved.map(({ sequence }) => sequence));

    // The read starts below any valid sequence, so that an entry inserted before the start is found too.
    for await (const page of readEntries(sql, clusterId, Number.MIN_SAFE_INTEGER, through)) {
      const verified: VerifiedEntry[] = [];
      for (const entry of page) {
        if (!this.#follows(entry)) continue;
        const event = eventOf(entry);
        this.#apply(entry, event);
        if (checkpoints.has(entry.sequence)) await this.#checkCheckpoint(entry.sequence);
        verified.push({ entry, event });
      }
      yield verified;
    }
    for (const sequence of checkpoints) {
      if (
        sequence < this.start.sequence ||
        (through === undefined && sequence > this.head.sequence)
      )
        this.findings.add(
          'CHECKPOINT_ALTERED',
          sequence,
          `There is a checkpoint at ${sequence}, where the log has no entry.`,
        );
    }
  }

  async #begin(): Promise<void> {
    const cut = await readLastCut(this.sql, this.clusterId);
    if (!cut) return;
    this.head = this.start = { sequence: cut.through, hash: cut.hash };
    const saved = await this.#read(cut.through);
    this.ledger = saved?.hash === cut.checkpointHash ? saved?.ledger : undefined;
    if (!this.ledger)
      this.findings.add(
        'CHECKPOINT_ALTERED',
        cut.through,
        `The checkpoint at ${cut.through}, where the log begins, is missing or altered.`,
      );
  }

  #follows(entry: Entry): boolean {
    const { head, findings } = this;
    const { sequence } = entry;
    if (sequence <= head.sequence) {
      findings.add(
        'ENTRY_ALTERED',
        sequence,
        `Entry ${sequence} lies before the start of the log.`,
      );
      return false;
    }
    this.head = { sequence, hash: entry.hash };
    const first = head.sequence + 1;
    if (sequence > first) {
      const which =
        sequence === first + 1 ? `Entry ${first} is` : `Entries ${first} to ${sequence - 1} are`;
      findings.add('ENTRY_MISSING', first, `${which} missing.`);
    } else if (hashOf(this.clusterId, head.hash, entry) !== entry.hash) {
      findings.add(
        'ENTRY_ALTERED',
        sequence,
        `Entry ${sequence} does not match its hash: it, or the hash before it, has been edited or moved.`,
      );
    } else return true;
    this.ledger = undefined;
    return false;
  }

  #apply({ sequence }: Entry, event: LogEvent): void {
    try {
      for (const change of ledgerEventsOf(event)) this.ledger?.apply(change);
    } catch {
      this.findings.add(
        'ENTRY_ALTERED',
        sequence,
        `Entry ${sequence} cannot follow from those before it.`,
      );
      this.ledger = undefined;
    }
  }

  async #checkCheckpoint(sequence: number): Promise<void> {
    if (!this.ledger) return;
    const saved = await this.#read(sequence);
    const [stored, rebuilt] = [saved ? linesOf(saved.ledger) : [], linesOf(this.ledger)];
    const matches =
      stored.length === rebuilt.length && stored.every((line, at) => sameJson(line, rebuilt[at]));
    if (!matches)
      this.findings.add(
        'CHECKPOINT_ALTERED',
        sequence,
        `The checkpoint at ${sequence} is not what the log gives.`,
      );
  }

  /** Undefined when it is missing, or is no ledger at all. */
  async #read(sequence: number) {
    const saved = await readCheckpoint(this.sql, this.clusterId, sequence).catch(unlessOutage);
    return saved?.sequence === sequence ? saved : undefined;
  }
}
