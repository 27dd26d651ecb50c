// A tenant's workload counts against its quota for as long as snapshots show it, whatever a client says.
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Lingering } from '../ledger/lingering.js';
import type { ClusterState } from '../state/cluster-state.js';
import { countedAt, isStillShown, placedUse } from '../state/counted.js';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import { isUnverified, type Reservation } from '../ledger/reservation.js';
import type { Context } from '../state/context.js';
import { evidenceFor, isAnothers, isNamed } from './tenant-evidence.js';
import { nameField } from '../text/names.js';
import { isReused } from './reused-ids.js';

/** A backend may take this long to list a workload that has just been made. */
const LISTING_LAG_MS = 60_000;
/** Claims cost a tenant nothing, and must not fill the ledger of a cluster that is seldom read. */
const MAX_LINGERING = 10_000;

/** For a workload that the ledger is about to let go of. Undefined if it is no tenant's, or the backend says whose it is. */
export function lingeringOf({ state, now }: Context, workloadId: string): Lingering | undefined {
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
  const awaitedUntil = now + LISTING_LAG_MS;
  return { workloadId, name: workload.name, tenant, use: placedUse(claimant), awaitedUntil };
}

/** For a hold or an unverified claim that ends, if its workload may have been made all the same. */
function lingeringOfUnowned({ state, now }: Context, ended: Reservation): Lingering | undefined {
  const { tenant, workload } = ended;
  const workloadId = ended.workloadId ?? state.snapshot.workloads[state.seenAs(ended) ?? -1]?.id;
  if (tenant === null || workloadId === undefined) return undefined;
  const { lingering } = state.ledger;
  if (lingering.has(workloadId) || state.ownerOf(workloadId) !== undefined) return undefined;
  if (isAnothers(state, ended, workloadId)) return undefined;

  const { verifies, rivals } = evidenceFor(state, ended, workloadId);
  const found = { workloadId, name: workload.name, tenant, use: placedUse(ended) };
  if (verifies) return found;
  const isAwaited = isUnverified(ended) && rivals.length === 0 && lingering.size < MAX_LINGERING;
  return isAwaited ? { ...found, awaitedUntil: now + LISTING_LAG_MS, unverified: true } : undefined;
}

/** The field for the event that ends a reservation before it has settled. */
export function lingeringAfter(context: Context, ended: Reservation): { lingering?: Lingering } {
  const { id, status, alteration, workloadId } = ended;
  const hasId = context.state.ledger.claimantOf(workloadId ?? '')?.id === id;
  const isUnowned = !alteration && (status === 'HELD' || isUnverified(ended));
  const lingering = hasId
    ? lingeringOf(context, workloadId!)
    : isUnowned && lingeringOfUnowned(context, ended);
  return lingering ? { lingering } : {};
}

export function uncounted({ workloadId, name }: Lingering): LedgerEvent {
  return { type: 'workload.uncounted', workloadId, ...nameField('workloadName', workloadId, name) };
}

/** Ends the count of those that have gone, or whose ids are other workloads' now. */
export function observeLingering(state: ClusterState, previous?: SnapshotIndex): LedgerEvent[] {
  const hasGone = (lingering: Lingering) => {
    const position = state.index.unfinishedWorkload(lingering.workloadId);
    if (position === undefined) return state.observedAt > (lingering.awaitedUntil ?? -Infinity);
    const shown = state.snapshot.workloads[position]!;
    const before = previous?.shownAs(shown.id);
    return (
      (isNamed(shown) && !isStillShown(lingering, shown)) ||
      state.reservationAt(position)?.status === 'CONFIRMED' ||
      (before !== undefined && isReused(state, before, shown))
    );
  };
  return [...state.ledger.lingering.values()].filter(hasGone).map(uncounted);
}
