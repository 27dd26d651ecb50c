// Proxmox's memory figures are not what a guest takes, or what a node has left. All are in bytes.
import type { Hardware } from './hardware.js';
import type { HostStatus } from './hosts.js';
import type { GuestRow, NodeRow } from './resources.js';

/** OpenZFS never shrinks its cache below this share of a node's memory, by default. */
const ARC_FLOOR = 1 / 32;

/** A VM's `mem` is often its own view, and its `memhost` can miss pages, so either may be low. */
export function guestUse(row: GuestRow, hardware: Hardware | undefined): number | null {
  if (row.type !== 'qemu') return row.mem;
  const held = row.memhost ? Math.max(row.memhost, row.mem ?? 0) : row.mem;
  // It takes whatever room a move frees beside it, until it has its full size.
  return hardware?.balloons && row.maxmem ? Math.max(row.maxmem, held ?? 0) : held;
}

/** A move gives each VM its own copy of the pages that KSM had merged. */
export function underreportsMemory(
  { type, memhost }: GuestRow,
  hardware: Hardware | undefined,
  host: HostStatus | undefined,
): boolean {
  return type === 'qemu' && Boolean(!memhost || hardware?.hidesMemory || host?.mergesPages);
}

/** `guests` are those that run on the node. ZFS gives its cache back when guests need the room. */
export function nodeUse(
  { mem, maxmem }: NodeRow,
  arcBytes: number | undefined,
  guests: readonly { readonly row: GuestRow; readonly hardware: Hardware | undefined }[],
): number | null {
  if (mem === null || !maxmem) return mem;
  const cache = Math.max(0, (arcBytes ?? 0) - maxmem * ARC_FLOOR);
  const byGuests = guests.reduce(
    (sum, { row, hardware }) => sum + (guestUse(row, hardware) ?? 0),
    0,
  );
  const ceiling = guests.some(({ hardware }) => hardware?.balloons) ? Math.max(mem, maxmem) : mem;
  // The cache's size is older than the row, and it may since have made way for a guest.
  return Math.min(ceiling, Math.max(mem - cache, byGuests));
}
