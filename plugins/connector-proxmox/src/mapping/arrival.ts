// Whether a guest would run on another node. A plan and the check before a move both go by this.
// Each objection completes a sentence that starts with the target's name.
import type { StorageMapping } from '@berth/sdk';
import type { StorageRow } from '../api/resources.js';
import { isManaged } from '../ha/states.js';
import { lostFlags } from './cpu.js';
import type { Guest } from './departure.js';
import type { Nic } from './hardware.js';
import { architectureOf, isOlder, releaseOf, type Host, type HostStatus } from './hosts.js';
import { copiesOffline } from './storage-types.js';
import { isVouchedFor } from './tags.js';

const MAX_NAMED_FLAGS = 4;

export interface Move {
  readonly guest: Guest;
  readonly source: Host;
  readonly target: Host;
  /** The operator has tested live moves between the vendors' CPUs. */
  readonly liveAcrossVendors: boolean;
  /** Where local disks go to a storage of another id. */
  readonly storageMap: readonly StorageMapping[];
  /** One row for each storage, by its id. */
  readonly storages: ReadonlyMap<string, StorageRow>;
}

export function architectureObjection(source: Host, target: Host): string | undefined {
  const [from, to] = [architectureOf(source), architectureOf(target)];
  return from === to ? undefined : `has the architecture ${to}, and the guest needs ${from}`;
}

function cpuObjection({ guest, liveAcrossVendors }: Move, from: HostStatus, to: HostStatus) {
  const { cpu } = guest.hardware.needs;
  // A stopped VM of type `host` starts on any CPU.
  if (!cpu || (cpu.kind === 'host' && !guest.isRunning)) return undefined;
  const mayChangeVendor = cpu.kind === 'generic' && (liveAcrossVendors || !guest.isRunning);
  if (from.cpuVendor !== to.cpuVendor && !mayChangeVendor) {
    const hint = cpu.kind === 'generic' ? "; see the connector's option liveAcrossVendors" : '';
    return `has a CPU from ${to.cpuVendor}, and the guest has one from ${from.cpuVendor}${hint}`;
  }
  const lost = lostFlags(cpu, from.cpuFlags, to.cpuFlags);
  if (lost.length === 0) return undefined;
  const named = lost.slice(0, MAX_NAMED_FLAGS).join(', ');
  return `lacks CPU flags that the guest may use (${named}${lost.length > MAX_NAMED_FLAGS ? ', …' : ''})`;
}

function statusObjection(move: Move): string | undefined {
  const [from, to] = [move.source.status, move.target.status];
  if (!to?.version) return 'has not reported its CPU and version';
  if (!from?.version) {
    return `cannot be compared with ${move.source.row.node}, which has not reported its CPU and version`;
  }
  // New QEMU machine versions and configuration keys come with releases, not with pve-manager's patches.
  if (isOlder(releaseOf(to.version), releaseOf(from.version))) {
    return `runs an older Proxmox VE (${to.version}) than the guest's node (${from.version})`;
  }
  return cpuObjection(move, from, to);
}

function threadObjection({ guest, target }: Move): string | undefined {
  const { threads } = guest.hardware.needs;
  const isNarrow = threads > (target.row.maxcpu || Infinity);
  return isNarrow ? `has fewer threads than the guest's ${threads} sockets × cores` : undefined;
}

/** A running VM keeps the MTU that it took from its bridge, and a guest that starts takes the target's. */
function mtuNeededBy({ bridge, mtu }: Nic, { guest, source }: Move): number {
  if (typeof mtu === 'number') return mtu;
  const isInherited = mtu === 'bridge' || !isOlder(source.status?.version ?? '9', '9');
  return guest.isRunning && isInherited ? (source.bridges?.get(bridge) ?? 0) : 0;
}

function networkObjection(move: Move): string | undefined {
  const { guest, source, target } = move;
  for (const nic of guest.hardware.needs.nics) {
    const [bridge, mtu] = [nic.bridge, mtuNeededBy(nic, move)];
    if (!target.bridges) return 'has not reported its bridges';
    const [before, after] = [source.bridges?.get(bridge), target.bridges.get(bridge)];
    if (after !== undefined) {
      const isTooSmall = after < Math.min(mtu, before ?? mtu);
      if (isTooSmall) return `has an MTU below the guest's ${mtu} on ${bridge}`;
    } else if (before !== undefined || !source.bridges) return `has no bridge ${bridge}`;
    else if (!isVouchedFor(guest.row)) {
      return `lists no bridge ${bridge}, and nor does the guest's node; Berth needs SDN.Audit on /sdn to see it`;
    }
  }
  return undefined;
}

/** The storages that a guest needs on its target. */
export function storageIdsAfter(
  storageIds: readonly string[],
  storageMap: readonly StorageMapping[],
): string[] {
  return storageIds.map(
    (id) => storageMap.find(({ fromStorageId }) => fromStorageId === id)?.toStorageId ?? id,
  );
}

function storageMapObjection({ guest, storageMap, storages }: Move): string | undefined {
  for (const { fromStorageId: from, toStorageId: to } of storageMap) {
    if (isManaged(guest.row))
      return `has no storage ${from}, and HA would not send the guest's disks to ${to}`;
    const [fromType, toType] = [from, to].map((id) => storages.get(id)?.plugintype);
    const isLive = guest.row.type === 'qemu' && guest.isRunning;
    // Even in a live migration, Proxmox sends what QEMU does not mirror as it would for a stopped VM.
    const stuck = [...guest.hardware.volumes, ...guest.hardware.cloudInitDrives]
      .filter(
        ({ storage, key, isUnused, isCloudInit }) =>
          storage === from && (!isLive || isUnused || isCloudInit || key.startsWith('tpmstate')),
      )
      .find(
        ({ volid }) =>
          !copiesOffline(volid, fromType, toType) ||
          (guest.hardware.hasSnapshots && fromType !== toType),
      );
    if (stuck)
      return `has no storage ${from}, and Proxmox cannot copy ${stuck.key} from the type ${fromType} to ${toType}`;
  }
  return undefined;
}

function storageObjection({ guest, target, storageMap }: Move): string | undefined {
  const { activeStorageIds } = target;
  const missing = storageIdsAfter(guest.hardware.needs.storageIds, storageMap).find(
    (id) => !activeStorageIds?.has(id),
  );
  if (missing === undefined) return undefined;
  return activeStorageIds ? `has no active storage ${missing}` : 'has not reported its storages';
}

/** Proxmox refuses any other target for a running VM. HA forces it, and replication then fails. */
function replicaObjection({ guest, target }: Move): string | undefined {
  const { jobs = [] } = guest;
  if (jobs.length === 0) return undefined;
  const state = jobs.find((job) => job.target === target.row.node)?.state;
  if (state === undefined) return "is no target of the guest's replication jobs";
  if (state === 'current') return undefined;
  const mayCatchUp = state === 'behind' && !jobs.some((job) => job.state === 'current');
  return mayCatchUp ? undefined : `has a replica of the guest whose job is ${state}`;
}

/** Where a fact could not be read, that is the objection. */
export function objectionTo(move: Move): string | undefined {
  return (
    architectureObjection(move.source, move.target) ??
    statusObjection(move) ??
    threadObjection(move) ??
    networkObjection(move) ??
    storageObjection(move) ??
    storageMapObjection(move) ??
    replicaObjection(move)
  );
}
