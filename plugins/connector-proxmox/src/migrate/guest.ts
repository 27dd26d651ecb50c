import type { MigrationOrder } from '@berth/sdk';
import type { GuestRow, Resources } from '../api/resources.js';

export function guestTypeOf({ kind }: MigrationOrder): GuestRow['type'] {
  return kind === 'vm' ? 'qemu' : 'lxc';
}

export function findGuest({ guests }: Resources, order: MigrationOrder): GuestRow | undefined {
  return guests.find((row) => row.vmid === order.workloadId && row.type === guestTypeOf(order));
}
