import type { Reservation } from '../ledger/reservation.js';
import type { Context } from '../state/context.js';
import { alterationCharge } from '../state/alteration-charge.js';
import { reservationCharge } from '../state/charge.js';
import { SLACK } from '../constraints/check.js';
import { DiskPlanner } from '../constraints/disk-planner.js';
import { newDemand } from '../constraints/demand.js';
import { freeOf } from '../constraints/limits.js';
import { extraLimit, hardLimits } from '../constraints/resources.js';
import { promiseLimits } from '../constraints/safe-limits.js';

/** Whether charging an expired reservation again takes its node or a storage past a limit. */
export function wouldOverbook(
  context: Context,
  reservation: Reservation,
  workloadId: string,
): boolean {
  const { state } = context;
  const { index } = state;
  const seen = state.seenUnderId({ ...reservation, confirmedAt: context.now }, workloadId);
  const altered = reservation.alteration ? index.unfinishedWorkload(workloadId) : undefined;
  if (reservation.alteration && altered === undefined) return false;
  const charge =
    altered === undefined
      ? reservationCharge(index, reservation, seen)
      : alterationCharge(index, reservation, altered, state.chargesOn(altered));
  const limits = [
    ...hardLimits(context),
    ...promiseLimits(context),
    ...Object.keys(reservation.workload.extra).map((resource) => extraLimit(context, resource)),
  ].filter((limit) => limit.needOf(newDemand(reservation.workload, null).need) > 0);

  // The confirmation replaces whatever is remembered under the id.
  const replaced = reservation.alteration ? undefined : state.rememberedChargeOf(workloadId);
  return state.peek(() => {
    if (replaced) state.lift([replaced]);
    state.add([charge]);
    const { node, disks } = charge;
    const planner = new DiskPlanner(context, reservation.workload);
    return (
      (node !== undefined && limits.some((limit) => freeOf(limit, node) < -SLACK)) ||
      disks.some(({ storage }) => planner.freeGiB(storage) < -SLACK)
    );
  });
}
