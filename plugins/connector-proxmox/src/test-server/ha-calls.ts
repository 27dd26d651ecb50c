import { holds } from './acl.js';
import { demand, type Backend } from './backend.js';
import { haResourceOf, hastateOf, sidOf } from './guests.js';
import { nodeHastateOf } from './rows.js';
import type { Values } from './parameters.js';
import { Refusal } from './reply.js';

const digest = '0123abcd';

export function clusterOptions(_: Values, { acl, cluster }: Backend) {
  return { keyboard: 'en-us', ...(holds(acl, '/', 'Sys.Audit') && { crs: cluster.crs }) };
}

export function haResources({ type }: Values, backend: Backend) {
  demand(backend, '/', 'Sys.Audit');
  return backend.cluster.guests
    .filter((guest) => guest.ha)
    .map((guest) => ({
      sid: sidOf(guest),
      type: sidOf(guest).slice(0, 2),
      digest,
      ...haResourceOf(guest),
    }))
    .filter((row) => row.type === (type ?? row.type));
}

export function haRules({ type, resource }: Values, backend: Backend) {
  demand(backend, '/', 'Sys.Audit');
  return (backend.cluster.haRules ?? [])
    .map((rule, position) => ({ ...rule, order: position + 1, digest }))
    .filter((rule) => rule.type === (type ?? rule.type))
    .filter((rule) => resource === undefined || rule.resources.split(',').includes(resource));
}

export function haGroups(_: Values, backend: Backend) {
  demand(backend, '/', 'Sys.Audit');
  const { haGroups: groups = [] } = backend.cluster;
  if (backend.version === 9 && groups.length === 0) {
    throw new Refusal(500, 'HA groups were migrated to rules');
  }
  return groups.map((group) => ({ ...group, type: 'group', digest }));
}

export function managerStatus(_: Values, backend: Backend) {
  demand(backend, '/', 'Sys.Audit');
  const { cluster } = backend;
  const states = cluster.nodes.map((node) => [node.name, nodeHastateOf(node, cluster)]);
  return { manager_status: { node_status: Object.fromEntries(states) } };
}

export function haStatus(_: Values, backend: Backend) {
  demand(backend, '/', 'Sys.Audit');
  const { guests, quorate = true, haDisarmed } = backend.cluster;
  const armedState = haDisarmed ? 'disarmed' : 'armed';
  const fencing = { id: 'fencing', type: 'fencing', 'armed-state': armedState };
  const services = guests
    .filter((guest) => guest.ha)
    .map((guest) => ({
      id: `service:${sidOf(guest)}`,
      type: 'service',
      sid: sidOf(guest),
      node: guest.node,
      state: hastateOf(guest),
    }));
  return [
    { id: 'quorum', type: 'quorum', quorate: Number(quorate) },
    ...(backend.version === 9 ? [{ ...fencing, resource_mode: haDisarmed }] : []),
    ...services,
  ];
}
