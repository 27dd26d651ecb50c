// Shutting a guest down and starting it, by itself or through HA.
import { demand, demandQuorum, guestAt, type Backend } from './backend.js';
import { power } from './change-calls.js';
import { isManaged, isRunning, sidOf, statusOf, type GuestType } from './guests.js';
import { startGuest } from './moves.js';
import type { Values } from './parameters.js';
import { Refusal } from './reply.js';

export function switchGuest(
  type: GuestType,
  action: 'start' | 'shutdown',
  values: Values,
  backend: Backend,
  caller: string,
): string {
  demand(backend, `/vms/${values.vmid}`, 'VM.PowerMgmt');
  const guest = guestAt(type, values, backend);
  demandQuorum(backend);
  const { cluster, tasks, timeline, haRoundMs = 500 } = backend;
  const starts = action === 'start';
  if (type === 'lxc' && starts === isRunning(guest))
    throw new Refusal(500, `CT ${guest.vmid} ${starts ? 'already' : 'not'} running`);
  if (!starts && statusOf(guest) === 'paused')
    throw new Refusal(500, 'VM is paused - cannot shutdown');

  const act = () => {
    if (starts) return startGuest(guest, backend);
    guest.status = 'stopped';
    return undefined;
  };
  // The task only queues the request. HA stops a guest by force when it does not shut down.
  if (isManaged(guest, cluster))
    return tasks.run(starts ? 'hastart' : 'hastop', guest, caller, () => {
      if (guest.hastate === 'error')
        return `service '${sidOf(guest)}' in error state, must be disabled and fixed first`;
      timeline.after(haRoundMs, act);
      return undefined;
    });

  if (!starts && guest.ignoresShutdown)
    return tasks.run(
      `${type === 'qemu' ? 'qm' : 'vz'}shutdown`,
      guest,
      caller,
      () => 'got timeout',
    );
  if (type === 'qemu') return power(action, values, backend, caller);
  return tasks.run(`vz${action}`, guest, caller, () =>
    guest.lock ? `CT is locked (${guest.lock})` : act(),
  );
}
