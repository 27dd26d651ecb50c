// HA acts on a request a round later, and notices the end of its move a round late too.
import type { Backend } from './backend.js';
import type { TestGuest } from './cluster.js';
import { isRunning, typeOf } from './guests.js';
import { bundleOf } from './ha-rules.js';
import { beginMove, startGuest } from './moves.js';

const ROUND_MS = 500;

export function requestMove(guest: TestGuest, target: string, backend: Backend): void {
  const { cluster, timeline, haRoundMs = ROUND_MS } = backend;
  const dueAt = timeline.now() + haRoundMs;
  const isDue = () => timeline.now() >= dueAt && cluster.haDisarmed !== 'freeze';
  timeline.when(isDue, () => {
    const node = cluster.nodes.find(({ name }) => name === target);
    const isAvailable = node && node.status !== 'offline' && !node.maintenance;
    if (!isAvailable || guest.migrationFault === 'ha-drop') return;
    for (const member of bundleOf(guest, cluster)) {
      if (member.node !== target && member.hastate !== 'migrate') move(member, target, backend);
    }
  });
}

/** HA stops a container itself, and starts it a round after it has settled. */
function move(guest: TestGuest, target: string, backend: Backend): void {
  const { timeline, haRoundMs = ROUND_MS } = backend;
  const restarts = typeOf(guest) === 'lxc' && isRunning(guest);
  guest.hastate = 'migrate';
  if (restarts) guest.status = 'stopped';
  const request = { guest, target, owner: 'root@pam', withLocalDisks: true, restart: false };
  const task = beginMove(request, backend);
  const settle = () => {
    delete guest.hastate;
    if (!restarts) return;
    guest.hastate = 'started';
    timeline.after(haRoundMs, () => {
      if (startGuest(guest, backend)) guest.hastate = 'error';
      else delete guest.hastate;
    });
  };
  timeline.when(
    () => task.end !== undefined,
    () => timeline.after(haRoundMs, settle),
  );
}
