// A placement by selector says why the other clusters lost. A token may see its cluster and not those,
// so they are stored beside the entry, which holds only their hash and can be shown whole.
import { randomBytes } from 'node:crypto';
import type { ClusterVerdict } from '@berth/engine';
import { sha256 } from '../platform/hash.js';
import type { DecisionRecord } from './decision-record.js';

export interface OtherClusters {
  /** It keeps a reader of the hash from testing guesses at the verdicts. */
  readonly salt: string;
  readonly verdicts: readonly ClusterVerdict[];
}

/** The record as it is logged, and the text to store beside it. */
export function detachOtherClusters(record: DecisionRecord): {
  logged: DecisionRecord;
  text?: string;
} {
  if (record.kind !== 'PLACE' || !record.otherClusters) return { logged: record };
  const { otherClusters: verdicts, ...rest } = record;
  const text = JSON.stringify({
    salt: randomBytes(16).toString('hex'),
    verdicts,
  } satisfies OtherClusters);
  return { logged: { ...rest, otherClustersHash: sha256(text) }, text };
}
