import { extname } from 'node:path';
import { excerpt, type Exclusion } from '@berth/sdk';
import type { GuestRow, StorageRow } from '../api/resources.js';
import { isManaged } from '../ha/states.js';
import type { Redundancy } from '../redundancy/downtime.js';
import { architectureObjection, objectionTo } from './arrival.js';
import { storagesById, type Guest, type ReplicationJob } from './departure.js';
import type { Host } from './hosts.js';
import { storageMapFinder, type StorageGroups } from './storage-groups.js';
import { isVouchedFor } from './tags.js';

/** Berth's model takes 256 exclusions for a workload, and the guest's tags may add one. */
const MAX_REASONS = 200;
const MAX_REASON_LENGTH = 400;

/** What the last survey has learnt of the cluster as a whole. */
export interface Survey {
  /** The survey came just before this reading, so a guest that is still unknown could not be read. */
  readonly isRecent: boolean;
  readonly liveAcrossVendors: boolean;
  readonly storageGroups?: StorageGroups;
  /** Undefined when they could not be read. */
  jobsOf(vmid: string): readonly ReplicationJob[] | undefined;
  /** The nodes that have each resource mapping that could be read, by its kind and id. */
  mappings?: ReadonlyMap<string, ReadonlyMap<string, ReadonlySet<string>>>;
  /** Undefined when the survey failed before it got to this. */
  redundancy?: Redundancy;
  /** By vmid, the type of a task that is under way. */
  readonly busy: ReadonlyMap<string, string>;
}

/** Only a plan needs this check, since Proxmox's own preconditions make it just before a move. */
function mappingObjection({ hardware }: Guest, { row }: Host, survey: Survey) {
  for (const { kind, id } of hardware.needs.mappings) {
    const nodes = survey.mappings?.get(kind)?.get(id);
    if (!nodes)
      return `may lack the mapping ${id}; Berth needs Mapping.Audit on /mapping to see it`;
    if (!nodes.has(row.node)) return `lacks the mapping ${id}`;
  }
  return undefined;
}

/** Finds, among the online `hosts`, those on which a guest would not run. */
export function exclusionFinder(
  hosts: ReadonlyMap<string, Host>,
  rows: readonly StorageRow[],
  survey: Survey | undefined,
) {
  const storages = storagesById(rows);
  const storageMapOf = storageMapFinder(rows, survey?.storageGroups);

  function judge(source: Host, target: Host, guest: Guest | undefined): string | undefined {
    if (!guest || !survey) return architectureObjection(source, target);
    const storageMap = storageMapOf?.(guest, target.row.node) ?? [];
    const move = {
      guest,
      source,
      target,
      liveAcrossVendors: survey.liveAcrossVendors,
      storageMap,
      storages,
    };
    return objectionTo(move) ?? mappingObjection(guest, target, survey);
  }

  function find(source: Host | undefined, guest: Guest | undefined): Exclusion[] {
    const byReason = new Map<string, string[]>();
    for (const [name, target] of hosts) {
      const objection = source && target !== source && judge(source, target, guest);
      if (!objection) continue;
      const reason = byReason.size < MAX_REASONS ? objection : 'could not run the guest';
      if (!byReason.get(reason)?.push(name)) byReason.set(reason, [name]);
    }
    return [...byReason].map(([reason, nodeIds]) => ({
      nodeIds,
      reason: excerpt(reason, [], MAX_REASON_LENGTH),
    }));
  }

  // Most guests are alike, and share an answer. `guest` is undefined until its configuration is known.
  const known = new Map<string, Exclusion[]>();
  return (row: GuestRow, guest: Guest | undefined): readonly Exclusion[] => {
    const { hardware, isRunning, jobs } = guest ?? {};
    const ofDisks = storageMapOf && [
      row.type,
      isManaged(row),
      hardware?.hasSnapshots,
      hardware &&
        [...hardware.volumes, ...hardware.cloudInitDrives].map(({ key, storage, volid }) => [
          key,
          storage,
          extname(volid),
        ]),
    ];
    const key = JSON.stringify([
      row.node,
      hardware?.needs,
      isRunning,
      jobs,
      isVouchedFor(row),
      ofDisks,
    ]);
    if (!known.has(key)) known.set(key, find(hosts.get(row.node), guest));
    return known.get(key)!;
  };
}
