// A placement by selector says why the other clusters lost. A token may see its cluster and not those,
// so they are stored beside the entry, which holds only their hash and can be shown whole.
import { randomBytes } from 'node:crypto';
import type { ClusterVerdict } from '@berth/engine';
import { compareIds } from '@berth/sdk';
import { sha256 } from '../platform/hash.js';
import type { DecisionRecord } from './decision-record.js';

export interface OtherClusters {
  /** It keeps a reader of the hash from testing guesses at the verdicts. */
  readonly salt: string;
  readonly verdicts: readonly ClusterVerdict[];
  /** How many clusters lost. Given when `verdicts` does not have them all. */
  readonly count?: number | undefined;
}

/** With this, the decision for a single workload takes under 8 KB however many clusters match. */
const MAX_VERDICT_BYTES = 3500;

/** What a decision keeps of the verdicts, which come closest first. The first of each code goes before the rest. */
export function verdictsToStore(verdicts: readonly ClusterVerdict[]) {
  const codes = new Set<string>();
  const examples = verdicts.filter(({ code }) => !codes.has(code) && codes.add(code));
  const kept: ClusterVerdict[] = [];
  let room = MAX_VERDICT_BYTES;
  for (const verdict of new Set([...examples, ...verdicts])) {
    const bytes = Buffer.byteLength(JSON.stringify(verdict)) + 1;
    if (bytes > room) continue;
    kept.push(verdict);
    room -= bytes;
  }
  return {
    otherClusters: inOrderOfId(kept),
    otherClusterCount: kept.length < verdicts.length ? verdicts.length : undefined,
  };
}

export const inOrderOfId = (verdicts: readonly ClusterVerdict[]) =>
  verdicts.toSorted((a, b) => compareIds(a.clusterId, b.clusterId));

/** The record as it is logged, and the text to store beside it. */
export function detachOtherClusters(record: DecisionRecord): {
  logged: DecisionRecord;
  text?: string;
} {
  if (record.kind !== 'PLACE' || !record.otherClusters) return { logged: record };
  const { otherClusters: verdicts, otherClusterCount: count, ...rest } = record;
  const text = JSON.stringify({
    salt: randomBytes(16).toString('hex'),
    verdicts,
    count,
  } satisfies OtherClusters);
  return { logged: { ...rest, otherClustersHash: sha256(text) }, text };
}
