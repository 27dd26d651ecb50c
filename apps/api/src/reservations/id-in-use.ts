import type { Reservation, Scene } from '@berth/engine';
import { BerthError } from '@berth/sdk';

export class IdInUse extends BerthError {
  constructor(workloadId: string) {
    const remedy =
      'check the id and the name, or if the id has just been reused, confirm again once the backend shows the new workload';
    super('CONFLICT', `workloadId: "${workloadId}" is another workload's; ${remedy}`, 'workloadId');
  }
}

/** Confirming takes an id over, rules and all, so a tenant must not do it to a workload that is somebody else's. */
export function isAnothers(
  { state }: Scene,
  reservation: Reservation,
  workloadId: string,
): boolean {
  // For these, confirming takes nothing over: it repeats itself, is refused, or keeps to its own workload.
  if (reservation.alteration || !['HELD', 'EXPIRED'].includes(reservation.status)) return false;
  const owner = state.ownerOf(workloadId);
  if (owner === reservation.tenant) return false;
  const shown = state.snapshot.workloads[state.index.unfinishedWorkload(workloadId) ?? -1];
  const known = state.ledger.knownAs(workloadId)?.workload.name;
  if (known !== undefined) {
    // The id has been reused only if it has taken on a name that nothing had when this was placed.
    const { name } = reservation.workload;
    const isNew = state.ledger.claimsByName.get(name) === reservation.id;
    return !isNew || shown?.name !== name || known === name;
  }
  // One that is still being made has no name of its own yet.
  return (
    shown !== undefined &&
    (owner !== undefined || ![reservation.workload.name, shown.id].includes(shown.name))
  );
}
