import { groupBy } from '@berth/connector-kit';
import type { Storage, WorkloadKind } from '@berth/sdk';
import { MAX_NAME_LENGTH, type GuestRow, type StorageRow } from '../api/resources.js';
import { isOffline, type NodeHealth } from './nodes.js';
import { isThin, type StorageSettings } from './storage-types.js';
import { toGiB } from './units.js';

const SHARED_TYPES = ['nfs', 'cifs', 'rbd', 'cephfs', 'iscsi', 'iscsidirect', 'pbs', 'zfs'];

const KIND_BY_CONTENT = new Map<string, WorkloadKind>([
  ['images', 'vm'],
  ['rootdir', 'container'],
]);

export function isShared({ shared, plugintype = '' }: StorageRow): boolean {
  return shared ?? SHARED_TYPES.includes(plugintype);
}

export function holdsDisksOf({ type }: GuestRow, { content = '' }: StorageRow): boolean {
  return content.split(',').includes(type === 'qemu' ? 'images' : 'rootdir');
}

export function nodesWithZfs(rows: readonly StorageRow[]): Set<string> {
  return new Set(rows.filter((row) => row.plugintype === 'zfspool').map((row) => row.node));
}

/** `rows` are one local storage, or every node's view of one shared storage. */
function toStorage(
  rows: StorageRow[],
  healthOn: (node: string) => NodeHealth,
  settings?: StorageSettings,
): Storage {
  const first = rows[0]!;
  const shared = isShared(first);
  const available = rows.filter(
    (row) => row.status === 'available' && !isOffline(healthOn(row.node)),
  );
  // Nodes sample at different moments. Taking the fullest is safe, and ignores their order.
  const [sample] = available
    .filter((row) => row.maxdisk && healthOn(row.node).state === 'up')
    .sort((a, b) => (b.disk ?? -1) - (a.disk ?? -1) || a.maxdisk! - b.maxdisk!);
  return {
    id: first.storage,
    shared,
    labels: first.plugintype ? { type: first.plugintype.slice(0, MAX_NAME_LENGTH) } : {},
    thin: isThin(first, settings),
    nodeIds: (shared ? available : rows).map((row) => row.node),
    totalGiB: toGiB(sample?.maxdisk ?? null),
    usedGiB: toGiB(sample?.disk ?? null),
    accepts: (first.content ?? '').split(',').flatMap((type) => KIND_BY_CONTENT.get(type) ?? []),
  };
}

export function toStorages(
  rows: readonly StorageRow[],
  healthOn: (node: string) => NodeHealth,
  settingsOf: (storageId: string) => StorageSettings | undefined,
): Storage[] {
  const groups = groupBy(rows, (row) =>
    isShared(row) ? row.storage : `${row.node}/${row.storage}`,
  );
  return [...groups.values()].map((group) =>
    toStorage(group, healthOn, settingsOf(group[0]!.storage)),
  );
}
