import { createHash } from 'node:crypto';

const MAX_LENGTH = 256;
const HASH_LENGTH = 8;
const MAX_LISTED = 5;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\uFFFD]/gu;

/** Makes a name of Nomad's into one short, printable line. A hash keeps different names different. */
export function asLine(text: string): string {
  if (text.length <= MAX_LENGTH && text.search(UNPRINTABLE) < 0) return text;
  const hash = createHash('sha256').update(text).digest('hex').slice(0, HASH_LENGTH);
  return `${text.slice(0, MAX_LENGTH - HASH_LENGTH - 1).replace(UNPRINTABLE, '?')}~${hash}`;
}

/** The first few, and how many more there are. */
export function listed(items: readonly string[]): string {
  const more = items.length - MAX_LISTED;
  return items.slice(0, MAX_LISTED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
