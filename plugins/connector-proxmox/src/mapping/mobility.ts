import type { WorkloadInput } from '@berth/sdk';
import type { HaEffect } from '../ha/effects.js';
import { isSettled } from '../ha/states.js';
import { tieOf, type Hardware } from './hardware.js';
import type { GuestRow } from './resources.js';
import { wishesOf } from './tags.js';

const MAX_RULES = 64;

type Mobility = Pick<
  WorkloadInput,
  'pinned' | 'lock' | 'balancedBy' | 'affinity' | 'nodeAffinity' | 'disks' | 'portableCpu'
>;

/** Whether and where a guest may move. One whose rules cannot be followed is pinned, with a `problem`. */
export function mobilityOf(
  row: GuestRow,
  hardware: Hardware | undefined,
  ha: HaEffect | undefined,
  sharedStorageIds: ReadonlySet<string>,
): Mobility & { readonly problem?: string } {
  const wishes = wishesOf(row);
  const affinity = [...(ha?.affinity ?? []), ...wishes.affinity];
  const problem =
    affinity.length > MAX_RULES ? `it has over ${MAX_RULES} affinity rules` : wishes.problem;
  const haLock = isSettled(row) ? ha?.lock : `HA state ${row.hastate}`;
  return {
    problem,
    pinned: wishes.pinned || problem !== undefined,
    lock: row.lock ?? haLock ?? (hardware && tieOf(row, hardware, sharedStorageIds)),
    balancedBy: ha?.balancedBy,
    affinity: affinity.slice(0, MAX_RULES),
    nodeAffinity: ha?.nodeAffinity,
    disks: hardware?.disks,
    portableCpu: hardware?.portableCpu ?? row.type === 'lxc',
  };
}
