import { holds } from './acl.js';
import { demand, forwardTo, nodeNamed, type Backend } from './backend.js';
import { bridgesOf, flagsOf, isActive, isAtLeast, vendorOf, versionOf } from './hosts.js';
import type { Values } from './parameters.js';
import { Refusal } from './reply.js';
import { allRows } from './saved-rows.js';

const MIB = 2 ** 20;

function usedBytesOn(name: string, backend: Backend) {
  const row = allRows(backend).find((each) => each.type === 'node' && each.node === name);
  return { used: Number(row?.mem ?? 0), uptime: row?.uptime };
}

export function nodeStatus(values: Values, backend: Backend) {
  demand(backend, `/nodes/${values.node}`, 'Sys.Audit');
  const node = forwardTo(values.node, backend);
  const version = versionOf(node, backend);
  const total = node.memoryMiB * MIB;
  const { used, uptime } = usedBytesOn(node.name, backend);
  const free = total - used;
  return {
    // Measured since the API worker's last reading, so it often is 0.
    cpu: 0,
    loadavg: ['0.52', '0.48', '0.45'],
    cpuinfo: {
      cpus: node.cpuCores,
      sockets: 1,
      model: node.cpuModel ?? 'Common KVM processor',
      flags: flagsOf(node).join(' '),
      ...(isAtLeast(version, '9') && { vendor: vendorOf(node) }),
    },
    'current-kernel': { sysname: 'Linux', machine: node.arch ?? 'x86_64' },
    ksm: { shared: (node.ksmSharedMiB ?? 0) * MIB },
    memory: { total, used, free, ...(isAtLeast(version, '9') && { available: free }) },
    uptime,
    pveversion: `pve-manager/${version}/0123abcd`,
  };
}

/** The node that is asked answers for any other. The newest minute has no figures yet. */
export function nodeHistory(values: Values, backend: Backend) {
  demand(backend, `/nodes/${values.node}`, 'Sys.Audit');
  const node = nodeNamed(values.node, backend);
  const minute = Math.floor(backend.timeline.now() / 60_000) * 60;
  const figures = {
    memtotal: node.memoryMiB * MIB,
    memused: usedBytesOn(node.name, backend).used,
    ...(isAtLeast(versionOf(node, backend), '9') && { arcsize: (node.arcMiB ?? 0) * MIB }),
  };
  return [{ time: minute - 60, ...figures }, { time: minute }];
}

/** A caller without the right to a bridge is not shown it. */
export function nodeNetwork(values: Values, backend: Backend) {
  return bridgesOf(forwardTo(values.node, backend)).filter(({ iface }) =>
    holds(backend.acl, `/sdn/zones/localnetwork/${iface}`, 'SDN.Audit'),
  );
}

export function nodeStorages(values: Values, backend: Backend) {
  const { name } = forwardTo(values.node, backend);
  const wanted = values.content?.split(',');
  return backend.cluster.storages
    .filter(({ id }) => holds(backend.acl, `/storage/${id}`, 'Datastore.Audit'))
    .filter(({ id }) => id === (values.storage ?? id))
    .filter(({ content }) => wanted?.some((type) => content.includes(type)) ?? true)
    .map(({ id, type, content, nodes, shared = false }) => ({
      storage: id,
      type,
      content: content.join(','),
      shared: Number(shared),
      enabled: Number(nodes?.includes(name) ?? true),
      active: Number(isActive(id, name, backend.cluster)),
    }));
}

export function migrationCapabilities(values: Values, backend: Backend) {
  demand(backend, `/nodes/${values.node}`, 'Sys.Audit');
  if (isAtLeast(versionOf(forwardTo(values.node, backend), backend), '9')) {
    return { 'has-dbus-vmstate': true };
  }
  throw new Refusal(501, 'Method not implemented');
}
