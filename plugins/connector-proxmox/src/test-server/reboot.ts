// A node that reboots or is switched off. Proxmox checks neither its guests nor the quorum first.
import { demand, forwardTo, type Backend } from './backend.js';
import type { TestNode } from './cluster.js';
import { isRunning } from './guests.js';
import { startGuest } from './moves.js';
import type { Values } from './parameters.js';
import { hasMajority } from './quorum.js';

function boot(node: TestNode, backend: Backend): void {
  const { cluster } = backend;
  node.pveVersion = node.installedVersion ?? node.pveVersion;
  Object.assign(node, { status: 'online', bootedAt: Date.now() });
  cluster.quorate = hasMajority(cluster);
  for (const guest of cluster.guests)
    if (guest.node === node.name && guest.config?.onboot === '1') startGuest(guest, backend);
}

/** The node goes on answering for a moment, as while systemd stops its services. */
export function takeDown(node: TestNode, command: 'reboot' | 'shutdown', backend: Backend): void {
  const { cluster, timeline, reboots, shutdownMs = 200 } = backend;
  timeline.after(shutdownMs, () => {
    const guests = cluster.guests.filter((guest) => guest.node === node.name && !guest.template);
    const othersDown = cluster.nodes.filter(({ status }) => status === 'offline');
    node.status = 'offline';
    cluster.quorate = hasMajority(cluster);
    reboots.push({
      node: node.name,
      vmids: guests.map(({ vmid }) => vmid),
      runningVmids: guests.filter(isRunning).map(({ vmid }) => vmid),
      othersDown: othersDown.map(({ name }) => name),
      keptQuorum: cluster.quorate,
    });
    for (const guest of guests) guest.status = 'stopped';

    const downAt = timeline.now();
    const isDue = () => timeline.now() - downAt >= (node.rebootMs ?? 1000);
    if (command === 'reboot') timeline.when(isDue, () => boot(node, backend));
  });
}

/** There is no task to follow. */
export function nodeCommand(values: Values, backend: Backend): null {
  demand(backend, `/nodes/${values.node}`, 'Sys.PowerMgmt');
  takeDown(forwardTo(values.node, backend), values.command as 'reboot' | 'shutdown', backend);
  return null;
}
