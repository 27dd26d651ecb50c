import type { Reading } from '@berth/sdk';
import { toWorkload } from './guests.js';
import {
  healthOf,
  isOffline,
  offlineNode,
  toNode,
  type NodeHealth,
  type NodeObservation,
} from './nodes.js';
import type { Resources } from './resources.js';
import { toStorages } from './storages.js';
import { toTemplate, type DiskStorages } from './templates.js';

/** A removed node has no row, but guests that were left on it still name it. */
const REMOVED: NodeHealth = { state: 'down', reason: 'not a member of the cluster' };

/** What further calls and earlier polls add to the rows. A saved file has none of it. */
export interface Observations {
  node(name: string): NodeObservation;
  templateDisks(vmid: string): DiskStorages | undefined;
}

const NO_OBSERVATIONS: Observations = { node: () => ({}), templateDisks: () => undefined };

export function toReading(resources: Resources, observed = NO_OBSERVATIONS): Required<Reading> {
  const health = new Map(
    resources.nodes.map((row) => [row.node, healthOf(row, observed.node(row.node))]),
  );
  const healthOn = (node: string) => health.get(node) ?? REMOVED;
  const nodes = resources.nodes.map((row) =>
    toNode(row, healthOn(row.node), observed.node(row.node).cpuModel),
  );
  for (const { node } of [...resources.guests, ...resources.storages]) {
    if (health.has(node)) continue;
    health.set(node, REMOVED);
    nodes.push(offlineNode(node, REMOVED.reason));
  }

  const storages = toStorages(resources.storages, healthOn);
  const sharedStorages = storages.filter((storage) => storage.shared);
  const liveNodeIds = [...health.keys()].filter((node) => !isOffline(healthOn(node)));
  const templates = resources.guests
    .filter((row) => row.template)
    .map((row) => toTemplate(row, observed.templateDisks(row.vmid), liveNodeIds, sharedStorages));
  const workloads = resources.guests
    .filter((row) => !row.template)
    .map((row) => toWorkload(row, healthOn(row.node)));

  const warnings = [...health]
    .filter(([, { state }]) => state !== 'up')
    .map(([node, { reason }]) => `node ${node} takes no workloads: ${reason}`)
    .sort();
  return { inventory: { nodes, storages, templates, workloads }, warnings };
}
