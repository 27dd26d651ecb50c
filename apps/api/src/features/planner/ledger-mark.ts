import { randomUUID } from 'node:crypto';
import type { Ledger } from '@berth/engine';

const ids = new WeakMap<Ledger, string>();

/** It stays the same while the log only gains entries that change nothing, such as plans. A ledger that is loaded anew gets another. */
export function markOf(ledger: Ledger): string {
  if (!ids.has(ledger)) ids.set(ledger, randomUUID());
  return `${ids.get(ledger)} ${ledger.eventCount}`;
}
