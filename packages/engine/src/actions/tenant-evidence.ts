// What shows that a workload is the one that a tenant's reservation was made for. A tenant's word
// does not, because ids are easy to guess and most backends do not say whose a workload is.
import type { Workload, WorkloadSpec } from '@berth/sdk';
import type { Reservation } from '../ledger/reservation.js';
import { hasSize } from '../state/alteration-charge.js';
import type { ClusterState } from '../state/cluster-state.js';

const MAX_NAMESAKES = 100;

/** One that is still being made has no name of its own yet. */
export const isNamed = ({ name, id }: Pick<Workload, 'name' | 'id'>) => name !== id;

/** Any workload goes by its id while it is being made, so that name counts only for one that runs at the size. */
function isAsPlaced({ workload, nodeId }: Reservation, shown: Workload): boolean {
  if (shown.name !== workload.name || shown.nodeId !== nodeId) return false;
  return isNamed(shown) || (shown.state === 'running' && hasSize(shown, workload));
}

/**
 * The workloads that are there already and could later pass for a new one of this name. Those that
 * have an owner and run elsewhere cannot. Undefined when there are too many to keep.
 */
export function namesakesOf(
  state: ClusterState,
  { name }: WorkloadSpec,
  nodeId: string,
): string[] | undefined {
  const namesakes = state.index
    .workloadsNamed(name)
    .map((position) => state.snapshot.workloads[position]!)
    .filter((shown) => shown.nodeId === nodeId || state.ownerOf(shown.id) === undefined);
  return namesakes.length > MAX_NAMESAKES ? undefined : namesakes.map(({ id }) => id);
}

/** The backend or the ledger gives the id to another tenant, or to none. */
export function isTaken(state: ClusterState, { tenant }: Reservation, workloadId: string): boolean {
  const owner = state.ownerOf(workloadId);
  return owner === undefined ? state.ledger.knownAs(workloadId) !== undefined : owner !== tenant;
}

/** The id is taken, or the snapshot shows a workload under it that this reservation was not made for. */
export function isAnothers(
  state: ClusterState,
  reservation: Reservation,
  workloadId: string,
): boolean {
  if (isTaken(state, reservation, workloadId)) return true;
  const shown = state.index.shownAs(workloadId);
  if (!shown || state.ownerOf(workloadId) !== undefined) return false;
  const { id, createdAt, namesakeIds, status, workload } = reservation;
  if (state.observedAt <= createdAt) return true;
  // A claim that has been accepted was checked against what was there before.
  const isAccepted = status === 'CONFIRMED';
  if (!isAccepted && namesakeIds?.includes(workloadId)) return true;
  if (!isNamed(shown) && shown.name !== workload.name) return false;
  if (!isAsPlaced(reservation, shown)) return true;
  if (isAccepted) return false;
  if (!namesakeIds && state.ledger.claimsByName.get(workload.name) !== id) return true;
  // Expired holds cost nothing, so a tenant could keep one for every likely name on every node.
  return status === 'EXPIRED' && !hasSize(shown, workload);
}

/** The reservations of other tenants, and of none, that could as well have been made for this workload. */
function rivalsFor(
  { ledger }: ClusterState,
  { tenant }: Reservation,
  shown: Workload,
): Reservation[] {
  return ledger.named(shown.name).filter((other) => {
    if (other.tenant === tenant) return false;
    if (other.status !== 'HELD') return other.workloadId === shown.id && isAsPlaced(other, shown);
    // A clone is made on its template's node, and reaches its own before it starts.
    const mayBeThere = isAsPlaced(other, shown) || shown.state !== 'running';
    return mayBeThere && !other.namesakeIds?.includes(shown.id);
  });
}

export interface Evidence {
  /** The workload is the reservation's own. */
  readonly verifies: boolean;
  /** If there are any, it would be but for these. */
  readonly rivals: readonly Reservation[];
}

/** It is for an id that is not another's. */
export function evidenceFor(
  state: ClusterState,
  reservation: Reservation,
  workloadId: string,
): Evidence {
  const shown = state.index.shownAs(workloadId);
  const { createdAt, confirmedAt = Infinity, tenant, workload } = reservation;
  if (!shown || state.observedAt <= createdAt) return { verifies: false, rivals: [] };
  if (shown.tenant !== undefined) {
    // Before the confirmation, it may be an earlier workload of the same tenant.
    const isThisOne = shown.name === workload.name || state.observedAt > confirmedAt;
    return { verifies: shown.tenant === tenant && isThisOne, rivals: [] };
  }
  if (!isAsPlaced(reservation, shown)) return { verifies: false, rivals: [] };
  const rivals = rivalsFor(state, reservation, shown);
  return { verifies: rivals.length === 0, rivals };
}

/** Between two snapshots an id has taken on the name, and the node, that a tenant's reservation waits for. */
export function isReusedByTenant(
  { ledger }: ClusterState,
  before: Workload,
  after: Workload,
): boolean {
  if (before.name === after.name || (before.uid !== undefined && after.uid !== undefined))
    return false;
  // A workload also gains a name when it is first measured, and when its node comes back.
  const knownName = ledger.remembered.get(after.id)?.workload.name ?? after.name;
  return ledger
    .named(after.name)
    .some(
      (waiting) =>
        waiting.tenant !== null &&
        waiting.tenant === (after.tenant ?? waiting.tenant) &&
        (waiting.status === 'HELD' || waiting.workloadId === after.id) &&
        isAsPlaced(waiting, after) &&
        (isNamed(before) ? hasSize(after, waiting.workload) : knownName !== after.name),
    );
}
