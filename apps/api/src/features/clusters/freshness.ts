import { sentences } from '@berth/engine';
import { BerthError } from '@berth/sdk';
import type { Plan } from '../../store/decision-record.js';
import type { ClusterRow } from '../../store/repositories/clusters.js';
import { isFromTheFuture } from '../../store/stored-time.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import { deletedCluster, type Cluster } from './cluster-directory.js';

/** Why the cluster's state is not being refreshed, if it is not. */
export function readError({ unconfigured }: Cluster, { error }: ClusterRow): string | null {
  return unconfigured ? 'The cluster is no longer in the configuration.' : error;
}

/** The error for a snapshot that is too old to decide on, or undefined when it will do. */
export function staleness(cluster: Cluster, row: ClusterRow, now: number): BerthError | undefined {
  const { id, pushed, unconfigured, maxSnapshotAgeSeconds = Infinity } = cluster;
  const { observedAt } = row;
  const ageIsUnknown =
    observedAt === null || (maxSnapshotAgeSeconds < Infinity && isFromTheFuture(observedAt, now));
  const ageSeconds = ageIsUnknown ? undefined : (now - observedAt) / 1000;
  if (ageSeconds !== undefined && ageSeconds <= maxSnapshotAgeSeconds && !unconfigured)
    return undefined;

  const limit = unconfigured ? '' : `, and the limit is ${maxSnapshotAgeSeconds} s`;
  const problem =
    ageSeconds === undefined
      ? `The cluster "${id}" has no current snapshot.`
      : `The snapshot of "${id}" is ${Math.ceil(ageSeconds)} s old${limit}.`;
  const cause = pushed
    ? sentences(row.error, 'Send one with putInventory.')
    : (readError(cluster, row) ?? 'Its backend is slow to answer.');
  return new BerthError('STALE_SNAPSHOT', `${problem} ${cause}`);
}

/** Throws on a stale snapshot. With an `actor`, the refusal is logged. */
export function requireFresh(
  cluster: Cluster,
  transaction: ClusterTransaction,
  actor?: string,
  kind?: Plan['kind'],
): void {
  const { observedAt, error, deletedAt } = transaction.row;
  if (deletedAt !== null) throw deletedCluster(cluster.id);
  let stale = staleness(cluster, transaction.row, transaction.context().now);
  // For removing nodes, the latest read must have worked too: it may have failed for not seeing all the work.
  if ((kind === 'SCALE_IN' || kind === 'CONSOLIDATE') && error !== null)
    stale ??= new BerthError(
      'STALE_SNAPSHOT',
      `The cluster "${cluster.id}" cannot be read. ${error}`,
    );
  if (!stale) return;
  if (actor !== undefined) transaction.audit(actor, { type: 'snapshot.stale', observedAt, error });
  throw stale;
}
