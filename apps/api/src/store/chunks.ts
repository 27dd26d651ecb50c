// JSON that is stored gzipped, under its hash. It passes in pieces, so that no large text is ever whole in memory.
import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { JsonScanner } from '../platform/json-scanner.js';

/** A piece takes a few milliseconds to parse. */
const PIECE_BYTES = 96 * 1024;

export interface Chunk {
  /** The hash of the JSON, before compression. */
  readonly hash: string;
  readonly gzipped: Uint8Array;
}

export async function chunkOf(pieces: Iterable<string>): Promise<Chunk> {
  const hash = createHash('sha256');
  function* hashed() {
    for (const piece of pieces) {
      hash.update(piece);
      yield piece;
    }
  }
  const gzipped = await pipeline(hashed, createGzip(), buffer);
  return { hash: hash.digest('hex'), gzipped };
}

function piecesOf(gzipped: Uint8Array): AsyncIterable<Buffer> {
  return createGunzip({ chunkSize: PIECE_BYTES }).end(gzipped);
}

export async function hashOfChunk(gzipped: Uint8Array): Promise<string> {
  const hash = createHash('sha256');
  for await (const piece of piecesOf(gzipped)) hash.update(piece);
  return hash.digest('hex');
}

export async function parseChunk<Value>(gzipped: Uint8Array): Promise<Value> {
  return JSON.parse((await buffer(piecesOf(gzipped))).toString()) as Value;
}

/** Parses an object of lists a piece at a time, and so lets other work go on. `finish` gets each entry as it comes. */
export async function parseLists<Entry>(
  gzipped: Uint8Array,
  finish: (entry: Entry, list: string, position: number) => void,
): Promise<Record<string, Entry[]>> {
  const lists: Record<string, Entry[]> = {};
  const scanner = new JsonScanner(2);
  let name = '';
  let unread: Buffer = Buffer.alloc(0);
  for await (const piece of piecesOf(gzipped)) {
    const text = Buffer.concat([unread, piece]);
    let from = 0;
    scanner.scan(text, unread.length, text.length, (mark, at) => {
      if (mark === 'comma' && at - from < PIECE_BYTES / 2) return;
      const json = text.toString('utf8', from, at);
      from = at + 1;
      // Before a list there is a brace or a comma, its name, and a colon.
      if (mark === 'open') lists[(name = JSON.parse(json.slice(1, -1)) as string)] = [];
      else
        for (const entry of JSON.parse(`[${json}]`) as Entry[])
          finish(entry, name, lists[name]!.push(entry) - 1);
    });
    unread = text.subarray(from);
  }
  return lists;
}
