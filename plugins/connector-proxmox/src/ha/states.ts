import type { GuestRow } from '../api/resources.js';

const SETTLED_STATES = ['started', 'stopped', 'disabled', 'ignored'];

export function sidOf({ type, vmid }: GuestRow): string {
  return `${type === 'qemu' ? 'vm' : 'ct'}:${vmid}`;
}

export function isManaged({ hastate }: GuestRow): boolean {
  return hastate !== undefined && hastate !== 'ignored';
}

/** HA is not starting, stopping, moving or recovering the guest. */
export function isSettled({ hastate }: GuestRow): boolean {
  return hastate === undefined || SETTLED_STATES.includes(hastate);
}
