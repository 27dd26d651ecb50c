// A tenant's workload counts against its quota for as long as snapshots show it, whatever a client says.
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Lingering } from '../ledger/lingering.js';
import type { ClusterState } from '../state/cluster-state.js';
import { countedAt, isStillShown, placedUse } from '../state/counted.js';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import { nameField } from '../text/names.js';
import { isReused } from './reused-ids.js';

/** For a workload that the ledger is about to let go of. Undefined if it is no tenant's, or the backend says whose it is. */
export function lingeringOf(state: ClusterState, workloadId: string): Lingering | undefined {
  const position = state.index.unfinishedWorkload(workloadId);
  if (position !== undefined) {
    const { name, tenant } = state.snapshot.workloads[position]!;
    if (tenant !== undefined) return undefined;
    // A hold that only shares its name has not made it the tenant's.
    const counted = state.ledger.knownAs(workloadId) && countedAt(state, position);
    if (counted) return { workloadId, name, ...counted };
  }
  // The next snapshot may be the first to show it.
  const claimant = state.ledger.claimantOf(workloadId);
  if (!claimant || claimant.tenant === null) return undefined;
  const { tenant, workload } = claimant;
  return { workloadId, name: workload.name, tenant, use: placedUse(claimant) };
}

/** Ends the count of those that have gone, or whose ids are other workloads' now. */
export function observeLingering(state: ClusterState, previous?: SnapshotIndex): LedgerEvent[] {
  const hasGone = (lingering: Lingering) => {
    const position = state.index.unfinishedWorkload(lingering.workloadId);
    if (position === undefined) return true;
    const shown = state.snapshot.workloads[position]!;
    const before = previous?.shownAs(shown.id);
    return (
      !isStillShown(lingering, shown) ||
      state.reservationAt(position)?.status === 'CONFIRMED' ||
      (before !== undefined && isReused(state, before, shown))
    );
  };
  return [...state.ledger.lingering.values()].filter(hasGone).map(({ workloadId, name }) => ({
    type: 'workload.uncounted',
    workloadId,
    ...nameField('workloadName', workloadId, name),
  }));
}
