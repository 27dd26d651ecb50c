// What each workload and reservation counts for against a tenant's quota.
import type { Amounts, Workload } from '@berth/sdk';
import type { Ledger, Remembered } from '../ledger/ledger.js';
import type { Lingering } from '../ledger/lingering.js';
import type { Reservation } from '../ledger/reservation.js';
import { EXTRA } from '../policy/quotas.js';
import { totalGiBOf } from './disks.js';
import type { SnapshotIndex } from './snapshot-index.js';

/** The part of a cluster's state that the count reads. */
export interface Countable {
  readonly index: SnapshotIndex;
  readonly ledger: Ledger;
  seenAs(reservation: Reservation): number | undefined;
  reservationAt(position: number): Reservation | undefined;
}

export interface Counted {
  readonly tenant: string;
  readonly use: Amounts;
}

type Sized = Pick<Workload, 'cpuCores' | 'memoryMiB' | 'extra'> & {
  readonly disks: readonly { readonly sizeGiB: number }[];
};

export function useOf({ cpuCores, memoryMiB, disks, extra }: Sized): Record<string, number> {
  const use: Record<string, number> = {
    cpuCores: cpuCores ?? 0,
    memoryMiB: memoryMiB ?? 0,
    diskGiB: totalGiBOf(disks),
    workloads: 1,
  };
  for (const name in extra) use[EXTRA + name] = extra[name]!;
  return use;
}

export const placedUse = ({ workload, disks }: Remembered) =>
  useOf({
    cpuCores: workload.cpuCores,
    memoryMiB: workload.memoryMiB,
    extra: workload.extra,
    disks,
  });

function raise(use: Record<string, number>, floor: Amounts): void {
  for (const resource in floor) use[resource] = Math.max(use[resource] ?? 0, floor[resource]!);
}

/** A workload of another name has taken over the id. One whose node is down goes by its id. */
export function isStillShown({ name, unverified }: Lingering, shown: Workload): boolean {
  return shown.name === name || (!unverified && (shown.name === shown.id || name === shown.id));
}

/**
 * A snapshot's workload, at the most that it has or has been promised of each resource. `otherwise`
 * is whom to count it for if it is nobody's.
 */
export function countedAt(
  state: Countable,
  position: number,
  otherwise?: string,
): Counted | undefined {
  const { ledger, index } = state;
  const shown = index.snapshot.workloads[position]!;
  if (shown.state === 'finished') return undefined;
  if (ledger.size + ledger.lingering.size === 0) {
    const tenant = shown.tenant ?? otherwise;
    return tenant === undefined ? undefined : { tenant, use: useOf(shown) };
  }

  const reservation = ledger.reservations.size > 0 ? state.reservationAt(position) : undefined;
  const remembered = ledger.remembered.get(shown.id);
  const alterations = ledger.alterationsOf(shown.id);
  const called = reservation ? undefined : ledger.lingering.get(shown.id);
  const lingering = called && isStillShown(called, shown) ? called : undefined;
  const tenant =
    shown.tenant ??
    (reservation ?? remembered)?.tenant ??
    alterations.find((one) => one.tenant !== null)?.tenant ??
    lingering?.tenant ??
    otherwise;
  if (tenant === undefined) return undefined;

  const use = useOf(shown);
  const earlier = remembered ? placedUse(remembered) : lingering?.use;
  // Backends give no size while a node is down, and many report neither disks nor `extra`.
  if (earlier)
    raise(use, {
      ...earlier,
      cpuCores: shown.cpuCores ?? earlier['cpuCores']!,
      memoryMiB: shown.memoryMiB ?? earlier['memoryMiB']!,
      diskGiB: shown.disks.length > 0 ? 0 : earlier['diskGiB']!,
    });
  if (reservation) raise(use, placedUse(reservation));
  for (const alteration of alterations) raise(use, placedUse(alteration));
  return { tenant, use };
}

/** A reservation counts by itself only until a snapshot shows its workload. */
export function countedFor(state: Countable, reservationId: string): Counted | undefined {
  const reservation = state.ledger.reservations.get(reservationId);
  if (!reservation || reservation.tenant === null || reservation.alteration) return undefined;
  if (state.seenAs(reservation) !== undefined) return undefined;
  return { tenant: reservation.tenant, use: placedUse(reservation) };
}
