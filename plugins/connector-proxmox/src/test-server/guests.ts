import { createHash } from 'node:crypto';
import type { TestCluster, TestGuest, TestHaResource } from './cluster.js';

export type GuestType = 'qemu' | 'lxc';

export function typeOf(guest: TestGuest): GuestType {
  return guest.type ?? 'qemu';
}

export function statusOf(guest: TestGuest): string {
  return guest.status ?? (guest.template ? 'stopped' : 'running');
}

export function isRunning(guest: TestGuest): boolean {
  return statusOf(guest) !== 'stopped';
}

export function sidOf(guest: TestGuest): string {
  return `${typeOf(guest) === 'qemu' ? 'vm' : 'ct'}:${guest.vmid}`;
}

export function haResourceOf(guest: TestGuest): TestHaResource | undefined {
  if (!guest.ha) return undefined;
  return { state: isRunning(guest) ? 'started' : 'stopped', ...(guest.ha !== true && guest.ha) };
}

export function hastateOf(guest: TestGuest): string | undefined {
  return guest.hastate ?? haResourceOf(guest)?.state;
}

export function isManaged(guest: TestGuest, { haDisarmed }: TestCluster): boolean {
  return Boolean(guest.ha) && haResourceOf(guest)?.state !== 'ignored' && haDisarmed !== 'ignore';
}

export function volumesOf({ vmid, template, disks = [] }: TestGuest) {
  return disks.map((disk, position) => {
    const plain = `${template ? 'base' : 'vm'}-${vmid}-disk-${disk.number ?? position}`;
    const name = disk.format ? `${vmid}/${plain}.${disk.format}` : plain;
    return { ...disk, name, volid: `${disk.storage}:${disk.base ? `${disk.base}/` : ''}${name}` };
  });
}

/** The further lines of its configuration, without a container's raw `lxc` lines. */
export function linesOf({ config = {} }: TestGuest): [string, string][] {
  return Object.entries(config).filter((line): line is [string, string] => line[0] !== 'lxc');
}

export function machineOf({ runningMachine, config }: TestGuest): string {
  return runningMachine ?? String(config?.machine ?? 'pc-i440fx-9.2+pve1');
}

/** A paused VM's process runs, so only `qmpstatus` tells. */
export function currentStatusOf(guest: TestGuest) {
  return {
    vmid: guest.vmid,
    status: isRunning(guest) ? 'running' : 'stopped',
    ...(typeOf(guest) === 'qemu' && { qmpstatus: statusOf(guest) }),
    ...(typeOf(guest) === 'qemu' && isRunning(guest) && { 'running-machine': machineOf(guest) }),
    ha: { managed: Number(Boolean(guest.ha)) },
  };
}

export function keyOf(guest: TestGuest, disk: number): string {
  if (typeOf(guest) === 'qemu') return `scsi${disk}`;
  return disk === 0 ? 'rootfs' : `mp${disk - 1}`;
}

export function digestOf(guest: TestGuest): string {
  return createHash('sha1')
    .update(JSON.stringify([configOf(guest), guest.pendingConfig]))
    .digest('hex');
}

export function configOf(guest: TestGuest): Record<string, unknown> {
  const isVm = typeOf(guest) === 'qemu';
  const disks = volumesOf(guest).map(({ volid, sizeGiB }, disk) => [
    keyOf(guest, disk),
    `${volid},size=${sizeGiB}G`,
  ]);
  const { name, cpuType: cpu = 'x86-64-v2-AES' } = guest;
  return {
    ...(isVm
      ? { name, cpu, scsihw: 'virtio-scsi-single', ide2: 'none,media=cdrom' }
      : { hostname: name }),
    cores: guest.cpuCores,
    memory: String(guest.memoryMiB),
    lock: guest.lock,
    ...(guest.template && { template: 1 }),
    ...Object.fromEntries(disks),
    ...guest.config,
  };
}
