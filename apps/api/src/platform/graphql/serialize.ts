// JSON.stringify cannot be interrupted, so a large value is written a part at a time.

/** A value with up to this many parts is written in one call, which takes well under a millisecond. */
const SMALL_PARTS = 2000;
const CHARACTERS_PER_PART = 64;
const CHUNK_LENGTH = 64 * 1024;

/** A value's JSON. A reply that holds it many times shares its bytes. */
export class Serialized {
  readonly bytes: number;

  constructor(readonly chunks: readonly Buffer[]) {
    this.bytes = chunks.reduce((sum, { length }) => sum + length, 0);
  }

  toJSON(): unknown {
    return JSON.parse(Buffer.concat(this.chunks).toString());
  }
}

/** Stops counting as soon as there is no room. */
function roomAfter(value: unknown, room: number): number {
  if (typeof value === 'string') return room - 1 - value.length / CHARACTERS_PER_PART;
  if (typeof value !== 'object' || value === null) return room - 1;
  if (value instanceof Serialized) return -1;
  let left = room - 1;
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length && left >= 0; at++) left = roomAfter(value[at], left);
    return left;
  }
  for (const key in value) {
    const inner = (value as Record<string, unknown>)[key];
    left = roomAfter(inner, left - key.length / CHARACTERS_PER_PART);
    if (left < 0) break;
  }
  return left;
}

export const isSmall = (value: unknown) => roomAfter(value, SMALL_PARTS) >= 0;

function* partsOf(value: unknown): Generator<string | Serialized> {
  if (value instanceof Serialized) yield value;
  else if (typeof value !== 'object' || isSmall(value)) yield JSON.stringify(value) ?? 'null';
  else if (Array.isArray(value)) {
    for (const [at, item] of value.entries()) {
      yield at === 0 ? '[' : ',';
      yield* partsOf(item);
    }
    yield ']';
  } else {
    yield '{';
    const entries = Object.entries(value!).filter(([, inner]) => inner !== undefined);
    for (const [at, [key, inner]] of entries.entries()) {
      yield `${at === 0 ? '' : ','}${JSON.stringify(key)}:`;
      yield* partsOf(inner);
    }
    yield '}';
  }
}

/** Gives what JSON.stringify would for plain data. It waits for `pause` after each chunk, and tells it the chunk's size. */
export async function serialize(
  value: unknown,
  pause: (bytes: number) => Promise<void>,
): Promise<Serialized> {
  const chunks: Buffer[] = [];
  let text = '';
  const flush = () => {
    const chunk = Buffer.from(text);
    chunks.push(chunk);
    text = '';
    return pause(chunk.length);
  };
  for (const part of partsOf(value)) {
    if (typeof part === 'string') {
      text += part;
      if (text.length >= CHUNK_LENGTH) await flush();
    } else {
      await flush();
      for (const chunk of part.chunks) chunks.push(chunk);
    }
  }
  await flush();
  return new Serialized(chunks.filter(({ length }) => length > 0));
}
