import { excerpt, type Reading } from '@berth/sdk';
import type { HaConfig } from '../ha/config.js';
import { haEffects } from '../ha/effects.js';
import { withAllocation } from './allocation.js';
import { toWorkload } from './guests.js';
import type { Hardware } from './hardware.js';
import { mobilityOf } from './mobility.js';
import {
  healthOf,
  isOffline,
  offlineNode,
  toNode,
  type NodeHealth,
  type NodeObservation,
} from './nodes.js';
import type { Resources } from './resources.js';
import type { StorageSettings } from './storage-types.js';
import { toStorages } from './storages.js';
import { toTemplate } from './templates.js';
import type { Volume } from './volumes.js';

const MAX_GUEST_WARNINGS = 10;

/** A removed node has no row, but guests that were left on it still name it. */
const REMOVED: NodeHealth = { state: 'down', reason: 'not a member of the cluster' };

/** What further calls and earlier polls add to the rows. A saved file has none of it. */
export interface Observations {
  node(name: string): NodeObservation;
  templateVolumes(vmid: string): readonly Volume[] | undefined;
  storageSettings(id: string): StorageSettings | undefined;
  hardware(vmid: string): Hardware | undefined;
  /** `hardware` is kept up to date for every guest. */
  readonly tracksDisks?: boolean;
  readonly ha?: HaConfig | { readonly unreadable: string };
}

const NO_OBSERVATIONS: Observations = {
  node: () => ({}),
  templateVolumes: () => undefined,
  storageSettings: () => undefined,
  hardware: () => undefined,
};

function abridged(guestWarnings: readonly string[]): readonly string[] {
  const rest = guestWarnings.length - MAX_GUEST_WARNINGS;
  if (rest <= 1) return guestWarnings;
  return [...guestWarnings.slice(0, MAX_GUEST_WARNINGS), `${rest} more guests are pinned likewise`];
}

function typeWarnings({ unknownTypes }: Resources): string[] {
  if (unknownTypes.length === 0) return [];
  const types = [...new Set(unknownTypes)].sort().map((type) => `"${type}"`);
  return [
    `rows of an unknown type are left out (${unknownTypes.length} of type ${excerpt(types.join(', '), [])}); if one is a node, a guest or a storage, its type must be node, qemu, lxc or storage`,
  ];
}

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

  const storages = toStorages(resources.storages, healthOn, (id) => observed.storageSettings(id));
  const sharedStorages = storages.filter((storage) => storage.shared);
  const liveNodeIds = [...health.keys()].filter((node) => !isOffline(healthOn(node)));
  const templates = resources.guests
    .filter((row) => row.template)
    .map((row) => toTemplate(row, observed.templateVolumes(row.vmid), liveNodeIds, storages));

  const ha = haEffects(resources, observed.ha);
  const sharedIds = new Set(sharedStorages.map((storage) => storage.id));
  const guestWarnings: string[] = [];
  const workloads = resources.guests
    .filter((row) => !row.template)
    .map((row) => {
      const hardware = observed.hardware(row.vmid);
      const { problem, ...mobility } = mobilityOf(
        row,
        hardware,
        ha.byVmid.get(row.vmid),
        sharedIds,
      );
      if (problem) guestWarnings.push(`guest ${row.vmid} is pinned: ${problem}`);
      return { ...toWorkload(row, healthOn(row.node)), ...mobility };
    });

  const nodeWarnings = [...health]
    .filter(([, { state }]) => state !== 'up')
    .map(([node, { reason }]) => `node ${node} takes no workloads: ${reason}`)
    .sort();
  const warnings = [
    ...typeWarnings(resources),
    ...nodeWarnings,
    ...ha.warnings,
    ...abridged(guestWarnings.sort()),
  ];
  const allocated = withAllocation(storages, resources.guests, observed);
  return { inventory: { nodes, storages: allocated, templates, workloads }, warnings };
}
