import type { Reservation } from '../ledger/reservation.js';
import type { Context } from '../context.js';
import { alterationCharge } from '../state/alteration-charge.js';
import { reservationCharge } from '../state/charge.js';
import { SLACK } from './check.js';
import { DiskPlanner } from './disks.js';
import { newDemand } from './fit.js';
import { ceilingLimits, extraLimits, memoryLimit } from './limits.js';
import { promiseLimits } from './safe-limits.js';

/** Whether charging an expired reservation again takes its node or a storage past a limit. */
export function wouldOverbook(
  context: Context,
  reservation: Reservation,
  workloadId: string,
): boolean {
  const { index, load } = context.state;
  const seen = context.state.seenUnderId({ ...reservation, confirmedAt: context.now }, workloadId);
  const altered = reservation.alteration ? index.unfinishedWorkload(workloadId) : undefined;
  if (reservation.alteration && altered === undefined) return false;
  const charge =
    altered === undefined
      ? reservationCharge(index, reservation, seen)
      : alterationCharge(index, reservation, altered, context.state.chargesOn(altered));
  const demand = newDemand(context, reservation.workload);
  const limits = [
    memoryLimit(context, 0),
    ...promiseLimits(context, 0),
    ...ceilingLimits(context, demand.workload),
    ...extraLimits(context, demand),
  ];

  // The confirmation replaces whatever is remembered under the id.
  const replaced = reservation.alteration
    ? undefined
    : context.state.rememberedChargeOf(workloadId);
  if (replaced) load.add(replaced, -1);
  load.add(charge, 1);
  const { node, disks } = charge;
  const planner = new DiskPlanner(context, reservation.workload);
  const overbooked =
    (node !== undefined && limits.some((limit) => limit.free(node) < -SLACK)) ||
    disks.some(({ storage }) => planner.freeGiB(storage) < -SLACK);
  load.add(charge, -1);
  if (replaced) load.add(replaced, 1);
  return overbooked;
}
