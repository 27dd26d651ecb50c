// What each type of storage can do. A type that is not named here is taken to do none of it.
import type { GuestRow, StorageRow } from '../api/resources.js';

const ALWAYS_THIN = ['lvmthin', 'rbd'];
const ZFS = ['zfspool', 'zfs'];
const FILES = ['dir', 'nfs', 'cifs', 'glusterfs'];
const SPARSE_FILES = [...FILES, 'btrfs'];
const COPIED_BY_A_MOVE = ['dir', 'btrfs', 'zfspool', 'lvmthin', 'lvm'];
const CLONING_VOLUMES = [...ALWAYS_THIN, ...ZFS, 'btrfs'];

/** From the storage's configuration. */
export interface StorageSettings {
  readonly sparse?: boolean | undefined;
  readonly preallocation?: string | undefined;
}

export function dependsOnSettings({ plugintype = '', content = '' }: StorageRow): boolean {
  return /\b(images|rootdir)\b/.test(content) && [...ZFS, ...SPARSE_FILES].includes(plugintype);
}

export function isThin(row: StorageRow, settings: StorageSettings | undefined): boolean {
  const { plugintype = '' } = row;
  if (!settings || !dependsOnSettings(row)) return ALWAYS_THIN.includes(plugintype);
  if (ZFS.includes(plugintype)) return settings.sparse ?? false;
  return ['off', 'metadata'].includes(settings.preallocation ?? 'metadata');
}

/** On a file storage the clone is a qcow2 overlay, which a container cannot use. */
export function allowsLinkedClone(
  guestType: GuestRow['type'],
  storageType: string | undefined,
  volid: string,
): boolean {
  if (storageType === undefined || !/[:/]base(vol)?-[^/]+$/.test(volid)) return false;
  if (CLONING_VOLUMES.includes(storageType)) return true;
  return guestType === 'qemu' && FILES.includes(storageType) && /\.(qcow2|raw|vmdk)$/.test(volid);
}

export function canReplicate(storageType: string | undefined): boolean {
  return storageType === 'zfspool';
}

/** Of a local storage. Where the type is not known, Proxmox is left to refuse. */
export function canCopyFrom(storageType: string | undefined): boolean {
  return storageType === undefined || COPIED_BY_A_MOVE.includes(storageType);
}

/** Whether a local disk can be copied with its snapshots, while its guest is stopped. */
export function copiesSnapshots(
  guestType: GuestRow['type'],
  storageType: string | undefined,
  volid: string,
): boolean {
  if (storageType === 'zfspool' || storageType === 'btrfs') return true;
  return guestType === 'qemu' && storageType === 'dir' && volid.endsWith('.qcow2');
}

/** Such a storage only lists volumes that were made elsewhere, and can neither add nor delete one. */
export function hasFixedVolumes(storageType: string | undefined): boolean {
  return storageType === 'iscsi' || storageType === 'iscsidirect';
}

/** Only QEMU copies between any two types. Otherwise both need a stream format in common, which is raw data or their own. */
export function copiesOffline(
  volid: string,
  fromType: string | undefined,
  toType: string | undefined,
): boolean {
  if (fromType === toType) return true;
  return ![fromType, toType].includes('zfspool') && !/\.(qcow2|vmdk|subvol)$/.test(volid);
}
