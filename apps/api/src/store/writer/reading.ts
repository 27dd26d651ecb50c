import { endOverdue, type Policy } from '@berth/engine';
import { newEntryId } from '../log.js';
import type { ClusterRow, Version } from '../repositories/clusters.js';
import { isFromTheFuture } from '../stored-time.js';
import type { LoadedState } from './catch-up.js';
import type { ClusterTransaction } from './cluster-transaction.js';

/** The part of a transaction that changes nothing. */
export type Reading = Pick<ClusterTransaction, 'row' | 'context' | 'nextDecisionId'>;

/** Undefined unless a transaction would find just this state, with nothing due to expire. */
export function readingOf(
  { row, state }: LoadedState<ClusterRow>,
  latest: Version,
  policy: Policy,
  time: number,
): Reading | undefined {
  const isLatest =
    row.head.hash === latest.headHash &&
    row.snapshotHash === latest.snapshotHash &&
    row.observedAt === latest.observedAt &&
    row.error === latest.error;
  const now = isFromTheFuture(row.headAt, time) ? time : Math.max(time, row.headAt);
  const context = (tenant: string | null = null) => ({ state, policy, now, tenant });
  if (!isLatest || endOverdue(context()).length > 0) return undefined;
  return { row, context, nextDecisionId: () => newEntryId(now, row.head.sequence + 1) };
}
