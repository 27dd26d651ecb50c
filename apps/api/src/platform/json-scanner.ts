const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] =
  Buffer.from('"\\,[]{}');

export type Mark = 'open' | 'comma' | 'close';

/** Follows the nesting of JSON without building it, a piece of the text at a time. */
export class JsonScanner {
  /** The deepest level so far. */
  depth = 0;
  /** An empty list or object counts as holding one value. */
  values = 1;
  #level = 0;
  #isInString = false;
  /** It is 1 when the last piece ended on a backslash. */
  #skip = 0;

  /** `watched` is the level whose lists and objects are reported. The outermost has level 1. */
  constructor(private readonly watched: number) {}

  scan(json: Uint8Array, from: number, to: number, report: (mark: Mark, at: number) => void): void {
    const { watched } = this;
    let { depth, values } = this;
    let level = this.#level;
    let isInString = this.#isInString;
    let at = from + this.#skip;
    for (; at < to; at++) {
      const byte = json[at];
      if (byte === QUOTE) {
        isInString = !isInString;
      } else if (isInString) {
        if (byte === BACKSLASH) at++;
      } else if (byte === COMMA) {
        values++;
        if (level === watched) report('comma', at);
      } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
        values++;
        if (++level > depth) depth = level;
        if (level === watched) report('open', at);
      } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
        if (level-- === watched) report('close', at);
      }
    }
    this.depth = depth;
    this.values = values;
    this.#level = level;
    this.#isInString = isInString;
    this.#skip = at - to;
  }
}
