// Proxmox's memory figures are not what a guest takes, or what a node has left. All are in bytes.
import type { GuestRow, NodeRow } from '../api/resources.js';
import type { Hardware } from './hardware.js';
import type { HostStatus } from './hosts.js';

/** By default, ZFS's cache stays between these shares of a node's memory. */
const ARC_FLOOR = 1 / 32;
const ARC_CEILING = 1 / 2;
/** What Proxmox's system requirements ask for the host's own services. */
const HOST_SHARE = 2 * 2 ** 30;

export interface RunningGuest {
  readonly row: GuestRow;
  readonly hardware: Hardware | undefined;
}

/** A VM's `mem` is often its own view, and its `memhost` can miss pages, so either may be low. */
export function guestUse({
  type,
  mem,
  memhost,
}: Pick<GuestRow, 'type' | 'mem' | 'memhost'>): number | null {
  return type === 'qemu' && memhost ? Math.max(memhost, mem ?? 0) : mem;
}

const mayHoldMore = ({ row, hardware }: RunningGuest) =>
  row.type === 'qemu' && Boolean(!row.memhost || hardware?.hidesMemory);

/**
 * Whether a VM may take more on another node than it is said to use. A move gives it its own copy of
 * the pages that KSM had merged, and a ballooned VM grows into the target's free memory.
 */
export function underreportsMemory(guest: RunningGuest, host: HostStatus | undefined): boolean {
  const mayGrow = guest.row.type === 'qemu' && (host?.mergesPages || guest.hardware?.balloons);
  return mayHoldMore(guest) || Boolean(mayGrow);
}

/** A node's use without ZFS's cache, which gives way to guests. `arcBytes` is 0 on a node without ZFS. */
export function nodeUse(
  { mem, maxmem }: NodeRow,
  arcBytes: number | undefined,
  guests: readonly RunningGuest[],
): number | null {
  if (mem === null || !maxmem) return mem;
  const floor = maxmem * ARC_FLOOR;
  const sum = (figure: (guest: RunningGuest) => number) =>
    guests.reduce((total, guest) => total + figure(guest), 0);
  // With the cache's size unknown, only what neither the guests nor the host can be holding is cache.
  const atLeast =
    arcBytes === undefined
      ? HOST_SHARE +
        floor +
        sum((guest) => (mayHoldMore(guest) ? guest.row.maxmem : guestUse(guest.row)) ?? Infinity)
      : // The cache's size is older than the row, and it may since have made way for a guest.
        sum(({ row }) => guestUse(row) ?? 0);
  const cache = Math.max(0, (arcBytes ?? maxmem * ARC_CEILING) - floor);
  return Math.min(mem, Math.max(mem - cache, atLeast));
}
