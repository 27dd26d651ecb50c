import { demand, guestAt, type Backend } from './backend.js';
import type { TestGuest } from './cluster.js';
import { isManaged, isRunning, sidOf, type GuestType } from './guests.js';
import { blockersOn, bundleOf } from './ha-rules.js';
import { mappedResources, missingMappings } from './mappings.js';
import type { Values } from './parameters.js';
import { Refusal } from './reply.js';
import { localDisks, localResources, missingStorages } from './ties.js';

function unlockedGuest(type: GuestType, values: Values, backend: Backend): TestGuest {
  demand(backend, `/vms/${values.vmid}`, 'VM.Migrate');
  const guest = guestAt(type, values, backend);
  if (!guest.lock) return guest;
  throw new Refusal(500, `${type === 'qemu' ? 'VM' : 'CT'} is locked (${guest.lock})`);
}

/** Every other node, with those of its lists of objections that are not empty. */
function judgeNodes(
  guest: TestGuest,
  { cluster }: Backend,
  objectionsTo: (node: string) => Record<string, unknown[]>,
) {
  return cluster.nodes
    .filter(({ name }) => name !== guest.node)
    .map(({ name }) => {
      const found = Object.entries(objectionsTo(name)).filter(([, list]) => list.length > 0);
      return { name, allowed: found.length === 0, objections: Object.fromEntries(found) };
    });
}

function dependents(guest: TestGuest, { cluster, version }: Backend) {
  if (version === 8 || !isManaged(guest, cluster)) return {};
  return { 'dependent-ha-resources': bundleOf(guest, cluster).slice(1).map(sidOf) };
}

export function vmPreconditions(values: Values, backend: Backend) {
  const { cluster, version } = backend;
  const guest = unlockedGuest('qemu', values, backend);
  const nodes = judgeNodes(guest, backend, (node) => ({
    unavailable_storages: missingStorages(guest, node, cluster),
    'unavailable-resources': missingMappings(guest, node, cluster),
    'blocking-ha-resources': version === 9 ? blockersOn(node, guest, cluster) : [],
  }));
  return {
    running: Number(isRunning(guest)),
    allowed_nodes: nodes.filter((node) => node.allowed).map((node) => node.name),
    // The allowed nodes are here too, each with an empty object.
    not_allowed_nodes: Object.fromEntries(nodes.map((node) => [node.name, node.objections])),
    // The flag hides a volume here, though the move copies it.
    local_disks: localDisks(guest, cluster).filter(({ shared }) => !shared),
    local_resources: localResources(guest),
    'mapped-resources': mappedResources(guest).map(({ key }) => key),
    'mapped-resource-info': Object.fromEntries(
      mappedResources(guest).map(({ key, name }) => [key, { name }]),
    ),
    ...(version === 9 && { 'has-dbus-vmstate': 1 }),
    ...dependents(guest, backend),
  };
}

export function containerPreconditions(values: Values, backend: Backend) {
  const guest = unlockedGuest('lxc', values, backend);
  const nodes = judgeNodes(guest, backend, (node) => ({
    'blocking-ha-resources': blockersOn(node, guest, backend.cluster),
  }));
  const barred = nodes.filter((node) => !node.allowed);
  return {
    running: Number(isRunning(guest)),
    'allowed-nodes': nodes.filter((node) => node.allowed).map((node) => node.name),
    'not-allowed-nodes': Object.fromEntries(barred.map((node) => [node.name, node.objections])),
    ...dependents(guest, backend),
  };
}
