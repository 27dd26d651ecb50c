import type { Reservation } from '../ledger/reservation.js';
import type { Scene } from '../scene.js';
import { reservationCharge } from '../state/charge.js';
import { SLACK } from './check.js';
import { newDemand } from './fit.js';
import { ceilingLimits, extraLimits, memoryLimit } from './limits.js';

/** Whether charging an expired reservation again takes its node or a storage past a limit. */
export function wouldOverbook(scene: Scene, reservation: Reservation, workloadId: string): boolean {
  const { index, load } = scene.state;
  const seen = scene.state.seenUnderId({ ...reservation, confirmedAt: scene.now }, workloadId);
  const charge = reservationCharge(index, reservation, seen);
  const demand = newDemand(scene, reservation.workload);
  const limits = [
    memoryLimit(scene, demand),
    ...ceilingLimits(scene, demand),
    ...extraLimits(scene, demand),
  ];

  // The confirmation replaces whatever is remembered under the id.
  const replaced = scene.state.rememberedChargeOf(workloadId);
  if (replaced) load.add(replaced, -1);
  load.add(charge, 1);
  const { node, disks } = charge;
  const overbooked =
    (node !== undefined && limits.some((limit) => limit.free(node) < -SLACK)) ||
    disks.some(
      ({ storage }) =>
        load.storageUsedGiB.values[storage]! > index.storageTotalGiB[storage]! + SLACK,
    );
  load.add(charge, -1);
  if (replaced) load.add(replaced, 1);
  return overbooked;
}
