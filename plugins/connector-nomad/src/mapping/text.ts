import { createHash } from 'node:crypto';

const MAX_LENGTH = 256;
const HASH_LENGTH = 8;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\uFFFD]/gu;

/** Makes a name of Nomad's into one short, printable line. A hash keeps different names different. */
export function asLine(text: string): string {
  if (text.length <= MAX_LENGTH && text.search(UNPRINTABLE) < 0) return text;
  const hash = createHash('sha256').update(text).digest('hex').slice(0, HASH_LENGTH);
  return `${text.slice(0, MAX_LENGTH - HASH_LENGTH - 1).replace(UNPRINTABLE, '?')}~${hash}`;
}
