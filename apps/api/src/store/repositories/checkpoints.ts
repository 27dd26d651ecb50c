// A checkpoint is gzipped JSON Lines, which are written and read one at a time because their whole
// text may not fit in the heap. Each line adds to the ledger that the first one describes.
import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import {
  Ledger,
  packWorkloadOf,
  type LedgerCheckpoint,
  type Remembered,
  type Reservation,
} from '@berth/engine';
import type { Sql } from '../postgres/sql.js';
import { HistoryGone, readLedgerEvents } from './log-entries.js';

const MIN_ENTRIES_BETWEEN = 1000;
const ENTRIES_PER_LEDGER_ITEM = 4;
const CHUNK_LENGTH = 256 * 1024;
const READ_BYTES = 8 * 1024 * 1024;

type Line = Partial<LedgerCheckpoint>;

/** A larger ledger is saved less often, so that the cost per entry stays the same. */
export function checkpointIsDue(entriesSinceLast: number, ledger: Ledger): boolean {
  return entriesSinceLast >= Math.max(MIN_ENTRIES_BETWEEN, ENTRIES_PER_LEDGER_ITEM * ledger.size);
}

export function linesOf(ledger: Ledger): Line[] {
  const { reservations, remembered, ...rest } = ledger.checkpoint();
  return [
    rest,
    ...reservations.map((one) => ({ reservations: [one] })),
    ...remembered.map((one) => ({ remembered: [one] })),
  ];
}

/** Returns the hash of its text. */
export async function saveCheckpoint(
  sql: Sql,
  clusterId: string,
  sequence: number,
  ledger: Ledger,
): Promise<string> {
  const hash = createHash('sha256');
  function* chunks(lines: readonly Line[]) {
    let text = '';
    for (const [at, line] of lines.entries()) {
      text += `${JSON.stringify(line)}\n`;
      if (text.length < CHUNK_LENGTH && at < lines.length - 1) continue;
      hash.update(text);
      yield text;
      text = '';
    }
  }
  const data = await pipeline(
    chunks(linesOf(ledger)),
    createGzip({ level: constants.Z_BEST_SPEED }),
    buffer,
  );
  await sql(
    `INSERT INTO checkpoints (cluster_id, sequence, ledger) VALUES ($1, $2, $3)
     ON CONFLICT (cluster_id, sequence) DO UPDATE SET ledger = $3`,
    [clusterId, sequence, data],
  );
  return hash.digest('hex');
}

/** Reads the bytes of the last checkpoint at or before `sequence`, in slices because the driver receives them as text. */
async function readSlices(sql: Sql, clusterId: string, sequence: number) {
  const sliceOf = async (atMost: number, position: number) => {
    const [row] = await sql<{ sequence: number; slice: Buffer }>(
      `SELECT sequence::float8, substring(ledger FROM $3 FOR ${READ_BYTES}) AS slice FROM checkpoints c
       WHERE cluster_id = $1 AND sequence <= $2 ORDER BY c.sequence DESC LIMIT 1`,
      [clusterId, atMost, position * READ_BYTES + 1],
    );
    return row;
  };
  const first = await sliceOf(sequence, 0);
  if (!first) return undefined;
  const slices = [first.slice];
  while (slices.at(-1)!.length === READ_BYTES) {
    const next = await sliceOf(first.sequence, slices.length);
    if (next?.sequence !== first.sequence) throw new HistoryGone(clusterId, first.sequence);
    slices.push(next.slice);
  }
  return { sequence: first.sequence, slices };
}

/** Node's readline would also break at U+2028, which JSON leaves as it is within a string. */
async function* splitLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let rest = '';
  for await (const chunk of chunks) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield lines;
  }
  if (rest !== '') yield [rest];
}

/** Reads the last checkpoint at or before `sequence`, with the hash of its text. */
export async function readCheckpoint(sql: Sql, clusterId: string, sequence: number) {
  const saved = await readSlices(sql, clusterId, sequence);
  if (!saved) return undefined;
  const hash = createHash('sha256');
  const text = Readable.from(saved.slices)
    .pipe(createGunzip({ chunkSize: CHUNK_LENGTH }))
    .map((chunk: Buffer) => {
      hash.update(chunk);
      return chunk;
    });
  const reservations: Reservation[] = [];
  const remembered: [string, Remembered][] = [];
  let first: Line | undefined;
  for await (const lines of splitLines(text))
    for (const line of lines.map((json) => JSON.parse(json) as Line)) {
      first ??= line;
      for (const one of line.reservations ?? []) reservations.push(packWorkloadOf(one));
      for (const [id, one] of line.remembered ?? []) remembered.push([id, packWorkloadOf(one)]);
    }
  const ledger = new Ledger({ ...(first as LedgerCheckpoint), reservations, remembered });
  return { sequence: saved.sequence, hash: hash.digest('hex'), ledger };
}

/** The ledger as it stood after entry `sequence`: the checkpoint before it, plus the log. */
export async function loadLedger(sql: Sql, clusterId: string, sequence: number): Promise<Ledger> {
  const load = async () => {
    const saved = await readCheckpoint(sql, clusterId, sequence);
    const ledger = saved?.ledger ?? new Ledger();
    for await (const page of readLedgerEvents(sql, clusterId, saved?.sequence ?? 0, sequence))
      for (const event of page) ledger.apply(event);
    return ledger;
  };
  // Retention may have replaced the checkpoint between the two reads.
  return load().catch((error: unknown) =>
    error instanceof HistoryGone ? load() : Promise.reject(error),
  );
}
