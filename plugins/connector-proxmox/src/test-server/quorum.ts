// Corosync's votes and Ceph's health.
import { demand, type Backend } from './backend.js';
import type { TestCluster, TestNode } from './cluster.js';
import type { Values } from './parameters.js';
import { Refusal } from './reply.js';

const votesOf = (nodes: readonly TestNode[]) =>
  nodes.reduce((sum, { votes = 1 }) => sum + votes, 0);

export function hasMajority({ nodes, qdevice }: TestCluster): boolean {
  const device = !qdevice ? 0 : qdevice.algorithm === 'lms' ? nodes.length - 1 : 1;
  const present = votesOf(nodes.filter(({ status }) => status !== 'offline'));
  return 2 * (present + (qdevice?.connected ? device : 0)) > votesOf(nodes) + device;
}

/** The lines of corosync.conf, so every value is text. */
export function corosyncNodes(_: Values, backend: Backend) {
  demand(backend, '/', 'Sys.Audit');
  const { name, nodes } = backend.cluster;
  return (name === undefined ? [] : nodes).map((node, position) => ({
    node: node.name,
    name: node.name,
    nodeid: String(position + 1),
    quorum_votes: String(node.votes ?? 1),
    ring0_addr: `192.0.2.${position + 1}`,
  }));
}

export function qdeviceStatus(_: Values, backend: Backend) {
  demand(backend, '/', 'Sys.Audit');
  const { qdevice } = backend.cluster;
  if (!qdevice) return {};
  return {
    Model: 'Net',
    Algorithm: qdevice.algorithm === 'lms' ? 'LMS' : 'Fifty-Fifty split',
    State: qdevice.connected ? 'Connected' : 'Connect failed',
  };
}

export function cephStatus(_: Values, backend: Backend) {
  demand(backend, '/', 'Sys.Audit');
  const { ceph, nodes } = backend.cluster;
  if (!ceph) throw new Refusal(500, 'pveceph configuration not initialized');
  const down = nodes.filter(({ status }) => status === 'offline').map(({ name }) => name);
  const monitors = ceph.monitors.filter((name) => !down.includes(name));
  const codes = [
    ...(ceph.checks ?? []),
    ...(down.length > 0 ? ['OSD_DOWN', 'PG_DEGRADED'] : []),
    ...(monitors.length < ceph.monitors.length ? ['MON_DOWN'] : []),
  ];
  return {
    health: {
      status: codes.length > 0 ? 'HEALTH_WARN' : 'HEALTH_OK',
      checks: Object.fromEntries(codes.map((code) => [code, { severity: 'HEALTH_WARN' }])),
    },
    quorum_names: monitors,
  };
}
