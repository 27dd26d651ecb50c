// Sums the guests' configurations, as a storage's content list hides VM disks from an auditor.
import { groupBy } from '@berth/connector-kit';
import type { Storage, StorageInput } from '@berth/sdk';
import type { GuestRow } from '../api/resources.js';
import { promisedBy, type Hardware } from './hardware.js';
import type { Volume } from './volumes.js';

interface KnownDisks {
  readonly tracksDisks?: boolean;
  hardware(vmid: string): Hardware | undefined;
  templateVolumes(vmid: string): readonly Volume[] | undefined;
}

/** Gives thin storages their `allocatedGiB`, unless a guest that could have a disk there is unread. */
export function withAllocation(
  storages: readonly Storage[],
  guests: readonly GuestRow[],
  known: KnownDisks,
): StorageInput[] {
  // Null says that the figure is unknown. Without it, Berth would sum the few disks that are listed.
  if (!known.tracksDisks) return storages.map((storage) => ({ ...storage, allocatedGiB: null }));
  const everywhere = guests.map(({ vmid, node, template }) => {
    const volumes = template ? known.templateVolumes(vmid) : undefined;
    return { node, promised: volumes ? promisedBy(volumes) : known.hardware(vmid)?.promisedGiB };
  });
  const byNode = groupBy(everywhere, ({ node }) => node);
  return storages.map((storage) => {
    const { id, thin, shared, nodeIds, usedGiB } = storage;
    const users = shared ? everywhere : (byNode.get(nodeIds[0]!) ?? []);
    const isKnown = thin && usedGiB !== null && users.every(({ promised }) => promised);
    const sum = users.reduce((total, { promised }) => total + (promised?.get(id) ?? 0), 0);
    // Snapshots and detached disks are in no configuration's sizes, but they are in the use.
    const allocatedGiB = isKnown && !Number.isNaN(sum) ? Math.max(sum, usedGiB) : null;
    return { ...storage, allocatedGiB };
  });
}
