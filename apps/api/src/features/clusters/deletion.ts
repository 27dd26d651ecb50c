// Deleting a pushed cluster, and using its id again. Its log goes on through both.
import { CLEARING_STEPS, plural, type Context } from '@berth/engine';
import { labelCluster } from '../../store/repositories/clusters.js';
import { deleteDailyFigures } from '../../store/repositories/daily-figures.js';
import { deleteLoadSamples } from '../../store/repositories/load-samples.js';
import { deleteRounds } from '../../store/repositories/schedules.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';

/** Names what a deletion would cancel, if anything. */
export function workUnderWay({ state: { ledger } }: Context): string | undefined {
  const counts = {
    'active reservation': ledger.reservations.size,
    'unfinished action': ledger.unfinished.length,
  };
  const work = Object.entries(counts).flatMap(([what, count]) =>
    count > 0 ? plural(count, what) : [],
  );
  return work.length > 0 ? work.join(' and ') : undefined;
}

async function clear(transaction: ClusterTransaction, clusterId: string, actor: string) {
  for (const step of CLEARING_STEPS) transaction.record(actor, step(transaction.context()));
  await labelCluster(transaction.sql, clusterId, {});
  await deleteRounds(transaction.sql, clusterId);
  await deleteDailyFigures(transaction.sql, clusterId);
  await deleteLoadSamples(transaction.sql, clusterId);
}

export async function markDeleted(
  transaction: ClusterTransaction,
  clusterId: string,
  actor: string,
) {
  await clear(transaction, clusterId, actor);
  transaction.audit(actor, { type: 'cluster.deleted' });
  transaction.markDeleted();
}

/** It clears the cluster again, since work that had begun before the deletion may have left something. */
export async function recreate(transaction: ClusterTransaction, clusterId: string, actor: string) {
  await clear(transaction, clusterId, actor);
  transaction.audit(actor, { type: 'cluster.recreated' });
  transaction.undelete();
}
