import type { MigrationOrder } from '@berth/sdk';
import type { GuestRow, Resources } from '../api/resources.js';

type Subject = Pick<MigrationOrder, 'workloadId' | 'kind'>;

export function guestTypeOf({ kind }: Subject): GuestRow['type'] {
  return kind === 'vm' ? 'qemu' : 'lxc';
}

export function findGuest({ guests }: Resources, order: Subject): GuestRow | undefined {
  return guests.find((row) => row.vmid === order.workloadId && row.type === guestTypeOf(order));
}
