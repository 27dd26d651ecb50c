import { createHash } from 'node:crypto';

const MAX_LENGTH = 256;
const HASH_LENGTH = 8;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\uFFFD]/gu;

/** Nomad takes names that Berth's model does not. Those that differ stay different. */
export function asLine(text: string): string {
  if (text.length <= MAX_LENGTH && text.search(UNPRINTABLE) < 0) return text;
  const hash = createHash('sha256').update(text).digest('hex').slice(0, HASH_LENGTH);
  return `${text.slice(0, MAX_LENGTH - HASH_LENGTH - 1).replace(UNPRINTABLE, '?')}~${hash}`;
}
