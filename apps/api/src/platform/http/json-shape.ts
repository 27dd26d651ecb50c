import { setImmediate } from 'node:timers/promises';
import { JsonScanner } from '../json-scanner.js';

/** The body, `variables`, and then each variable's value. */
const VARIABLE_LEVEL = 3;
const BYTES_PER_TURN = 256 * 1024;

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Measures a body, and finds its longest list or object at the level of a variable. Other requests go on meanwhile. */
export async function shapeOf(json: Uint8Array) {
  const scanner = new JsonScanner(VARIABLE_LEVEL);
  let longest: Span = { start: 0, end: 0 };
  let start = 0;
  for (let from = 0; from < json.length; from += BYTES_PER_TURN) {
    if (from > 0) await setImmediate();
    scanner.scan(json, from, Math.min(from + BYTES_PER_TURN, json.length), (mark, at) => {
      if (mark === 'open') start = at;
      else if (mark === 'close' && at + 1 - start > longest.end - longest.start)
        longest = { start, end: at + 1 };
    });
  }
  return { depth: scanner.depth, values: scanner.values, longest };
}
