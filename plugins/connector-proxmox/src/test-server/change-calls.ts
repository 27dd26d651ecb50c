import { demand, demandQuorum, guestAt, nodeNamed, type Backend } from './backend.js';
import type { TestGuest } from './cluster.js';
import { newDisks } from './disks.js';
import { isRunning, volumesOf } from './guests.js';
import type { Values } from './parameters.js';
import { Refusal } from './reply.js';

const GIB_PER_UNIT: Readonly<Record<string, number>> = { K: 2 ** -20, M: 2 ** -10, G: 1, T: 1024 };
const PRIVILEGE_BY_SETTING = Object.entries({
  cores: 'VM.Config.CPU',
  memory: 'VM.Config.Memory',
  scsi: 'VM.Config.Disk',
  name: 'VM.Config.Options',
  hotplug: 'VM.Config.Options',
});

const lockOf = ({ lock }: TestGuest) => lock && `VM is locked (${lock})`;

function vmFor(privileges: readonly string[], values: Values, backend: Backend): TestGuest {
  for (const privilege of privileges) demand(backend, `/vms/${values.vmid}`, privilege);
  const guest = guestAt('qemu', values, backend);
  demandQuorum(backend);
  return guest;
}

function applyPending(guest: TestGuest): void {
  Object.assign(guest, guest.pending);
  delete guest.pending;
}

/** A running VM takes its new size at its next start, except for memory that it can hot-plug. */
export function configure(values: Values, backend: Backend): null {
  const privileges = PRIVILEGE_BY_SETTING.filter(([setting]) =>
    Object.keys(values).some((key) => key.startsWith(setting)),
  ).map(([, privilege]) => privilege);
  const guest = vmFor(privileges, values, backend);
  if (guest.lock) throw new Refusal(500, lockOf(guest)!);
  const { name = guest.name, cores, memory, hotplug } = values;
  const { disks = [] } = guest;
  guest.disks = [...disks, ...newDisks(values, disks.length, backend)];
  guest.name = name;
  if (cores) guest.pending = { ...guest.pending, cpuCores: Number(cores) };
  if (memory && String(guest.config?.hotplug).includes('memory')) guest.memoryMiB = Number(memory);
  else if (memory) guest.pending = { ...guest.pending, memoryMiB: Number(memory) };
  if (hotplug) guest.config = { ...guest.config, hotplug };
  if (!isRunning(guest)) applyPending(guest);
  return null;
}

export function resizeDisk(values: Values, backend: Backend, caller: string): string {
  const guest = vmFor(['VM.Config.Disk'], values, backend);
  return backend.tasks.run('resize', guest, caller, () => {
    if (guest.lock) return lockOf(guest);
    const disk = guest.disks?.[Number(values.disk!.slice('scsi'.length))];
    if (!disk) return `disk '${values.disk}' does not exist`;
    const size = values.size!;
    const givenGiB = parseFloat(size) * (GIB_PER_UNIT[size.at(-1)!] ?? 2 ** -30);
    const sizeGiB = givenGiB + (size.startsWith('+') ? disk.sizeGiB : 0);
    if (sizeGiB < disk.sizeGiB) return 'shrinking disks is not supported';
    disk.sizeGiB = sizeGiB;
    return undefined;
  });
}

/** Nothing checks the node's free memory. */
export function power(
  action: 'start' | 'stop' | 'shutdown' | 'reboot',
  values: Values,
  backend: Backend,
  caller: string,
): string {
  const guest = vmFor(['VM.PowerMgmt'], values, backend);
  return backend.tasks.run(`qm${action}`, guest, caller, () => {
    if (guest.lock) return lockOf(guest);
    if (action === 'start' && guest.template) return "you can't start a vm if it's a template";
    if (action === 'start' && isRunning(guest)) return `VM ${guest.vmid} already running`;
    if (action === 'reboot' && !isRunning(guest)) return `VM ${guest.vmid} not running`;
    applyPending(guest);
    guest.status = 'stopped';
    if (action === 'stop' || action === 'shutdown') return undefined;
    const { cpuCores } = nodeNamed(guest.node, backend);
    if (guest.cpuCores > cpuCores) return `MAX ${cpuCores} vcpus allowed per VM on this node`;
    Object.assign(guest, { status: 'running', startedAt: Date.now() });
    return undefined;
  });
}

export function destroy(values: Values, backend: Backend, caller: string): string {
  const guest = vmFor(['VM.Allocate'], values, backend);
  const { guests } = backend.cluster;
  if (guest.lock) throw new Refusal(500, lockOf(guest)!);
  if (guest.ha && values.purge !== '1') {
    throw new Refusal(500, `unable to remove VM ${guest.vmid} - used in HA resources`);
  }
  if (isRunning(guest)) throw new Refusal(500, `VM ${guest.vmid} is running - destroy failed`);
  return backend.tasks.run('qmdestroy', guest, caller, () => {
    const bases = new Set(guests.flatMap(({ disks = [] }) => disks.map((disk) => disk.base)));
    const inUse = volumesOf(guest).find(({ name }) => bases.has(name));
    if (inUse) return `base volume '${inUse.volid}' is still in use by linked clones`;
    guests.splice(guests.indexOf(guest), 1);
    return undefined;
  });
}
